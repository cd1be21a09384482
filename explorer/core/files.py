"""Reading and writing users' files: atomic, bounded, and with errors that name the file."""

import os
import secrets
from pathlib import Path

from explorer.core.errors import FileError

PathLike = str | os.PathLike[str]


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
