import pytest

import explorer as rx
from explorer.cli.launch import START, copy_notebooks, shipped_notebooks


def test_notebooks_are_copied_but_never_over_an_edit(tmp_path):
    folder = tmp_path / "my notebooks é"
    copy_notebooks(folder)
    shipped = sorted(path.name for path in shipped_notebooks().glob("*.ipynb"))
    assert sorted(path.name for path in folder.iterdir()) == shipped and START in shipped
    (folder / START).write_text("edited", "utf-8")
    (folder / shipped[-1]).unlink()
    copy_notebooks(folder)
    assert (folder / START).read_text("utf-8") == "edited" and (folder / shipped[-1]).exists()


def test_a_file_in_the_folders_place_is_refused(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(rx.RulesError, match="--folder"):
        copy_notebooks(tmp_path / "taken")
