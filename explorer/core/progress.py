"""The progress bar of long work."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

SECONDS_BEFORE_A_BAR = 1


@contextmanager
def progress_bar(shown: bool, total: int, done: int = 0, **looks: Any) -> Iterator[Any]:
    """A bar that appears only if the wait is long enough to notice."""
    from tqdm.auto import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # which would start a thread

    usual: Any = {"unit": "game", "delay": SECONDS_BEFORE_A_BAR, "leave": False, "miniters": 1}
    hidden = None if shown else True  # None hides it in a log file, but not in a notebook
    with Bar(total=total, initial=done, disable=hidden, **usual | looks) as bar:
        yield bar
