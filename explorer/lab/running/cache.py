"""The disk cache of simulated games, keyed by rules, bots, seed and the package's code.

Games that run a user's own code are never cached: what a function does can change while its text
stays the same.
"""

from __future__ import annotations

import json
import os
import re
import shutil
from contextlib import suppress
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path

from platformdirs import user_cache_path

from explorer.lab.running.job import Job

VARIABLE = "EXPLORER_CACHE"
MOST_BYTES = 300 * 10**6
_ENTRY = re.compile(r"[0-9a-f]{32}")


def cache_root() -> Path | None:
    chosen = os.environ.get(VARIABLE, "").strip()
    if chosen.lower() == "off":
        return None
    return Path(chosen).expanduser() if chosen else user_cache_path("rules-explorer", False)


def cache_folder(job: Job) -> Path | None:
    """Where this job's games are cached, if they may be."""
    root = cache_root()
    return root / "runs" / _key(job) if root and job.built_in else None


def _key(job: Job) -> str:
    rules, design = job.rules, job.rules.design
    identity = [
        code_digest(),
        rules.name,
        dict(rules.params),
        [_file_digest(rules.params[p.name]) for p in design.params.values() if p.accept],
        design.map_data(),
        [str(player) for player in job.players],
        job.seed,
        job.rotate,
        job.record,
        job.brief,
    ]
    return sha256(json.dumps(identity, default=repr).encode()).hexdigest()[:32]


def _file_digest(name: str) -> str | None:
    """Free text may name a file, such as a word list, whose content then counts."""
    with suppress(OSError, ValueError, RuntimeError):
        if (path := Path(name).expanduser()).is_file():
            with path.open("rb") as file:
                return file_digest(file, "sha256").hexdigest()
    return None


@cache
def code_digest() -> str:
    """A fingerprint of the source and data that decide how games go and what is noted of them."""
    package, digest = Path(__file__).parents[2], sha256()
    for name in ("core", "record", "bots", "maps", "odds", "games", "lab"):
        for path in sorted((package / name).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts and path.name[0] != ".":
                digest.update(path.relative_to(package).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:32]


def trim(root: Path) -> None:
    """Delete the entries that were used longest ago, until the rest fit."""
    entries = []
    for entry in root.iterdir():
        if _ENTRY.fullmatch(entry.name):
            with suppress(OSError):  # another process may be trimming too
                size = sum(file.stat().st_size for file in entry.iterdir())
                entries.append((entry.stat().st_mtime, size, entry))
    total = 0
    for _, size, entry in sorted(entries, reverse=True):
        total += size
        if total > MOST_BYTES:
            shutil.rmtree(entry, ignore_errors=True)
