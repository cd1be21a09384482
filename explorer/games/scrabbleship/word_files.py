"""Word lists in files: the built-in one, and a user's own.

The parameter `word_list` holds a user's file as its full path and a fingerprint of its words. So a
saved game opens without the file, and neither it nor a worker ever plays on with other words.
"""

import codecs
import csv
import gzip
import io
import re
import unicodedata
import zlib
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path, PureWindowsPath

from explorer.core.errors import FileError
from explorer.core.files import as_path, read_bytes

from .lexicon import LONGEST, Lexicon

MAX_BYTES = 10 * 10**6
MAX_LINES = 1_000_000
_REMEMBERED_LISTS = 4
_PINNED = re.compile(r"(.+)#([0-9a-f]{12})", re.DOTALL)
_HEADINGS = {"WORD", "WORDS"}
_FIX = "Save it as plain text, with one word on each line."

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
            with suppress(FileError):
                if _load(candidate) == fingerprint:
                    break
        else:
            raise FileError(
                f"The word list {path} has moved or changed since these rules were made. Put it "
                "back or in the current folder, or choose a list again: rules.tweak(word_list=...) "
                "or game.branch(word_list=...). An empty name is the built-in list."
            )
    return _read[fingerprint]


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
    """A file's words, sorted and in capitals. Entries that tiles cannot spell are left out."""
    with suppress(OSError):  # reading says what is wrong with the name
        if path.exists() and not path.is_file():
            raise FileError(f"{path} is not a file. Name a text file with one word on each line.")
    entries = _entries(_text(read_bytes(path, MAX_BYTES), path), path)
    spelled = [entry for entry in entries if _is_word(entry)]
    words = sorted({word for word in spelled if 2 <= len(word) <= LONGEST})
    if not entries:
        raise FileError(f"{path} has no words in it. {_FIX}")
    if not words or len(spelled) * 2 < len(entries):
        example = next((f", such as {e[:30]!r}" for e in entries if not _is_word(e)), "")
        raise FileError(
            f"{path} is not a list of words of 2 to {LONGEST} letters from A to Z: it has "
            f"{len(words):,} of those and {len(entries) - len(spelled):,} other entries{example}. "
            f"{_FIX}"
        )
    return words


def _text(content: bytes, path: Path) -> str:
    """The file in capitals and without accents, however it was packed and encoded."""
    if content.startswith(b"\x1f\x8b"):
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
                content = file.read(MAX_BYTES + 1)
        except (EOFError, OSError, zlib.error):
            raise FileError(f"{path} is truncated or damaged. Use another copy.") from None
        if len(content) > MAX_BYTES:
            raise FileError(f"{path} unpacks to more than the limit of {MAX_BYTES // 10**6} MB.")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    else:
        try:
            text = content.decode("utf-8")
        except UnicodeDecodeError:
            text = content.decode("cp1252", "replace")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise FileError(f"{path} is not plain text: perhaps a workbook or a document. {_FIX}")
    marks = r"[\u0300-\u036f\u00ad\u200b-\u200f\ufeff\x1a]"  # accents, and what cannot be seen
    return re.sub(marks, "", unicodedata.normalize("NFKD", text)).upper()


def _entries(text: str, path: Path) -> list[str]:
    """What should be words: all of a lone line, the column headed "word", or the one of words."""
    lines = [line for line in text.splitlines() if line.strip() and line.lstrip()[0] != "#"]
    if len(lines) > MAX_LINES:
        raise FileError(f"{path} has more than the limit of {MAX_LINES:,} lines.")
    if len(lines) == 1:
        return re.findall(r"[^\s,;|\"\[\]]+", lines[0])
    rows = [_cells(line) for line in lines]
    for number, row in enumerate(rows[:5]):
        is_heading = len(row) > 1 and all(_is_word(cell) for cell in row if cell)
        if is_heading and (headed := [i for i, cell in enumerate(row) if cell in _HEADINGS]):
            return _column(rows[number + 1 :], headed[0])
    sample = rows[:200]
    wordy = [
        index
        for index in range(max(map(len, sample), default=0))
        if 2 * len(set(filter(_is_word, _column(sample, index)))) > len(sample)
    ]
    if len(wordy) > 1:
        raise FileError(
            f"{path} has several words on a line, as in {lines[len(lines) // 2][:40]!r}, so it "
            f"is not clear which are meant. {_FIX} Or head their column 'word'."
        )
    return _column(rows, wordy[0] if wordy else 0)


def _column(rows: list[list[str]], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]


def _cells(line: str) -> list[str]:
    if line.isalpha():
        return [line]
    line = line[:1000].partition("#")[0]
    if delimiter := next((each for each in "\t;,|" if each in line), None):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    elif len(cells := line.split()) > 1 and all(map(_is_word, cells)):
        cells = [line]  # a phrase, such as ICE CREAM
    # A spelling dictionary follows each word with a slash and its flags.
    return [cell.partition("/")[0].strip().strip('"') for cell in cells[:20]]


def _is_word(entry: str) -> bool:
    return entry.isascii() and entry.isalpha()
