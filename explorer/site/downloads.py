"""Fetching Python for the browser, and its wheels. All is pinned by hash, and fetched once."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import urllib.request
from collections.abc import Sequence
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.core.errors import RulesError
from explorer.core.files import write_atomically

PYODIDE = "314.0.8"
RUNTIME = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
PLATFORM = {
    "abi_version": "2026_0", "arch": "wasm32", "platform": "emscripten_5_0_3", "python": "3.14.2",
}  # fmt: skip
PINS = Path(__file__).with_name("wheels.txt")
PIP_DOWNLOAD = (
    sys.executable, "-P", "-m", "pip", "download", "--quiet", "--disable-pip-version-check",
    "--no-input", "--no-deps", "--only-binary=:all:", f"--python-version={PLATFORM['python']}",
    f"--platform=pyemscripten_{PLATFORM['abi_version']}_wasm32",
)  # fmt: skip
_ONLINE = "The first build needs the internet."


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def run(command: Sequence[str | Path], failure: str, folder: Path | None = None) -> None:
    """Run a tool. If it fails, raise the sentence, with the tool's own last words."""
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        said = [line for line in (done.stdout + done.stderr).splitlines() if line.strip()]
        raise RulesError("\n  ".join([f"{failure} It said:", *(line[:300] for line in said[-5:])]))


def wheels(cache: Path) -> list[Path]:
    """The pinned wheels, by way of pip and the user's settings for it."""
    wanted = re.findall(r"sha256:(\w+)", PINS.read_text("utf-8"))

    def cached() -> dict[str, Path]:
        return {digest(wheel.read_bytes()): wheel for wheel in cache.glob("*.whl")}

    if not cached().keys() >= set(wanted):
        command = *PIP_DOWNLOAD, "--retries=2", "--require-hashes", "-r", PINS, "--dest", cache
        run(command, f"pip could not fetch the packages for the browser. {_ONLINE}")
    found = cached()
    return [found[each] for each in wanted]


def runtime(cache: Path, kernel: Path) -> Path:
    """The folder of Pyodide: from npm, or else from where the `kernel` extension would load it."""
    folder = cache / f"pyodide-{PYODIDE}"
    folder.mkdir(exist_ok=True)
    if {file.name: digest(file.read_bytes()) for file in folder.glob("p*")} != RUNTIME:
        npm = shutil.which("npm")
        for name, content in (_from_npm(npm) if npm else _from_its_host(kernel)).items():
            if digest(content) != RUNTIME[name]:
                raise RulesError(
                    f"The {name} that was fetched is not that of Pyodide {PYODIDE}, so it was not "
                    "used. Try again on another network."
                )
            write_atomically(folder / name, content)
    return folder


def _from_npm(npm: str) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        command = npm, "pack", f"pyodide@{PYODIDE}", "--fetch-retries=0", "--loglevel=error"
        run(command, f"npm could not fetch Python for the browser. {_ONLINE}", Path(scratch))
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            members = {name: package.extractfile(f"package/{name}") for name in RUNTIME}
            return {name: member.read() if member else b"" for name, member in members.items()}


def _from_its_host(kernel: Path) -> dict[str, bytes]:
    schema = json.loads((kernel / "static/schema/kernel.v0.schema.json").read_text("utf-8"))
    folder = schema["properties"]["pyodideUrl"]["default"].rpartition("/")[0]
    files = {}
    try:
        for name in RUNTIME:
            with urllib.request.urlopen(f"{folder}/{name}", timeout=30) as response:
                files[name] = response.read()
    except (OSError, HTTPException) as error:
        raise RulesError(
            f"Python for the browser could not be fetched from {folder} ({error}). {_ONLINE} "
            "If that address is blocked, install Node.js, and npm will fetch it instead."
        ) from None
    return files
