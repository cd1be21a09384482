"""The errors that users meet. Each message names the cause and the fix."""

import sys
import warnings
from collections.abc import Iterable
from difflib import get_close_matches


class RulesError(ValueError):
    """A rule set, a parameter or a request cannot be used as given."""


class FileError(RulesError):
    """A file cannot be read or written."""


class NeedsInstalling(ModuleNotFoundError, RulesError):
    """Python in a browser lacks a package. IPython shows the sentence alone."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class RuleFailed(RulesError):
    """A user's own rule or bot raised an error."""


class CannotFork(RulesError):
    """A position cannot be played on in thought without giving a secret away."""


class NotLearnt(BaseException):
    """Unwinds the rules when bots have yet to learn them, and that is seen to elsewhere."""

    def __init__(self, seats: int) -> None:
        self.seats = seats


class IllegalMove(ValueError):
    """An answer breaks the rules. Nothing was changed."""


class RulesWarning(UserWarning):
    """The rules can be played, or a file read, but not quite as they are meant to be."""


def warn_user(sentence: str) -> None:
    """Warn at the user's own line, however deep in the package this is called."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("explorer."):
        frame, level = frame.f_back, level + 1
    warnings.warn(sentence, RulesWarning, stacklevel=level)


def suggest(name: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known names, or else lists some of them."""
    by_folded = {each.casefold(): each for each in known}
    typed = str(name).strip().casefold()[:100]
    near = get_close_matches(typed, by_folded, n=3, cutoff=0.6)
    near = near or [each for each in by_folded if typed and typed in each][:3]
    if near:
        return f"Did you mean {' or '.join(repr(by_folded[each]) for each in near)}?"
    names = list(by_folded.values())
    if not names:
        return "There are none to choose from."
    return f"Choose from: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"


def unknown(what: str, name: object, known: Iterable[str]) -> RulesError:
    return RulesError(f"There is no {what} called {name!r}. {suggest(name, known)}")
