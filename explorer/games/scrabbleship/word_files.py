"""Word lists in files: the built-in one, and a user's own.

The parameter `word_list` holds a user's file as its full path and a fingerprint of its words. So a
saved game opens without the file, and neither it nor a worker ever plays on with other words.
"""

import gzip
import io
import re
import warnings
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path, PureWindowsPath

from explorer.core.errors import FileError, RulesWarning, warn_user
from explorer.core.files import File, as_path, decoded, opened
from explorer.core.rules import Rules
from explorer.core.sheets import is_workbook, read_sheet
from explorer.core.words import counted

from .lexicon import LONGEST, Lexicon
from .word_entries import FIX, Entries, is_heading, sheet_entries, spelled, text_entries

MAX_BYTES = 10 * 10**6
MAX_LINES = 1_000_000
_REMEMBERED_LISTS = 4
_PINNED = re.compile(r"(.+)#([0-9a-f]{12})", re.DOTALL)

_read: dict[str, Lexicon] = {}  # by fingerprint, oldest first


def pinned(word_list: str) -> str:
    """Check a value of `word_list`. A plain path is read, and gets its fingerprint."""
    if not word_list.strip():
        return ""
    if _PINNED.fullmatch(word_list):
        return word_list
    path = as_path(word_list).absolute()
    return f"{path}#{_load(path)}"


def lexicon_of(word_list: str) -> Lexicon:
    """The words that a checked value of `word_list` stands for."""
    if not word_list:
        return _built_in()
    path, _, fingerprint = word_list.rpartition("#")
    if fingerprint not in _read:
        # A file that travelled with a notebook is in the current folder, under its old name.
        for candidate in (Path(path), Path(PureWindowsPath(path).name)):
            with (
                suppress(FileError),
                warnings.catch_warnings(action="ignore", category=RulesWarning),
            ):
                if _load(candidate) == fingerprint:
                    break
        else:
            raise FileError(
                f"The word list {path} has moved or changed since these rules were made. Put it "
                "back or in the current folder, or choose a list again: rules.tweak(word_list=...) "
                "or game.branch(word_list=...). An empty name is the built-in list."
            )
    return _read[fingerprint]


def words_of(rules: Rules) -> list[str]:
    return sorted(lexicon_of(rules.params.word_list).given)


@cache
def _built_in() -> Lexicon:
    """The awkward words stand apart, after a blank line, so that no worker has to find them."""
    packed = (files(__package__) / "data" / "words.txt.gz").read_bytes()
    polite, awkward = map(str.split, gzip.decompress(packed).decode("ascii").split("\n\n"))
    return Lexicon(polite + awkward, Lexicon(polite))


def _load(path: Path) -> str:
    words = read_words(path)
    fingerprint = sha256(" ".join(words).encode()).hexdigest()[:12]
    _read[fingerprint] = _read.pop(fingerprint) if fingerprint in _read else Lexicon(words)
    if len(_read) > _REMEMBERED_LISTS:
        del _read[next(iter(_read))]
    return fingerprint


def read_words(path: Path) -> list[str]:
    """A file's words, sorted and in capitals. A warning tells of every entry that is left out."""
    entries, aside, doubt = _entries(opened(path, MAX_BYTES))
    spellings = list(map(spelled, entries))
    words = sorted({word for word in spellings if 2 <= len(word) <= LONGEST})
    others = [
        e for e, word in zip(entries, spellings, strict=True) if not 2 <= len(word) <= LONGEST
    ]
    kind = f"words of 2 to {LONGEST} letters from A to Z"
    if not entries:
        raise FileError(f"{path} has no words in it. {FIX}")
    if not words or 2 * spellings.count("") > len(entries):
        raise FileError(
            f"{path} is not a list of {kind}: it has {len(words):,} of those and "
            f"{len(others):,} other entries, such as {_examples(others)}. {FIX}"
        )
    notes = [doubt] if doubt else []
    if others:
        count = counted(len(others), "entry")
        notes.append(f"Left out {count}, as tiles spell only {kind}: {_examples(others)}.")
    if aside:
        notes.append(f"Left out as a heading or a total: {_examples(aside)}.")
    if notes:
        warn_user(f"The word list {path.name}. {' '.join(notes)}")
    return words


def _examples(entries: Sequence[str]) -> str:
    return ", ".join(repr(entry[:30]) for entry in entries[:5]) + ", ..." * (len(entries) > 5)


def _entries(file: File) -> Entries:
    if file.content.startswith(b"\x1f\x8b"):
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(file.content)) as packed:
                file = File(file.name, packed.read(MAX_BYTES + 1))
        except (EOFError, OSError, zlib.error):
            raise FileError(f"{file.name} is truncated or damaged. Use another copy.") from None
        if len(file.content) > MAX_BYTES:
            limit = MAX_BYTES // 10**6
            raise FileError(f"{file.name} unpacks to more than the limit of {limit} MB.")
    if is_workbook(file):
        return sheet_entries(read_sheet(file, is_heading))
    if file.content.startswith((b"{\\rtf", b"%PDF")):
        raise FileError(f"{file.name} is not plain text, but a document. {FIX}")
    text = decoded(file)
    if text.count("\n") > MAX_LINES:
        raise FileError(f"{file.name} has more than the limit of {MAX_LINES:,} lines.")
    return text_entries(file.name, text)
