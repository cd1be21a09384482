"""Python as the browser loads it: the runtime, and archives of packages."""

import io
import json
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from explorer.core.errors import RulesError, warn_user
from explorer.core.files import write_atomically
from explorer.site.downloads import PLATFORM, digest, run
from explorer.site.kernel import LATER

Files = Iterable[tuple[str, bytes]]

PACKAGE = Path(__file__).parents[1]
SITE_PACKAGES = "/lib/python3.14/site-packages"
STARTUP, DRAWN = "explorer_startup.py", "explorer_drawn"  # in that folder
# The kernel fetches each of these unless it is told that they are loaded. All are in the
# libraries but jedi, which would add 5 MB for finer completions.
_KERNELS_OWN = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "ipython", "jedi")
PRELOADED = (*_KERNELS_OWN, "libraries", "explorer")
# The app starts without these, so each row is fetched when one of its modules is first imported.
_LATER = (
    ("plotly.graph_objs", "plotly.validators", "narwhals", "nbformat", "jsonschema", "referencing",
     "jsonschema_specifications", "rpds", "attr", "attrs", "fastjsonschema", "jupyter_core"),
    ("pygments.lexers", "prompt_toolkit", "wcwidth"),
    ("pydantic", "chardet"), ("networkx",), ("openpyxl",), ("numpy.random",),
)  # fmt: skip
_FRONT_END = re.compile(r"[^/]+\.data/data/share/jupyter/(labextensions/.+)")
_NOT_IMPORTED = re.compile(r"jupyterl")  # wheels that only bring a front end
_UNUSED = re.compile(
    r"(^|/)(tests?|labextension|nbextension|f2py|_pyinstaller|include|datasets|[^/]+\.data)/"
    r"|\.(pyi|pxd|map|a|h|c)$|/RECORD$|widgetbundle\.js$|/_figurewidget\.py$"
)
_NOTICE = re.compile(r"\.dist-info/(.*/)?(licen[cs]e|copying|notice|authors)", re.IGNORECASE)
_STANDARD = "stdlib"  # bytecode.mjs knows this archive, and "explorer", by name
_MOST_KEPT = 5
_COMPILER = Path(__file__).with_name("bytecode.mjs")


def _members(wheel: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(wheel) as archive:
        yield from ((name, archive.read(name)) for name in archive.namelist() if name[-1] != "/")


def unpack(wheels: Iterable[Path], folder: Path) -> None:
    """The wheels' front ends into `labextensions`, and their notices into `licences`."""
    notices = folder / "licences"
    for wheel in wheels:
        for name, content in _members(wheel):
            if front_end := _FRONT_END.fullmatch(name):
                target = folder / front_end[1]
            elif _NOTICE.search(name):
                target = notices / name.replace(".dist-info", "").replace("/licenses/", "/")
                target = target.with_name(target.name.removesuffix(".txt") + ".txt")
            else:
                continue
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)


def _libraries(wheels: Iterable[Path], kernel: Path) -> Files:
    """What the browser imports of the wheels, and the Python half of the `kernel` extension."""
    own = (wheel for wheel in sorted(kernel.rglob("*.whl")) if "widgetsnb" not in wheel.name)
    for wheel in (*(each for each in wheels if not _NOT_IMPORTED.match(each.name)), *own):
        for name, content in _members(wheel):
            if _NOTICE.search(name) or not _UNUSED.search(name):
                yield name, content


def _ourselves(drawn: Path) -> Files:
    """This very package, and the geometry that was worked out for it."""
    for path in sorted(PACKAGE.rglob("*")):
        parts = path.relative_to(PACKAGE).parts
        if path.is_file() and not {"__pycache__", "notebooks"} & set(parts):
            yield "/".join(["explorer", *parts]), path.read_bytes()
    yield from ((f"{DRAWN}/{path.name}", path.read_bytes()) for path in sorted(drawn.iterdir()))
    yield STARTUP, b'__import__("explorer.site.kernel").site.kernel.start()\n'


def write_python(
    folder: Path, runtime: Path, wheels: Iterable[Path], kernel: Path, drawn: Path
) -> None:
    """The runtime, the archives, and a lock file by which some load before the kernel starts."""
    folder.mkdir()
    shutil.copyfile(runtime / "pyodide.asm.wasm", folder / "pyodide.asm.wasm")
    for name in ("pyodide", "pyodide.asm"):  # many servers know no .mjs, and browsers then refuse
        script = (runtime / f"{name}.mjs").read_bytes().replace(b".asm.mjs", b".asm.js")
        (folder / f"{name}.js").write_bytes(script)
    archives = {name: _zipped(files) for name, files in _shared_out(_libraries(wheels, kernel))}
    archives["explorer"] = _zipped(_ourselves(drawn))
    archives[_STANDARD] = (runtime / "python_stdlib.zip").read_bytes()
    archives = _compiled(archives, runtime)
    (folder / "python_stdlib.zip").write_bytes(archives.pop(_STANDARD))

    def written(name: str) -> str:
        file = f"{name}-{digest(archives[name])[:12]}.zip"  # so that no browser keeps an old one
        (folder / file).write_bytes(archives[name])
        return file

    later = {module: file for row in _LATER for file in [written(row[0])] for module in row}
    archives |= dict.fromkeys(_KERNELS_OWN, _zipped([]))
    archives["explorer"] = _zipped([(LATER, json.dumps(later).encode())], archives["explorer"])
    packages: dict[str, object] = {
        name: {"name": name, "file_name": written(name), "sha256": digest(archives[name])}
        | {"version": "1", "install_dir": "site", "package_type": "package", "depends": []}
        | {"imports": []}
        for name in PRELOADED
    }
    lock = {"info": PLATFORM, "packages": packages}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")


def _shared_out(files: Files) -> Iterable[tuple[str, Files]]:
    homes = {module.replace(".", "/") + "/": row[0] for row in _LATER for module in row}
    archives = defaultdict(list)
    for name, content in files:
        home = next((homes[folder] for folder in homes if name.startswith(folder)), "libraries")
        archives[home].append((name, content))
    return archives.items()


def _zipped(files: Files, onto: bytes = b"") -> bytes:
    with ZipFile(content := io.BytesIO(onto), "a") as archive:
        for name, data in files:
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return content.getvalue()


def _compiled(archives: dict[str, bytes], runtime: Path) -> dict[str, bytes]:
    """With bytecode, which only the browser's own Python can write. Node.js runs that here."""
    slower = "The site works, but would start sooner if Node.js"
    if not (node := shutil.which("node")):
        warn_user(f"{slower} were installed when it is built.")
        return archives
    (cache := runtime / "compiled").mkdir(exist_ok=True)
    compiler = _COMPILER.read_bytes()
    kept = {name: cache / f"{name}-{digest(compiler + archives[name])}" for name in archives}
    if wanted := [name for name in archives if not kept[name].exists()]:
        with TemporaryDirectory() as scratch:
            for name in wanted:
                Path(scratch, name).write_bytes(archives[name])
            try:
                run([node, _COMPILER, runtime, scratch, json.dumps(PLATFORM)], f"{slower} had run.")
            except RulesError as error:
                warn_user(str(error))
                return archives
            for name in wanted:
                write_atomically(kept[name], Path(scratch, name).read_bytes())
    for old in sorted(cache.glob("explorer-*"), key=os.path.getmtime)[:-_MOST_KEPT]:
        if old != kept["explorer"]:  # there is one for each release, and each choice of maps
            old.unlink(missing_ok=True)
    return {name: path.read_bytes() for name, path in kept.items()}
