"""`explorer app`, short of serving. tests/browser/test_classroom.py loads the real thing."""

import queue
import webbrowser

import pytest

from explorer import RulesError
from explorer.cli import launch


def test_an_unknown_game_is_refused_before_anything_is_made(tmp_path):
    with pytest.raises(RulesError, match="Did you mean 'risk'"):
        launch.app("rissk", tmp_path / "new", browser=False)
    assert list(tmp_path.iterdir()) == []


def test_the_browser_gets_the_token_by_a_file_and_not_as_an_argument(tmp_path, monkeypatch):
    from explorer.cli.serving import AppServer

    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    server = AppServer(ip="127.0.0.1", port=8866, token="a&b")
    server.connection_dir = str(tmp_path)
    server.launch_browser()
    (page,) = tmp_path.iterdir()
    assert opened.get(timeout=60) == page.as_uri()
    assert 'url=http://127.0.0.1:8866/?token=a%26b"' in page.read_text("utf-8")
