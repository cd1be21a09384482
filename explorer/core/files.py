"""Reading and writing users' files: atomic, bounded, and with errors that name the file."""

import os
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from explorer.core.errors import FileError, warn_user

PathLike = str | os.PathLike[str]


class File(NamedTuple):
    """A file that was read or uploaded. `name` is what messages call it."""

    name: str
    content: bytes


class Unreadable(FileError):
    """`Unreadable(name, cause)`. A reader may put the `cause` under a heading of its own."""

    @property
    def cause(self) -> str:
        return str(self.args[1])

    def __str__(self) -> str:
        return f"Cannot read {self.args[0]}. {self.cause}"


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise FileError(f"Expected a file's name, not {path!r}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser fails on "~draft")


def write_atomically(path: PathLike, content: bytes | str) -> Path:
    """Write the whole file or leave the old one as it was."""
    target = as_path(path)
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content.encode("utf-8") if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        cause = f"the folder {target.parent} does not exist" if missing else error.strerror
        raise FileError(f"Cannot write {target}: {cause}. Choose another name or folder.") from None
    return target


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot use the folder {folder}: {error.strerror}.") from None


def read_bytes(path: PathLike, limit: int) -> bytes:
    source = as_path(path)
    try:
        if source.exists() and not source.is_file():  # reading a pipe could wait for ever
            raise FileError(f"Cannot read {source}: it is not a file. Check the name.")
        with source.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise FileError(f"Cannot read {source}: {error.strerror}. Check the name.") from None
    if len(content) > limit:
        raise FileError(f"{source} is larger than the limit of {limit // 10**6} MB.")
    return content


def opened(source: PathLike | File, limit: int) -> File:
    """A file by its name, or an upload, of at most so many bytes."""
    if not isinstance(source, File):
        return File(str(as_path(source)), read_bytes(source, limit))
    if len(source.content) > limit:
        raise FileError(f"{source.name} is larger than the limit of {limit // 10**6} MB.")
    return source


def decoded(file: File, encoding: str | None = None, example: str = "") -> str:
    """A file's text, with plain line ends. Letters that had to be guessed bring a warning.

    `example` is the call by which a user gives the `encoding`, if there is one.
    """
    import chardet  # slow to load, and a worker seldom needs it

    used = encoding or chardet.detect(
        file.content.rstrip(b"\x1a"),  # with which some old editors end a file
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        max_bytes=len(file.content) + 1,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]  # fmt: skip
    fix = "save it as UTF-8" + f", or name its encoding, as in {example}" * bool(example)
    try:
        text = file.content.decode(used).lstrip("\ufeff").rstrip("\x1a\0") if used else "\0"
    except (LookupError, TypeError):
        raise Unreadable(file.name, f"There is no encoding called {used!r}.") from None
    except ValueError:
        text = "\0"
    if "\0" in text:
        kind = f"{encoding} text" if encoding else "text"
        raise Unreadable(file.name, f"It is damaged, or is not {kind}. If it should be, {fix}.")
    if not encoding and not text.isascii() and not str(used).startswith("utf"):
        sample = re.findall(r"\w{0,20}[^\0-\x7f]\w{0,20}", text[: 10**5])
        such_as = ", ".join(map(repr, list(dict.fromkeys(sample))[:3]))
        warn_user(
            f"{file.name} does not say how its letters are encoded, so it was read as {used}"
            f"{f': {such_as}' * bool(sample)}. If that is wrong, {fix}."
        )
    return re.sub(r"\r\n?", "\n", text)
