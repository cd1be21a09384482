"""Rule sets and players as they stand in files. Users' code is kept as text, and never run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Literal, NoReturn

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from explorer.core.book import Rule
from explorer.core.bots import Bot, BotChoice
from explorer.core.contrast import counterparts, difference, known_to_differ
from explorer.core.design import Design, OwnGame
from explorer.core.errors import FileError, RulesError, warn_user
from explorer.core.fingerprints import MOST_USES, Fingerprint
from explorer.core.own import HOUSE_RULES, MOST_OWN, Inert, OwnParam, fingerprint_of, own_param
from explorer.core.own_state import OwnField
from explorer.core.params import Param, Value
from explorer.core.plain import decode, encode
from explorer.core.questions import Question
from explorer.core.rules import MOST_IN_A_NOTE, MOST_IN_A_TITLE, Label, R, Rules
from explorer.core.seating import Player, checked_player, labels
from explorer.core.view import View
from explorer.record.listing import check_field_name, check_param_name, check_target

_FEW = Field(max_length=MOST_OWN)


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")


class StoredRule(Stored):
    how: Literal["replace", "wrap", "on"]
    target: str
    name: str
    text: str
    source: str
    fingerprint: Annotated[str, Field(pattern=r"^(\S+ \S+ \S+ \S+)?$")] = ""
    uses: Annotated[dict[str, str], Field(max_length=MOST_USES)] = {}

    @classmethod
    def of(cls, rule: Rule) -> StoredRule:
        stored = cls.model_validate(rule, from_attributes=True)
        if found := fingerprint_of(rule):
            stored.fingerprint, stored.uses = found.digest, dict(found.uses)
        return stored

    def inert(self) -> Rule:
        found = None
        if self.fingerprint:
            values, written, compiled, python = self.fingerprint.split(" ")
            found = Fingerprint(values, written, compiled, python, self.uses)
        fields = self.model_dump(exclude={"fingerprint", "uses"})
        return Rule(**fields, function=Inert(self.name, found), chapter=HOUSE_RULES)


class StoredParam(Stored):
    name: str
    default: Value
    low: int | float | None = None
    high: int | float | None = None
    help: str = ""
    choices: list[Value] = []
    label: str = ""
    setup: bool = False

    @classmethod
    def of(cls, params: Iterable[Param]) -> list[StoredParam]:
        return [
            cls(
                name=p.name, default=p.default, low=p.given_low, high=p.given_high, help=p.help,
                choices=list(p.choices), label=p.label, setup=p.setup,
            )
            for p in params
            if isinstance(p, OwnParam)
        ]  # fmt: skip

    def param(self, design: Design) -> Param:
        check_param_name(self.name, design)
        return own_param(**self.model_dump())


class StoredOwnGame(Stored):
    title: Annotated[str, Field(min_length=1, max_length=200)]
    about: str = ""
    fewest: Annotated[int, Field(ge=1, le=6)]
    most: Annotated[int, Field(ge=1, le=6)]


class StoredRules(Stored):
    """Every value is stored, so that a later change of a default alters no saved game."""

    base: str
    params: dict[str, Value]
    own_params: Annotated[list[StoredParam], _FEW] = []
    own_support: Annotated[list[StoredParam], _FEW] = []
    own_state: Annotated[dict[str, JsonValue], _FEW] = {}
    per_seat: Annotated[list[str], _FEW] = []  # the fields of `own_state` that are
    secret: Annotated[list[str], _FEW] = []
    own_rules: Annotated[list[StoredRule], _FEW] = []
    map: dict[str, Any] | None = None
    own_game: StoredOwnGame | None = None
    title: Annotated[str, Field(max_length=MOST_IN_A_TITLE)] = ""
    note: Annotated[str, Field(max_length=MOST_IN_A_NOTE)] = ""

    @property
    def label(self) -> Label:
        return Label(" ".join(self.title.split()), self.note)

    @classmethod
    def of(cls, rules: Rules) -> StoredRules:
        design, fields = rules.design, rules.design.own_state.items()
        own: dict[str, Any] = {
            "own_params": StoredParam.of(design.params.values()),
            "own_support": StoredParam.of(design.support.values()),
            "own_state": {name: encode(field.initial) for name, field in fields},
            "per_seat": [name for name, field in fields if field.per_seat],
            "secret": [name for name, field in fields if field.secret],
            "own_rules": [StoredRule.of(rule) for rule in design.own_rules],
        }
        if max(map(len, own.values())) > MOST_OWN:
            raise FileError(f"A file holds at most {MOST_OWN} own rules, parameters or fields.")
        board = design.map_data()
        game = design.own_game and StoredOwnGame.model_validate(
            design.own_game, from_attributes=True
        )
        own |= {"title": rules.label.title, "note": rules.note}
        return cls(base=rules.name, params=dict(rules.params), map=board, own_game=game, **own)

    def rule_set(self, lookup: Callable[[Any], R], given: Rules | None, seats: int) -> R:
        """The stored rules. A user's own come to life only if `given` has them under that name."""
        base = self.foundation(lookup, given)
        design = self.design(base.design, given)
        return type(base)(design, self.as_played(design, seats), self.label)

    def as_played(self, design: Design, seats: int) -> dict[str, Value]:
        """The stored values, and what was played where a parameter has been added since."""
        added = (param for name, param in design.params.items() if name not in self.params)
        return self.params | {p.name: p.formerly(self.params, seats) for p in added if p.formerly}

    def foundation(self, lookup: Callable[[Any], R], given: Rules | None) -> R:
        """The game as it was written, on the stored map. One that is not built in is `given`."""
        rules: Any
        if given and given.name == self.base and not given.design.stock:
            rules = type(given)(given.design.written or given.design)
        elif game := self.own_game:
            rules = lookup(
                OwnGame(self.base, game.title, game.about, game.fewest, max(game.fewest, game.most))
            )
        else:
            rules = lookup(self.base)
        return rules if self.map is None else rules.with_map(self.map)  # type: ignore[no-any-return]

    def design(self, foundation: Design, given: Rules | None) -> Design:
        if not (self.own_params or self.own_support or self.own_state or self.own_rules):
            return foundation
        fields = {
            name: OwnField(decode(initial), name in self.per_seat, name in self.secret)
            for name, initial in self.own_state.items()
        }
        for name, field in fields.items():
            check_field_name(name, field, foundation)
        for rule in self.own_rules:
            check_target(foundation, rule.how, rule.target)
        return foundation.extend(
            params=[each.param(foundation) for each in self.own_params],
            support=[each.param(foundation) for each in self.own_support],
            chapters=[_revived([each.inert() for each in self.own_rules], given)],
            own_state=fields,
        )


def _revived(stored: list[Rule], given: Rules | None) -> list[Rule]:
    found = counterparts(stored, given.design.own_rules if given else ())
    for old, new in zip(stored, found, strict=True):
        if new and known_to_differ(old, new):
            warn_user(
                f"Your rule {old.name!r} is not the one that was saved: {difference(old, new)}. "
                "Play will follow the one that you gave."
            )
    return [new or old for old, new in zip(stored, found, strict=True)]


class AbsentBot(Bot):
    """Holds the seat of a user's own bot, whose code no file can bring back."""

    def __init__(self, name: str) -> None:
        self.name = name

    def answer(self, view: View, question: Question) -> NoReturn:
        call = self.name if self.name.endswith(")") else f"{self.name}()"
        raise RulesError(
            f"Seat {self.seat} was played by your own bot {self.name}, and files hold no code. "
            f"Give it again with game.hand_over({self.seat}, {call})."
        )


class StoredPlayer(Stored):
    name: str
    settings: dict[str, Value] = {}
    own: bool = False

    @classmethod
    def all(cls, players: Sequence[Player]) -> list[StoredPlayer]:
        return [
            cls(name=player.name, settings=dict(player.settings))
            if isinstance(player, BotChoice)
            else cls(name=name, own=isinstance(player, Bot))
            for player, name in zip(players, labels(players), strict=True)
        ]

    def player(self, rules: Rules) -> Player:
        if self.own:
            return AbsentBot(self.name)
        choice = BotChoice(self.name, tuple(self.settings.items()))
        return checked_player(rules, choice if self.settings else self.name)


def check_all_given(stored: Rules, given: Rules) -> None:
    """Refuse rules given on opening a file, if they are not the ones that it was made with."""

    def name(rules: Rules) -> str:
        return rules.design.title if rules.design.own_game else rules.name

    if given.name != stored.name:
        raise RulesError(f"It is based on {name(stored)}, but the rules given are {name(given)}.")
    missing = [rule.name for rule in stored.design.rules if isinstance(rule.function, Inert)]
    if missing:
        raise RulesError(f"The rules given lack its own rule {missing[0]!r}. Add that to them.")
