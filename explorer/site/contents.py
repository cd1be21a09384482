"""The notebooks and files of a site: those of ours that run there, and a teacher's own."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import nbformat

from explorer.core.errors import FileError, warn_user
from explorer.core.files import decoded, opened
from explorer.core.words import listed
from explorer.site.downloads import digest
from explorer.site.kernel import ABSENT

APP = "explorer_app.ipynb"  # site.js fills in its cell, and runs it
# Under which heading a notebook of ours is listed, by its name without the number.
OURS = {
    "Lessons": (
        "who_has_the_edge", "law_of_large_numbers", "markov_chains", "expected_value",
        "sums_against_pairs",
    ),
    "Make it yours": ("house_rules", "your_own_game"),
}  # fmt: skip
INSTALLED_ONLY = "installed-only"  # the tag of a cell that the site leaves out
MOST_BYTES, MOST_FILES = 20 * 10**6, 500
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_LEFT_OUT = "*The cell that belongs here needs the installed version of Rules Explorer.*"


def our_notebooks(folder: Path) -> dict[str, list[Path]]:
    books = {re.sub(r"^\d+_", "", path.stem): path for path in sorted(folder.glob("*.ipynb"))}
    return {heading: [books[name] for name in names] for heading, names in OURS.items()}


def added_files(sources: Sequence[Path], site: Path) -> dict[str, Path]:
    """Each file by its path in the site. A folder gives what is in it, but for hidden files."""
    files: dict[str, Path] = {}
    for source in sources:
        if not source.exists():
            raise FileError(f"There is no file or folder {source} to add. Check the name.")
        for name, path in _within(source, site) if source.is_dir() else [(source.name, source)]:
            if re.search(r"[%#?:\\]", name) or name == APP:
                raise FileError(f"Rename {path}: the site has no room for {APP}, % # ? : or \\.")
            if not files.setdefault(name, path).samefile(path):
                raise FileError(f"{files[name]} and {path} have the same name. Rename one.")
            if len(files) > MOST_FILES:
                raise FileError(f"{source} makes more than {MOST_FILES} files to add. Name fewer.")
    return files


def _within(folder: Path, site: Path, above: str = "") -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$", "__pycache__")) or path.resolve() == site.resolve():
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _within(path, site, f"{above}{path.name}/")
        elif path.is_file():
            yield above + path.name, path


class Notebook:
    def __init__(self, path: Path) -> None:
        text = decoded(opened(path, MOST_BYTES), "utf-8")
        try:
            self._book = nbformat.reads(text, as_version=4)
            sources = [(cell.cell_type, str(cell.source)) for cell in self._book.cells]
        except Exception:  # nbformat raises whatever a damaged file leads it to
            raise FileError(f"{path} is not a notebook. Save it again from Jupyter.") from None
        prose = "\n".join(source for kind, source in sources if kind == "markdown")
        heading = re.search(r"^#+ +(.*\w.*)", prose, re.MULTILINE)
        self.title = heading[1].strip() if heading else path.stem
        self.path = path

    def for_the_site(self, left_out: Collection[str]) -> str:
        """On the browser's kernel, without the cells that cannot run there or links that die."""
        for at, cell in enumerate(cells := self._book.cells):
            if INSTALLED_ONLY in cell.metadata.get("tags", ()):
                cells[at] = nbformat.v4.new_markdown_cell(_LEFT_OUT, id=f"left-out-{at}")
            elif cell.cell_type == "markdown":
                for name in left_out:
                    cell.source = re.sub(rf"\[([^]]*)\]\({re.escape(name)}\)", r"\1", cell.source)
        code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        if needed := sorted(ABSENT & set(re.findall(r"^(?:from|import) +(\w+)", code, re.M))):
            warn_user(f"{self.path} imports {listed(needed)}, which will not work in the site.")
        # By this, site.js tells a student's copy of an earlier edition.
        edition = digest("\0".join(cell.source for cell in cells).encode())[:12]
        self._book.metadata.update(kernelspec=_KERNEL, explorer_edition=edition)
        return str(nbformat.writes(self._book))


def app_notebook() -> str:
    cell = nbformat.v4.new_code_cell("import explorer as rx\n\nrx.explore()", id="app")
    book = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": _KERNEL})
    return str(nbformat.writes(book))
