"""Building a site, from the downloads to the folder."""

import json
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import distribution
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.core.errors import FileError, RulesError, warn_user
from explorer.core.files import read_bytes
from explorer.core.words import listed
from explorer.lab.running.cache import cache_root
from explorer.maps import ahead
from explorer.site import contents, downloads, packing, pages
from explorer.site.drawing import draw_ahead
from explorer.site.folder import check_folder, put, strays

_TOOLS = {"jupyterlite_core": "jupyterlite-core", "pip": "pip"}
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_ENVIRONMENT = {
    "PYTHONSTARTUP": f"{packing.SITE_PACKAGES}/{packing.STARTUP}",
    ahead.VARIABLE: f"{packing.SITE_PACKAGES}/{packing.DRAWN}",
    "XDG_DATA_HOME": "/drive/.data",  # the history: all under /drive is kept by the browser
    "PLOTLY_RENDERER": "plotly_mimetype",
}
_SETTINGS = {
    "appName": "Rules Explorer",
    "exposeAppInBrowser": True,  # to site.js
    "litePluginSettings": {
        f"{_KERNEL}:kernel": {
            "pyodideUrl": "./python/pyodide.js",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {
                "packages": packing.PRELOADED,
                "env": _ENVIRONMENT,
            },
        }
    },
    "disabledExtensions": ["@jupyter-notebook/notebook-extension:tab-icon"],  # it has no icons
    "settingsOverrides": {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
        "@jupyter-notebook/notebook-extension:scroll-output": {"autoScrollOutputs": False},
    },
}


def build(
    folder: Path, notebooks: Path, added: Sequence[Path], tell: Callable[[str], None]
) -> None:
    """`notebooks` is the folder of ours, and `added` are a teacher's files and folders."""
    if missing := [name for module, name in _TOOLS.items() if not find_spec(module)]:
        raise RulesError(
            f"Building a site needs {listed(missing)}, from the extra `site`. Install it with "
            'pip install "rules-explorer[site]", or in a checkout with uv sync --extra site.'
        )
    try:
        check_folder(folder)
        theirs = contents.added_files(added, folder)
        with TemporaryDirectory() as scratch:
            gone = put(_built(Path(scratch), notebooks, theirs, tell), folder)
    except OSError as error:
        place = f" {error.filename}" if error.filename else ""
        raise FileError(f"Cannot build the site:{place} {error.strerror or error}.") from None
    if theirs:
        tell(f"Added, for every visitor to read: {listed(theirs)}.")
    given = {path.resolve() for path in theirs.values()}
    if unlisted := [name for name in strays(folder) if (folder / name).resolve() not in given]:
        warn_user(f"The site does not list {listed(unlisted)}. Name such files with --add.")
    if dropped := [name.removeprefix("files/") for name in gone if name.startswith("files/")]:
        tell(f"No longer in the site: {listed(dropped)}.")


def _built(
    scratch: Path, notebooks: Path, theirs: Mapping[str, Path], tell: Callable[[str], None]
) -> Path:
    site, drawn = scratch / "site", scratch / "drawn"
    drawn.mkdir()
    tell("Reading the notebooks, and drawing the maps...")
    sections = _write_files(scratch / "files", notebooks, theirs, drawn)

    tell("Fetching Python for the browser, unless that was done before...")
    cache = (cache_root() or scratch).resolve() / "site-downloads"
    cache.mkdir(parents=True, exist_ok=True)
    wheels = downloads.wheels(cache)
    packing.unpack(wheels, scratch)
    kernel = scratch / "labextensions" / _KERNEL
    runtime = downloads.runtime(cache, kernel)

    tell("Building...")
    _build_jupyterlite(scratch)
    packing.write_python(site / "python", runtime, wheels, kernel, drawn)
    for name in ("rules-explorer", "jupyterlite-core"):
        for file in distribution(name).files or ():
            if file.name == "LICENSE" and "dist-info" in str(file):
                (scratch / "licences" / f"{name}.txt").write_bytes(file.read_binary())
    shutil.copytree(scratch / "licences", site / "licences")
    pages.write_pages(site, sections)
    return site


def _write_files(
    folder: Path, notebooks: Path, theirs: Mapping[str, Path], drawn: Path
) -> dict[str, pages.Links]:
    """What students find in their folder. It returns the first page's links, by heading."""
    ours = contents.our_notebooks(notebooks)
    files = {path.name: path for paths in ours.values() for path in paths} | dict(theirs)
    left_out = {path.name for path in notebooks.glob("*.ipynb")} - files.keys()
    links = {}
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.lower().endswith(".ipynb"):
            book = contents.Notebook(path)
            (folder / name).write_text(book.for_the_site(left_out), "utf-8")
            links[name] = book.title, pages.notebook_link(name)
        else:
            (folder / name).write_bytes(read_bytes(path, contents.MOST_BYTES))
            links[name] = name, pages.file_link(name)
    (folder / contents.APP).write_text(contents.app_notebook(), "utf-8")
    with ProcessPoolExecutor(1, get_context("spawn")) as afresh:
        titles = afresh.submit(draw_ahead, drawn, list(theirs.values())).result()
    for name, path in theirs.items():
        if path in titles:
            links[name] = f"{titles[path]} ({name})", pages.notebook_link(contents.APP, open=name)
    listed_ours = {path.name for paths in ours.values() for path in paths}
    return {
        "From your teacher": [links[name] for name in theirs if name not in listed_ours],
        **{heading: [links[path.name] for path in paths] for heading, paths in ours.items()},
    }


def _build_jupyterlite(scratch: Path) -> None:
    """With the front ends of the pinned wheels, and none of this machine's."""
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": _SETTINGS}
    (scratch / "lite").mkdir()
    (scratch / "lite/jupyter-lite.json").write_text(json.dumps(settings), "utf-8")
    options = {
        "LiteBuildConfig": {
            "apps": pages.APPS,
            "contents": [str(scratch / "files")],
            "output_dir": str(scratch / "site"),
            "no_sourcemaps": True,
            "ignore_sys_prefix": True,
            "ignore_contents": [],
        },
        "FederatedExtensionAddon": {"extra_labextensions_path": [str(scratch / "labextensions")]},
    }
    (scratch / "lite/jupyter_lite_config.json").write_text(json.dumps(options), "utf-8")
    command = sys.executable, "-m", "jupyterlite_core", "build"
    downloads.run(command, "JupyterLite could not build the site.", scratch / "lite")
