"""Geometry that can be worked out ahead, for Python in a browser, which has no shapely or scipy.

`explorer site` draws its maps with `EXPLORER_DRAWN` naming a folder, and ships what lands there.
"""

import json
import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from explorer.core.errors import NeedsInstalling
from explorer.core.lazy import Later

VARIABLE = "EXPLORER_DRAWN"


def ahead(package: str, path: str) -> Callable[..., Any]:
    """A function from plain data to plain data, whose module loads only if it has to run."""
    function = Later(package, path)

    def worked_out(*data: object) -> Any:
        if not (folder := os.environ.get(VARIABLE)):
            return function()(*data)
        file = Path(folder, sha256(json.dumps([path, data]).encode()).hexdigest()[:32] + ".json")
        if not file.exists():
            try:
                file.write_text(json.dumps(function()(*data)), "utf-8")
            except ImportError:
                raise NeedsInstalling(
                    "Drawing a map that this site was not built with needs the installed version "
                    "of Rules Explorer."
                ) from None
        return json.loads(file.read_text("utf-8"))

    return worked_out
