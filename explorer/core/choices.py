"""A user's own questions: which of them are the same question, and how each option has fared."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from explorer.core.questions import Question
from explorer.core.view import View

Counts = dict[str, dict[str, list[int]]]  # by topic and option: times offered, and times taken

NUMBER = re.compile(r"-?\d+(?:,\d{3})*(?:\.\d+)?")
FIFTHS = ("the lowest", "a low one", "a middling one", "a high one", "the highest")
PLACE, OTHER = "a territory", "one of the others"
FEW = 12  # options that are worth telling apart
_FEW_PLACES = 4
_MOST_COUNTED = 100  # options of one question, and questions of one game


def topic(question: Question) -> str:
    """The question's text without what changes from one asking to the next."""
    view = question.view
    names = tuple(view.core.names)
    if (key := ("names", names)) not in view.rule_set.memo:
        words = sorted({*names, *_places(view)}, key=len, reverse=True)
        view.rule_set.memo[key] = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)")
    return _without(view.rule_set.memo[key], question.text)


@lru_cache(maxsize=1024)
def _without(names: re.Pattern[str], text: str) -> str:
    return re.sub(r"\[.*\]", "…", NUMBER.sub("#", names.sub("…", text)))


def _places(view: View) -> Any:
    return getattr(view.board, "neighbors", ())


def _is_number(option: Any) -> bool:
    return type(option) is int or type(option) is float


def in_own_order(options: Sequence[Any]) -> Sequence[Any]:
    """The options in an order that owes nothing to the one in which a rule lists them."""
    if isinstance(options, range):
        return options if options.step > 0 else options[::-1]
    different = {repr(option): option for option in options}
    numbers = sorted(filter(_is_number, different.values()))
    return [different[key] for key in sorted(different) if not _is_number(different[key])] + numbers


def sorts(question: Question) -> dict[str, Sequence[Any]]:
    """The options by sort, in their own order. Each of a few is a sort of its own."""
    options, places = in_own_order(question.options), _places(question.view)
    numbers = options if isinstance(options, range) else [*filter(_is_number, options)]
    rest = [] if isinstance(options, range) else options[: len(options) - len(numbers)]
    found: dict[str, Any] = {}
    on_board = [each for each in rest if type(each) is str and each in places]
    if len(on_board) > _FEW_PLACES:
        found[PLACE], rest = on_board, [e for e in rest if not (type(e) is str and e in places)]
    if len(rest) > FEW:  # those that decline stay apart
        found[OTHER] = [each for each in rest if not _declines(each)]
        rest = [*filter(_declines, rest)]
    if (count := len(numbers)) > FEW:
        cuts = 0, 1, count // 3, count - count // 3, count - 1, count
        found |= {name: numbers[a:b] for name, a, b in zip(FIFTHS, cuts, cuts[1:], strict=False)}
        numbers = []
    for option in (*rest, *numbers):
        found.setdefault(_name_of(question, option), []).append(option)
    return found


def _declines(option: Any) -> bool:
    return not option or str(option).casefold() in ("no", "none", "pass", "skip", "stop", "nothing")


def _name_of(question: Question, option: Any) -> str:
    return option if type(option) is str else question.label(option)


def count_choice(counts: Counts, question: Question, answer: Any) -> None:
    about = topic(question)
    if about not in counts and len(counts) >= _MOST_COUNTED:
        return
    if len(question.options) <= _MOST_COUNTED:
        offered = {_name_of(question, each): each == answer for each in question.options}
    else:
        offered = {name: answer in options for name, options in sorts(question).items()}
    fared = counts.setdefault(about, {})
    for name, taken in offered.items():
        times = fared.setdefault(name, [0, 0])
        times[0] += 1
        times[1] += taken
