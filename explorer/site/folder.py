"""Putting a site into a folder that may hold an earlier one, and files of the user's own."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.core.errors import FileError
from explorer.core.files import read_bytes, write_atomically
from explorer.site.downloads import digest

RECORD = ".explorer-site.json"  # each file that a build wrote, with the hashes that it may have


def check_folder(folder: Path) -> None:
    """Refuse at once what would be refused after the build."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise FileError(f"Cannot build in {folder}, since {nearest} is not a folder.")
    _check_free(folder, ["index.html"], _record(folder))


def put(site: Path, folder: Path) -> list[str]:
    """Replace an earlier site, and leave all else alone. It returns the files that it removed.

    Nothing in the folder changes until the whole site has been copied beside it.
    """
    files = (path for path in sorted(site.rglob("*")) if path.is_file())
    new = {path.relative_to(site).as_posix(): [digest(path.read_bytes())] for path in files}
    old = _record(folder)
    if ".nojekyll" not in old and os.path.lexists(folder / ".nojekyll"):
        new.pop(".nojekyll", None)  # the user has seen to that
    _check_free(folder, [*new], old)
    gone = [name for name in old if name not in new and _is_ours(folder / name, old[name])]
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".", suffix=".part") as scratch:
        copy = shutil.copytree(site, Path(scratch, "site"), copy_function=shutil.copyfile)
        both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
        write_atomically(folder / RECORD, json.dumps(both))  # so that a cut-off build can be redone
        for name in sorted(new, key=lambda name: name.endswith((".html", ".json"))):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).replace(folder / name)
    for name in gone:
        (folder / name).unlink()
        with suppress(OSError):
            os.removedirs((folder / name).parent)  # as far up as they are empty
    write_atomically(folder / RECORD, json.dumps(new))
    return gone


def strays(folder: Path) -> list[str]:
    """Notebooks and rule files that lie in the folder, and are no part of its site."""
    ours, found = _record(folder), sorted([*folder.glob("*"), *folder.glob("files/*")])
    names = (path.relative_to(folder).as_posix() for path in found)
    return [name for name in names if name.endswith((".ipynb", ".toml")) and name not in ours]


def _record(folder: Path) -> dict[str, list[str]]:
    with suppress(FileError, ValueError, AttributeError, TypeError):
        written = json.loads(read_bytes(folder / RECORD, 10**7)).items()
        within = folder.resolve()
        return {n: [*hashes] for n, hashes in written if within in (folder / n).resolve().parents}
    return {}


def _is_ours(path: Path, hashes: list[str]) -> bool:
    return path.is_file() and not path.is_symlink() and digest(path.read_bytes()) in hashes


def _check_free(folder: Path, names: list[str], ours: dict[str, list[str]]) -> None:
    for name in names:
        path = folder / name
        above = (folder / each for each in Path(name).parents[:-1])
        blocked = [each for each in above if os.path.lexists(each) and not each.is_dir()]
        taken = os.path.lexists(path) and not _is_ours(path, ours.get(name, []))
        if blocked or taken:
            how = "was changed after the last build" if name in ours else "is not part of a site"
            raise FileError(
                f"{[*blocked, path][0]} {how}, and would be replaced. Nothing was changed. "
                "Move it away, or choose another folder."
            )
