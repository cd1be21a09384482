"""Rule sets and players as they stand in files. Users' code is kept as text, and never run."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from pydantic import BaseModel, ConfigDict, JsonValue

from explorer.engine.book import How, Rule
from explorer.engine.bots import Bot, BotChoice
from explorer.engine.errors import RulesError
from explorer.engine.own import HOUSE_RULES, Inert
from explorer.engine.params import Value
from explorer.engine.plain import decode, encode
from explorer.engine.questions import Question
from explorer.engine.ruleset import RuleSet
from explorer.engine.seating import Player, checked_player, label
from explorer.engine.view import View

Lookup = Callable[[str], RuleSet]  # a built-in rule set by name


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")


class StoredRule(Stored):
    how: How
    target: str
    name: str
    text: str
    source: str


class StoredParam(Stored):
    name: str
    default: Value
    low: float | None = None
    high: float | None = None
    choices: list[Value] = []
    help: str = ""
    setup: bool = False


class StoredRules(Stored):
    """Every value is stored, so that a later change of a default alters no saved game."""

    base: str
    params: dict[str, Value]
    own_params: list[StoredParam] = []
    own_state: dict[str, JsonValue] = {}
    own_rules: list[StoredRule] = []
    map: dict[str, Any] | None = None

    @classmethod
    def of(cls, rules: RuleSet) -> StoredRules:
        design = rules.design
        return cls(
            base=rules.name,
            params=dict(rules.params),
            own_params=[
                StoredParam.model_validate(param, from_attributes=True)
                for param in design.params.values()
                if param.own
            ],
            own_state={name: encode(value) for name, value in design.own_state.items()},
            own_rules=[
                StoredRule.model_validate(rule, from_attributes=True)
                for rule in design.rules
                if rule.own
            ],
            map=design.board.to_data() if design.own_map else None,
        )

    def rule_set(self, lookup: Lookup, given: RuleSet | None = None) -> RuleSet:
        """The stored rules. A user's own come to life only if `given` has them under that name."""
        rules = lookup(self.base)
        if self.map is not None:
            rules = rules.with_map(self.map)
        for param in self.own_params:
            rules = rules.with_param(**param.model_dump())
        for name, initial in self.own_state.items():
            rules = rules.with_state(name, decode(initial))
        offered = [rule for rule in given.design.rules if rule.own] if given else []
        own = [_revived(stored, offered) for stored in self.own_rules]
        return RuleSet(rules.design.extend(chapters=[own]), self.params)


def _revived(stored: StoredRule, offered: list[Rule]) -> Rule:
    for rule in offered:
        if (rule.how, rule.target, rule.name) == (stored.how, stored.target, stored.name):
            offered.remove(rule)
            return rule
    function = Inert(stored.name)
    return Rule(**stored.model_dump(), function=function, chapter=HOUSE_RULES)


class AbsentBot(Bot):
    """Holds the seat of a user's own bot, whose code no file can bring back."""

    def __init__(self, name: str) -> None:
        self.name = name

    def answer(self, view: View, question: Question) -> NoReturn:
        raise RulesError(
            f"Seat {self.seat} was played by your own bot {self.name}, and files hold no code. "
            f"Give it again with game.hand_over({self.seat}, {self.name}())."
        )


class StoredPlayer(Stored):
    name: str
    settings: dict[str, Value] = {}
    own: bool = False

    @classmethod
    def of(cls, player: Player) -> StoredPlayer:
        if isinstance(player, BotChoice):
            return cls(name=player.name, settings=dict(player.settings))
        return cls(name=label(player), own=isinstance(player, Bot))

    def player(self, rules: RuleSet) -> Player:
        if self.own:
            return AbsentBot(self.name)
        choice = BotChoice(self.name, tuple(self.settings.items()))
        return checked_player(rules, choice if self.settings else self.name)


def check_all_given(stored: RuleSet, given: RuleSet) -> None:
    """Refuse rules given on opening a file, if they are not the ones that it was made with."""
    if given.name != stored.name:
        raise RulesError(f"It is a game of {stored.name}, but the rules given are {given.name}.")
    missing = [rule.name for rule in stored.design.rules if isinstance(rule.function, Inert)]
    if missing:
        raise RulesError(f"The rules given lack its own rule {missing[0]!r}. Add that to them.")
