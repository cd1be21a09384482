"""Whose code it is: a user's own, which is copied and sent along, or an installed library's."""

import sys
import sysconfig
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType


def is_users(code: object) -> bool:
    """Whether a module, function or class is from a notebook, a script or a module of one's own."""
    if isinstance(code, FunctionType):
        name = code.__globals__.get("__name__")  # a decorator may have changed `__module__`
    else:
        name = code.__name__ if isinstance(code, ModuleType) else getattr(code, "__module__", "")
    package = str(name).partition(".")[0]
    if package in ("__main__", "explorer"):
        return package == "__main__"
    known = getattr(sys.modules.get(str(name)) or sys.modules.get(package), "__dict__", {})
    place = known.get("__file__") or next(iter(known.get("__path__", ())), None)
    if not place:
        return package not in sys.stdlib_module_names
    return not _is_installed(place, package)


@cache
def _is_installed(place: str, package: str) -> bool:
    homes = {Path(sysconfig.get_path(each)) for each in ("stdlib", "purelib", "platlib")}
    for path in (Path(place), Path(place).resolve()):
        for each in (path, *path.parents):
            if each in homes or each.name in ("site-packages", "dist-packages"):
                return True
            if each.suffix in (".egg", ".whl", ".zip") and each != path:
                return True
            if each.name.partition(".")[0] == package and each.name in _installed_in(each.parent):
                return True
    return False


@cache
def _installed_in(folder: Path) -> set[str]:
    """What an installer has put in any other folder, as `pip install --target` does."""
    records = (each.read_text("utf-8", "replace") for each in folder.glob("*.dist-info/RECORD"))
    return {line.split(",")[0].split("/")[0] for text in records for line in text.splitlines()}
