"""Work: a measure of time that is the same on any machine. An event costs 1."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

QUESTION_WORK, CHOICE_WORK = 2, 12  # a question of the game's, and one of a user's
FORK_WORK = 60  # to start one
LISTING_WORK = 20  # to list the options of an answer's first part
A_SECOND = 170_000  # roughly

_thoughts: ContextVar[list[float] | None] = ContextVar("thoughts", default=None)


@contextmanager
def counting_thought() -> Iterator[list[float]]:
    """The work of all that bots think meanwhile, which leaves no event at the table."""
    token = _thoughts.set(thoughts := list[float]())
    try:
        yield thoughts
    finally:
        _thoughts.reset(token)


def thought(work: float) -> None:
    if (thoughts := _thoughts.get()) is not None:
        thoughts.append(work)
