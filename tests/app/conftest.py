import pytest

import explorer as rx


@pytest.fixture
def explore(tmp_path, monkeypatch):
    """Opens apps in a folder of their own, on a history of their own."""
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    monkeypatch.setenv("EXPLORER_CACHE", str(tmp_path))
    apps = []

    def opened(*args, **kwargs):
        apps.append(rx.explore(*args, **kwargs))
        return apps[-1]

    yield opened
    for app in apps:
        app.close()
