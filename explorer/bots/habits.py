"""Habits: small trees that say which option has paid, given what the seat can see."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from json import dumps
from typing import Any, NamedTuple

from explorer.bots.worth import is_number
from explorer.core.bots import Bot
from explorer.core.chance import Stream
from explorer.core.choices import FIFTHS, NUMBER, OTHER, PLACE
from explorer.core.questions import Question
from explorer.core.words import counted, listed

Facts = dict[str, float]  # by the words in which a habit is told
_MOST_FIELDS = 8
_ANSWERED = "its count of answers in this turn"


def note_asking(bot: Bot, question: Question) -> int:
    """How many of a user's questions this bot has answered in this turn, before this one."""
    turn = question.view.core.turns
    last, answered = bot.memory.get("answered", (None, 0))
    answered = answered if last == turn else 0
    bot.memory["answered"] = turn, answered + 1
    return answered


def facts(question: Question, answered: int) -> Facts:
    """The numbers that the seat can see, plainest first."""
    view, seat = question.view, question.seat
    shared: Facts = {}
    own: Facts = {}
    for name, declared in view.rule_set.design.own_state.items():
        value, words = getattr(view.state, name), name.replace("_", " ")
        if not declared.per_seat:
            shared.update(_numbers(words, value))
        elif not declared.is_standing:
            own.update(_numbers(f"its {words}", value[seat]))
    rows: list[Facts] = [{} for _ in view.seats]
    for name, section in view.sections.items():
        if name != "core":
            for row, more in zip(rows, section.standings(view.seats), strict=True):
                row.update(more)
    mine, rivals, derived = rows.pop(seat), rows, {}
    for name, value in mine.items():
        if is_number(value):
            words = name.replace("_", " ")
            own[f"its {words}"] = value
            if rivals:
                best = derived[f"the best rival's {words}"] = max(row[name] for row in rivals)
                derived[f"its lead in {words}"] = value - best
    for first in [*own][:2]:
        derived |= {f"{first} plus {n}": own[first] + shared[n] for n in [*shared][:2]}
    asked = NUMBER.findall(question.text)[:3]
    told = {
        f"number {i} in the question": float(n.replace(",", "")) for i, n in enumerate(asked, 1)
    }
    return shared | own | derived | told | {"the round": view.round, _ANSWERED: answered}


def _numbers(words: str, value: Any) -> Iterator[tuple[str, float]]:
    if is_number(value):
        yield words, value
    elif isinstance(value, list | tuple):
        yield f"the size of {words}", len(value)
        if value and all(map(is_number, value)):
            yield f"the sum of {words}", sum(value)
            yield f"the highest of {words}", max(value)
            yield f"the last of {words}", value[-1]
    elif isinstance(value, Mapping) and len(value) <= _MOST_FIELDS:
        yield from ((f"{words} {key}", each) for key, each in value.items() if is_number(each))


def position(question: Question) -> str:
    """The user's fields as the seat sees them, with its own entries first, and what it is asked."""
    view, seat, seen = question.view, question.seat, []
    for name, declared in view.rule_set.design.own_state.items():
        value = getattr(view.state, name)
        seen.append([*value[seat:], *value[:seat]] if declared.per_seat else value)
    # As JSON, so that a user's bot's read-only copy reads the same.
    return dumps([NUMBER.findall(question.text), seen], default=dict, skipkeys=True)


class Trial(NamedTuple):
    """What some sorts of option gained in one position."""

    facts: Facts
    gains: Mapping[str, float]
    position: str = ""


class Guess(NamedTuple):
    """How to answer where a rival, unseen, is trying to outguess the seat."""

    mix: Mapping[str, float]  # each sort's share
    slack: float  # a sort that has paid less by no more than this may only have been outguessed


class Leaf(NamedTuple):
    gains: Mapping[str, tuple[float, float]]  # by sort of option: its mean gain, and the error
    guess: Guess | None = None

    def gain(self, sort: str) -> float:
        return self.gains.get(sort, (0.0, 0.0))[0]

    def best(self, sorts: Sequence[str]) -> list[str]:
        """The sort that has paid best, with any that cannot be told from it."""
        known = [self.gains.get(sort, (0.0, 0.0)) for sort in sorts]
        top, error = max(known)
        slack, errors = (self.guess.slack, 2) if self.guess else (0, 0.5)
        pairs = zip(sorts, known, strict=True)
        return [sort for sort, (gain, e) in pairs if top - gain <= slack + errors * (error + e)]

    def shares(self, sorts: Sequence[str]) -> dict[str, float]:
        """How often each of the best is taken."""
        mix = self.guess.mix if self.guess else {}
        weights = {sort: mix.get(sort, 0) + 1e-6 for sort in self.best(sorts)}
        return {sort: weight / sum(weights.values()) for sort, weight in weights.items()}

    def pick(self, sorts: Sequence[str], chance: Stream) -> str:
        if not self.guess:
            return chance.pick(self.best(sorts))
        shares = self.shares(sorts)
        return [*shares][bisect([*accumulate(shares.values())][:-1], chance.fraction())]

    def words(self) -> str:
        def named(sort: str) -> str:
            return sort if sort in (*FIFTHS, PLACE, OTHER) else f"“{sort}”"

        if self.guess:
            shares = self.shares([*self.guess.mix]).items()
            return listed(f"{named(sort)} {share:.0%}" for sort, share in shares if share > 0.005)
        best = self.best([*self.gains]) if self.gains else []
        return listed(map(named, best), "or") if 0 < len(best) < 5 else "any"


class Split(NamedTuple):
    fact: str
    start: float
    below: Any  # each a `Split` or a `Leaf`
    from_on: Any


def leaf_of(node: Leaf | Split, known: Facts) -> Leaf:
    while isinstance(node, Split):
        node = node.from_on if known.get(node.fact, 0) >= node.start else node.below
    return node


@dataclass(frozen=True)
class Habit:
    """What has been learnt about one of a user's questions."""

    tree: Leaf | Split = Leaf({})
    asked: float = 1.0  # times a game, of a seat that is asked at all
    later: Mapping[str, float] = field(default_factory=dict)  # gains that come after the turn
    by_heart: Mapping[str, Leaf] = field(default_factory=dict)  # where the tree is wrong
    suffices: bool = False  # looking ahead does no better
    blind: str | None = None  # why looking ahead would give a secret away; None if not known
    guess: Guess | None = None

    @property
    def decides(self) -> bool:
        """Whether bots go by it in play, without looking ahead."""
        return bool(self.suffices or self.blind or self.guess)

    def leaf(self, question: Question, answered: int = 0) -> Leaf:
        if self.by_heart and (leaf := self.by_heart.get(position(question))):
            return leaf
        leaf = leaf_of(self.tree, facts(question, answered) if isinstance(self.tree, Split) else {})
        return Leaf(leaf.gains, self.guess) if self.guess else leaf

    def lines(self) -> list[str]:
        """The tree in words, to be read from the top until a line fits."""
        cases = [(tests, Leaf(each.gains, self.guess).words()) for tests, each in _cases(self.tree)]
        last = cases[-1][1]
        while cases and cases[-1][1] == last:
            cases.pop()
        lines = [f"{choice} if {listed(tests)}" for tests, choice in cases]
        lines.append(f"otherwise {last}" if lines else last)
        if self.guess:
            lines.append("they draw lots, so that no rival can outguess them")
        if known := len(self.by_heart):
            lines.append(f"they know better in {counted(known, 'position')}, learnt by heart")
        return lines


def _cases(node: Leaf | Split, *tests: str) -> Iterator[tuple[tuple[str, ...], Leaf]]:
    if isinstance(node, Split):
        yield from _cases(node.from_on, *tests, f"{node.fact} is {node.start:g} or more")
        yield from _cases(node.below, *tests)
    else:
        yield tests, node


def by_habit(leaf: Leaf, options: Mapping[str, Sequence[Any]], chance: Stream) -> tuple[str, Any]:
    """The sort of option that has paid, and one of that sort."""
    sort = leaf.pick([*options], chance)
    return sort, chance.pick(options[sort])
