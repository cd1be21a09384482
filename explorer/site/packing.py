"""Python as the browser loads it: the runtime, and two archives of packages."""

import io
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from explorer.core.errors import RulesError, warn_user
from explorer.core.files import write_atomically
from explorer.site.downloads import PLATFORM, digest, run

Files = Iterable[tuple[str, bytes]]

PACKAGE = Path(__file__).parents[1]
SITE_PACKAGES = "/lib/python3.14/site-packages"
# The kernel fetches each of these unless it is told that they are loaded. All are in the
# libraries but jedi, which would add 5 MB for finer completions.
PRELOADED = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "ipython", "jedi")
_FRONT_END = re.compile(r"[^/]+\.data/data/share/jupyter/(labextensions/.+)")
_NOT_IMPORTED = re.compile(r"jupyterl")  # wheels that only bring a front end
_UNUSED = re.compile(
    r"(^|/)(tests?|labextension|nbextension|f2py|_pyinstaller|include|datasets|[^/]+\.data)/"
    r"|\.(pyi|pxd|map|a|h|c)$|/RECORD$|widgetbundle\.js$|/_figurewidget\.py$"
)
_NOTICE = re.compile(r"\.dist-info/(.*/)?(licen[cs]e|copying|notice|authors)", re.IGNORECASE)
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


def libraries(wheels: Iterable[Path], kernel: Path) -> Files:
    """What the browser imports of the wheels, and the Python half of the `kernel` extension."""
    own = (wheel for wheel in sorted(kernel.rglob("*.whl")) if "widgetsnb" not in wheel.name)
    for wheel in (*(each for each in wheels if not _NOT_IMPORTED.match(each.name)), *own):
        for name, content in _members(wheel):
            if _NOTICE.search(name) or not _UNUSED.search(name):
                yield name, content


def ourselves(drawn: Path) -> Files:
    """This very package, and the geometry that was worked out for it."""
    for path in sorted(PACKAGE.rglob("*")):
        parts = path.relative_to(PACKAGE).parts
        if path.is_file() and not {"__pycache__", "notebooks"} & set(parts):
            yield "/".join(["explorer", *parts]), path.read_bytes()
    yield from ((f"drawn/{path.name}", path.read_bytes()) for path in sorted(drawn.iterdir()))


def write_python(folder: Path, runtime: Path, cache: Path, **archives: Files) -> None:
    """The runtime, and a lock file by which it loads these archives before the kernel starts."""
    folder.mkdir()
    shutil.copy(runtime / "pyodide.asm.wasm", folder)
    for name in ("pyodide", "pyodide.asm"):  # many servers know no .mjs, and browsers then refuse
        script = (runtime / f"{name}.mjs").read_bytes().replace(b".asm.mjs", b".asm.js")
        (folder / f"{name}.js").write_bytes(script)
    standard = _compiled((runtime / "python_stdlib.zip").read_bytes(), "", runtime, cache)
    (folder / "python_stdlib.zip").write_bytes(standard)

    def entry(name: str, content: bytes) -> dict[str, object]:
        file = f"{name}-{digest(content)[:12]}.zip"  # so that no browser keeps an old one
        (folder / file).write_bytes(content)
        return {
            "name": name, "version": "1", "file_name": file, "sha256": digest(content),
            "install_dir": "site", "package_type": "package", "imports": [], "depends": [],
        }  # fmt: skip

    packages = dict.fromkeys(PRELOADED, _zipped([]))
    for name, files in archives.items():
        packages[name] = _compiled(_zipped(files), name, runtime, cache)
    lock = {"info": PLATFORM, "packages": {name: entry(name, c) for name, c in packages.items()}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")


def _zipped(files: Files) -> bytes:
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files:
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return content.getvalue()


def _compiled(archive: bytes, name: str, runtime: Path, cache: Path) -> bytes:
    """With bytecode, which only the browser's own Python can write. Node.js runs that here."""
    node = shutil.which("node")
    kept = cache / f"{runtime.name}-{name}-{digest(archive + _COMPILER.read_bytes())[:16]}.zip"
    if not kept.exists():
        try:
            if not node:
                raise RulesError("It is not installed.")
            with TemporaryDirectory() as scratch:
                (file := Path(scratch, "archive.zip")).write_bytes(archive)
                command = node, _COMPILER, runtime, file, json.dumps(PLATFORM), name
                run(command, "It failed.")
                for old in cache.glob(f"{runtime.name}-{name}-*.zip"):
                    old.unlink(missing_ok=True)
                write_atomically(kept, file.read_bytes())
        except RulesError as error:
            warn_user(f"The site would start about twice as fast if built with Node.js. {error}")
            return archive
    return kept.read_bytes()
