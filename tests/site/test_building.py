"""The builder's arguments, messages and care for a folder. tests/browser/test_site.py builds."""

import json
import re
import shutil
import sys
import threading
import urllib.request

import nbformat
import pytest

import explorer as rx
from explorer.cli.launch import shipped_notebooks
from explorer.cli.site import local_server
from explorer.maps import ahead
from explorer.site import building, contents, downloads, packing
from explorer.site.folder import RECORD, put, strays


def tree(folder, **files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def listing(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def build(folder, *added):
    building.build(folder, shipped_notebooks(), added, lambda _: None)


@pytest.fixture(autouse=True)
def tools(monkeypatch):
    """So that these tests need no extra."""
    monkeypatch.setattr(building, "find_spec", lambda name: True)


def test_a_missing_tool_is_named_with_its_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(building, "find_spec", lambda name: name == "pip")
    with pytest.raises(rx.RulesError, match=r"needs jupyterlite-core, .*\[site\]"):
        build(tmp_path / "site")
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("folder", "added", "message"),
    [
        ("notes.txt/site", [], r"notes.txt is not a folder"),
        ("home", [], r"index.html is not part of a site, and would be replaced"),
        ("site", ["absent.toml"], r"no file or folder .*absent.toml"),
        ("site", ["notes.txt", "home"], r"have the same name"),
        ("site", ["100%.csv"], r"Rename .*100%.csv"),
        ("site", ["broken.ipynb"], r"broken.ipynb is not a notebook"),
        ("site", ["typo.toml"], r"typo.toml.*defense_dice"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_fetched(
    tmp_path, monkeypatch, folder, added, message
):
    monkeypatch.delattr(downloads, "wheels")
    files = dict.fromkeys(["notes.txt", "home/notes.txt", "home/index.html", "100%.csv"], "mine")
    files |= {"broken.ipynb": "[]", "typo.toml": 'base = "risk"\n[params]\ndefence_die = 3'}
    tree(tmp_path, **files)
    with pytest.raises(rx.RulesError, match=message):
        build(tmp_path / folder, *(tmp_path / name for name in added))
    assert listing(tmp_path) == files and not (tmp_path / "site").exists()


def test_a_folder_gives_neither_its_hidden_files_nor_the_site_within_it(tmp_path):
    tree(tmp_path, **dict.fromkeys(["a.toml", "week/b.csv", ".git/key", "www/index.html"], ""))
    assert list(contents.added_files([tmp_path], tmp_path / "www")) == ["a.toml", "week/b.csv"]


def test_a_rebuild_replaces_the_site_and_nothing_else(tmp_path):
    mine = {"CNAME": "school", "files/notes.txt": "mine", ".nojekyll": "mine"}
    folder = tree(tmp_path / "www", **mine)
    first = {"index.html": "1", "old/a.js": "1", "files/quiz.ipynb": "1", ".nojekyll": ""}
    put(tree(tmp_path / "first", **first), folder)
    tree(folder, **{"files/quiz.ipynb": "edited"})
    assert put(tree(tmp_path / "second", **{"index.html": "2"}), folder) == ["old/a.js"]
    assert listing(folder) == mine | {"index.html": "2", "files/quiz.ipynb": "edited"}
    assert not (folder / "old").exists() and strays(folder) == ["files/quiz.ipynb"]


@pytest.mark.parametrize("name", ["index.html", "lab/new.js", "python"])
def test_a_file_of_the_users_stops_a_build_that_would_replace_it(tmp_path, name):
    put(tree(tmp_path / "first", **{"index.html": "1", "a.js": "1"}), folder := tmp_path / "www")
    before = listing(tree(folder, **{name: "mine"}))
    second = dict.fromkeys(["a.js", "index.html", "lab/new.js", "python/b.zip"], "2")
    with pytest.raises(rx.RulesError, match=f"{name} .* would be replaced"):
        put(tree(tmp_path / "second", **second), folder)
    assert listing(folder) == before


def test_a_full_disk_leaves_the_old_site(tmp_path, monkeypatch):
    def full(source, target):
        raise OSError(28, "No space left on device")

    put(tree(tmp_path / "first", **{"index.html": "1"}), folder := tmp_path / "www")
    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(OSError, match="No space"):
        put(tree(tmp_path / "second", **{"index.html": "2"}), folder)
    assert listing(folder) == {"index.html": "1"}


def test_a_record_cannot_have_files_outside_its_folder_removed(tmp_path):
    record = json.dumps({"../essay.txt": [downloads.digest(b"mine")]})
    tree(tmp_path, **{"essay.txt": "mine", f"www/{RECORD}": record, "site/index.html": ""})
    put(tmp_path / "site", tmp_path / "www")
    assert (tmp_path / "essay.txt").exists()


@pytest.mark.filterwarnings("error::explorer.RulesWarning")
def test_our_notebooks_import_nothing_absent_and_link_to_none_that_is_left_out():
    paths = [
        path for group in contents.our_notebooks(shipped_notebooks()).values() for path in group
    ]
    names = {path.name for path in paths}
    left_out = {path.name for path in shipped_notebooks().glob("*.ipynb")} - names
    for path in paths:
        text = contents.Notebook(path).for_the_site(left_out)
        assert set(re.findall(r"\]\((\w+\.ipynb)\)", text)) <= names
        assert contents.INSTALLED_ONLY not in text


def test_a_teacher_is_told_of_a_notebook_that_imports_pandas(tmp_path):
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("import pandas as pd")])
    nbformat.write(book, tmp_path / "quiz.ipynb")
    with pytest.warns(rx.RulesWarning, match="quiz.ipynb imports pandas"):
        contents.Notebook(tmp_path / "quiz.ipynb").for_the_site(())


def test_a_failed_download_is_a_sentence_with_the_tools_own_words(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "PIP_DOWNLOAD", [sys.executable, "-c", "exit('No route')"])
    with pytest.raises(rx.RulesError, match=r"(?s)needs the internet.*No route"):
        downloads.wheels(tmp_path)


def test_without_node_the_runtime_comes_from_its_host_checked_and_once(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(downloads, "RUNTIME", {"pyodide.mjs": downloads.digest(b"right")})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    urllib.request.install_opener(None)
    with local_server(tree(tmp_path / "host", other=""), 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = {"default": f"http://127.0.0.1:{server.server_port}/pyodide.mjs"}
        schema = json.dumps({"properties": {"pyodideUrl": url}})
        kernel = tree(tmp_path / "kernel", **{"static/schema/kernel.v0.schema.json": schema})
        with pytest.raises(rx.RulesError, match=r"could not be fetched.*install Node.js"):
            downloads.runtime(tmp_path, kernel)
        tree(tmp_path / "host", **{"pyodide.mjs": "wrong"})
        with pytest.raises(rx.RulesError, match="is not that of Pyodide"):
            downloads.runtime(tmp_path, kernel)
        tree(tmp_path / "host", **{"pyodide.mjs": "right"})
        downloads.runtime(tmp_path, kernel)
        server.shutdown()
    assert listing(folder := downloads.runtime(tmp_path, kernel)) == {"pyodide.mjs": "right"}
    with pytest.warns(rx.RulesWarning, match="if Node.js were installed"):
        assert packing._compiled({"explorer": b"source"}, folder) == {"explorer": b"source"}


def test_the_trial_server_stays_on_loopback_and_finds_a_free_port(tmp_path):
    with local_server(tmp_path, 0) as one, local_server(tmp_path, one.server_port) as other:
        assert other.server_address[0] == "127.0.0.1" and other.server_port != one.server_port


def test_geometry_that_was_worked_out_ahead_needs_no_shapely(tmp_path, monkeypatch):
    borders = ahead.ahead("explorer.maps", "geometry.region_borders")
    land = {"A": [[(0, 0), (1, 0), (1, 1), (0, 0)]]}
    direct = borders(land, [["A"]], 0.01)
    monkeypatch.setenv(ahead.VARIABLE, str(tmp_path))
    borders(land, [["A"]], 0.01)
    monkeypatch.setitem(sys.modules, "explorer.maps.geometry", None)
    assert borders(land, [["A"]], 0.01) == direct
    with pytest.raises(rx.RulesError, match="needs the installed version"):
        borders(land, [["A"]], 0.02)
