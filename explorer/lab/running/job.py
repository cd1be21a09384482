"""What a simulation plays: rules, bots and a seed. Game n of a job is always the same game."""

from __future__ import annotations

import inspect
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.core.bots import BLIND, HABIT, LOOKED, Bot
from explorer.core.chance import Stream
from explorer.core.errors import RulesError
from explorer.core.params import Value, whole
from explorer.core.rules import checked_rules
from explorer.core.seating import (
    HUMAN,
    MAX_SEED,
    Player,
    Players,
    checked_players,
    labels,
    seat_players,
)
from explorer.core.table import Table
from explorer.core.words import listed
from explorer.lab.running.measuring import measure
from explorer.lab.running.recording import Kinds, checked_record
from explorer.lab.running.records import GAME_COLUMNS, Record
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

MOST_GAMES = 10**8
_WAYS = {
    LOOKED: "by look-ahead",
    HABIT: "by habits that they learnt",
    BLIND: "without look-ahead where that would give a secret away",
}

Measure = Callable[[Table], Any]
Metrics = Mapping[str, Measure] | Iterable[Measure] | Measure | None


@dataclass(frozen=True, eq=False)
class Job:
    rules: RuleSet
    players: tuple[Player, ...]
    seed: int
    rotate: bool = False
    metrics: Mapping[str, Measure] = field(default_factory=dict)
    record: tuple[str, ...] = ()
    brief: bool = False  # its records lack the rounds and the battles
    ways: set[str] = field(default_factory=set, init=False)  # of its bots, in the games so far

    def lineup(self, number: int) -> tuple[Player, ...]:
        """The players of one game. With rotation, each game moves everyone on by a seat."""
        shift = number % len(self.players) if self.rotate else 0
        return self.players[-shift:] + self.players[:-shift]

    def play(self, number: int) -> Record:
        seating = seat_players(self.rules, self.lineup(number), self.seed, number)
        return measure(Table(self.rules, seating), self.metrics, self.record, self.brief)

    def game(self, number: int) -> Game:
        """The same game as `play` gives, with a timeline."""
        return Game(self.rules, self.lineup(number), self.seed, number=number)

    def at(self, values: Mapping[str, Value]) -> Job:
        """The same job with some parameters changed."""
        return replace(self, rules=self.rules.tweak(None, **values))

    def fresh_seed(self, purpose: str) -> int:
        """Another seed, which follows from this one and shares no game with it."""
        return Stream(self.seed, 0, purpose).below(10**9)

    @property
    def meanings(self) -> dict[str, str]:
        """What each of the user's metrics means."""
        return {name: _meaning_of(metric) for name, metric in self.metrics.items()}

    @property
    def seated(self) -> str:
        """Who plays, in words: '4 balanced bots'."""
        names = labels(self.players)
        kinds = listed(f"{names.count(each)} {each}" for each in dict.fromkeys(names))
        return f"{kinds} bot{'s' * (len(names) > 1)}{', seats rotated' if self.rotate else ''}"

    @property
    def bots(self) -> str:
        """Who plays, and how they have met questions for which they have no method."""
        ways = listed(words for way, words in _WAYS.items() if way in self.ways)
        return f"{self.seated} (choosing {ways})" if ways else self.seated

    @property
    def own_code(self) -> list[Any]:
        """The user's functions and bot classes that take part."""
        return [*own_code(self.rules, self.players), *self.metrics.values()]

    @property
    def built_in(self) -> bool:
        """Whether the package's code alone decides the results."""
        mine = self.rules.design
        written = mine.stock and mine.stock()
        if self.own_code or not written:
            return False
        return mine.rules == written.rules and mine.bots == written.bots

    @property
    def quick_to_repeat(self) -> bool:
        """Whether its games are quick, and sure to go the same way again."""
        rules = self.rules
        files = [name for name in rules.changes if rules.design.params[name].accept]
        if files or rules.design.slowness > 1 or not self.built_in:
            return False
        bots = seat_players(rules, self.players, self.seed, 0).bots(rules)
        return not any(bot.looks_ahead(rules) for bot in bots)


def own_code(rules: RuleSet, players: Iterable[Player]) -> list[Any]:
    guards = [rule.function for rule in rules.design.own_rules]
    bots = [type(player) for player in players if isinstance(player, Bot)]
    return [*(getattr(guard, "function", guard) for guard in guards), *bots]


def new_job(
    rules: RuleSet,
    players: Players,
    seed: int | None,
    rotate: bool = False,
    metrics: Metrics = None,
    record: Kinds = None,
) -> Job:
    """A job from a user's arguments, checked."""
    rules = checked_rules(rules)
    rules.design.check_playable()
    bots = checked_players(rules, players)
    if HUMAN in bots:
        raise RulesError("A simulation is played by bots alone. Put a bot in place of 'human'.")
    kinds = checked_record(rules.design, record)
    return Job(rules, bots, checked_seed(seed), bool(rotate), _checked_metrics(metrics), kinds)


def checked_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else whole("seed", seed, 0, MAX_SEED)


def checked_games(count: int, fewest: int = 1) -> int:
    return whole("games", count, fewest, MOST_GAMES)


def _meaning_of(metric: Measure) -> str:
    """The first paragraph of a user's docstring."""
    text = (inspect.getdoc(metric) or "") if inspect.isfunction(metric) else ""
    return " ".join(text.split("\n\n")[0].split()) or "A metric of your own."


def _checked_metrics(metrics: Metrics) -> dict[str, Measure]:
    if metrics is None:
        return {}
    if isinstance(metrics, Mapping):
        named = list(metrics.items())
    else:
        many = isinstance(metrics, Iterable) and not isinstance(metrics, str)
        given: Any = metrics if many else [metrics]
        named = [(getattr(each, "__name__", ""), each) for each in given]
    checked: dict[str, Measure] = {}
    for name, function in named:
        if not (callable(function) and isinstance(name, str) and name.isidentifier()):
            raise RulesError(
                "metrics takes named functions of the finished game, such as "
                f"metrics={{'long_game': lambda table: table.round > 20}}, not {metrics!r}."
            )
        if name in checked or name in GAME_COLUMNS:
            raise RulesError(f"The name {name!r} is taken. Choose another for your metric.")
        checked[name] = function
    return checked
