"""Records on disk: a folder of parts, each a run of consecutive games in one atomic file.

A part is gzipped JSON lines. The first line has the games' heads, and each later line one game's
long tables, compressed by itself so that it need not be unpacked to be stored or copied.
"""

from __future__ import annotations

import gzip
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from explorer.core.errors import FileError
from explorer.core.files import read_bytes, write_atomically
from explorer.lab.running.records import Record

VERSION = 1
GAMES_IN_A_PART = 250
_LIMIT = 200 * 10**6
_NAME = re.compile(r"(\d{9})-(\d{9})\.jsonl\.gz")
_HEAD = {"game", "own", "winners", "names", "bots", "start", "final", "tallies", "events", "calls"}


class Part(NamedTuple):
    path: Path
    first: int
    stop: int


def write_part(folder: Path, records: Sequence[Record]) -> None:
    first, packed = records[0].head["game"]["game"], b"".join(each.packed for each in records)
    header = {
        "version": VERSION,
        "heads": [each.head for each in records],
        "sizes": [len(each.packed) for each in records],
        "crc": zlib.crc32(packed),
    }
    line = gzip.compress(f"{json.dumps(header)}\n".encode(), 1, mtime=0)
    write_atomically(folder / f"{first:09}-{first + len(records):09}.jsonl.gz", line + packed)


def _read_part(part: Part) -> list[Record]:
    content = read_bytes(part.path, _LIMIT)
    try:
        unpacker = zlib.decompressobj(wbits=31)
        header = json.loads(unpacker.decompress(content, _LIMIT))
        packed, heads = unpacker.unused_data, header["heads"]
        bounds = pairwise(accumulate(header["sizes"], initial=0))
        if (
            header["version"] == VERSION
            and header["crc"] == zlib.crc32(packed)
            and [head["game"]["game"] for head in heads] == list(range(part.first, part.stop))
            and all(head.keys() >= _HEAD for head in heads)
        ):
            return [Record(h, packed[a:b]) for h, (a, b) in zip(heads, bounds, strict=True)]
    except (zlib.error, ValueError, LookupError, TypeError, RecursionError):
        pass
    raise FileError(
        f"{part.path} is damaged. Simulate into the same folder again to replace its games."
    )


def list_parts(folder: Path) -> list[Part]:
    matches = [(path, _NAME.fullmatch(path.name)) for path in sorted(folder.glob("*.gz"))]
    return [Part(path, int(match[1]), int(match[2])) for path, match in matches if match]


def read_records(folder: Path, stop: int, *, repair: bool = False) -> Iterator[Record]:
    """Games from 0 up to `stop` or to the first gap. `repair` deletes a damaged part.

    Parts may overlap, since two processes can play the same games into the cache.
    """
    done = 0
    for part in list_parts(folder):
        if done < stop and part.first <= done < part.stop:
            try:
                records = _read_part(part)
            except FileError:
                if not repair:
                    raise
                part.path.unlink(missing_ok=True)
                continue
            yield from records[done - part.first : stop - part.first]
            done = part.stop
