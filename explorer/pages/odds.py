"""An odds explorer: the exact odds for every mix of some chosen values, worked out in advance."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import islice, product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from explorer.core.errors import RulesError, unknown
from explorer.core.files import PathLike
from explorer.core.params import Param, Value
from explorer.core.rules import checked_rules
from explorer.core.words import humanised, listed, shown
from explorer.odds.battles import battle, checked_fight, has_battles
from explorer.odds.charts import conquest_spec, roll_spec
from explorer.odds.combat.fight import MOST_ASKED
from explorer.pages.page import house_rules, write_page
from explorer.record.ruleset import RuleSet

Vary = Mapping[str, Iterable[Any]] | Sequence[str] | str | None
Case = dict[str, Any]

_USUAL = ("attack_dice", "defense_dice", "ties", "combat")
_MOST_ARMIES = 100  # on the page's sliders
MOST_CASES = 1_000
_TABLE_SIZE = 10


class Dial(NamedTuple):
    """One control of the page."""

    param: Param
    values: list[Value]
    start: Value


def export_odds(rules: RuleSet, path: PathLike, vary: Vary = None) -> Path:
    """Write a page on which to move some rules and see the exact odds.

    `vary` maps each parameter to its values, or only names them, for a few values round the
    current one. What aids a side, such as `attack_ships`, can be varied too. The page is about
    battles, unless the game has only the Monopoly board, or that board's `dice` or `jail` vary.
    """
    design = checked_rules(rules).design
    vary = [vary] if isinstance(vary, str) else vary
    if not isinstance(vary, Mapping | Sequence | None):
        raise RulesError(f"vary must be like {{'defense_dice': [1, 2, 3]}}, not {vary!r}.")
    topic = _topic(rules, vary or ())
    dials = _dials(rules, topic.usual if vary is None else vary, topic)
    cases = []
    for values in product(*(dial.values for dial in dials)):
        chosen = {dial.param.name: value for dial, value in zip(dials, values, strict=True)}
        options = {name: chosen.pop(name) for name in topic.options if name in chosen}
        try:
            cases.append(topic.case(rules.tweak(None, **chosen), options))
        except RulesError as error:
            cases.append({"error": str(error)})
    if all("error" in case for case in cases):
        raise RulesError(cases[0]["error"])
    idle = _idle(dials, cases)
    if idle and vary is None:  # a house rule can leave one of the usual dials with nothing to do
        return export_odds(rules, path, [name for name in topic.usual if name not in idle])
    if idle:
        raise RulesError(
            f"Moving {listed(idle)} would change nothing on this page of exact odds. Leave it out, "
            "or use rx.sweep to see what it does to whole games."
        )
    title = f"{design.title}: {topic.title}"
    data = {"cases": cases, "dials": [_described(dial) for dial in dials], **topic.shared()}
    body = (
        f"<header><h1>{escape(title)}</h1><p>{escape(house_rules(rules))}</p></header>"
        '<form id="dials"></form><p id="headline" role="status"></p><div id="charts"></div>'
    )
    return write_page(path, "odds", title, body, data)


class Topic:
    """What a page is about. A game hands over its own kind, made with the rule set."""

    title: str
    usual: Sequence[str]  # what varies unless the user says
    own: Sequence[str] = ()  # what calls for this topic, in a game that also has battles
    options: Mapping[str, Param]  # what can vary besides the game's parameters
    most_cases = MOST_CASES

    def values(self, param: Param, now: Any) -> list[Value]:
        return around(param, now)

    def case(self, rules: RuleSet, options: dict[str, Any]) -> Case:
        raise NotImplementedError

    def shared(self) -> dict[str, Any]:
        return {}


class _Battles(Topic):
    """The page gets each roll's exact chances, and chains them into a battle of any size."""

    title = "the odds of a battle"

    def __init__(self, rules: RuleSet) -> None:
        self._template = battle(rules, 1, 1)._spec()
        self._rolls: dict[tuple[Any, ...], int] = {}
        self.options = rules.design.support
        self.usual = [name for name in _USUAL if name in rules.params]
        asked = prod(min(size, _MOST_ARMIES) for size in checked_fight(rules, {}).plateau)
        self.most_cases = min(MOST_CASES, MOST_ASKED // asked)

    def case(self, rules: RuleSet, options: dict[str, Any]) -> Case:
        fight = checked_fight(rules, options)
        rollers, throws = fight.survey(_MOST_ARMIES, _MOST_ARMIES)
        # With more armies than these, no loss is cut short.
        enough = [[max(side) + 1 for side in zip(*each.exact, strict=True)] for each in rollers]
        rows, columns = (max(side) for side in zip(*enough, strict=True))
        known: dict[tuple[int, ...], int] = {}

        def number(a: int, d: int) -> int:
            throw = throws[min(a, len(throws)) - 1][min(d, len(throws[0])) - 1]
            key = throw, min(a, enough[throw][0]), min(d, enough[throw][1])
            if key not in known:
                roll = tuple(fight.losses(a, d).items())
                known[key] = self._rolls.setdefault(roll, len(self._rolls))
            return known[key]

        down = range(1, min(max(rows, len(throws)), _MOST_ARMIES) + 1)
        across = range(1, min(max(columns, len(throws[0])), _MOST_ARMIES) + 1)
        table = fight.chain(_TABLE_SIZE, _TABLE_SIZE).conquests()[1:, 1:]
        return {
            "rolls": _trimmed([_trimmed([number(a, d) for d in across]) for a in down]),
            "figure": conquest_spec(table.tolist()),
        }

    def shared(self) -> dict[str, Any]:
        rolls = [
            {"moves": [(*losses, float(p)) for losses, p in roll], "figure": roll_spec(dict(roll))}
            for roll in self._rolls
        ]
        return {"rolls": rolls, "endings": self._template, "most": _MOST_ARMIES}


def _trimmed(items: list[Any]) -> list[Any]:
    """Without repeats of the last, which the page takes to go on for ever."""
    while len(items) > 1 and items[-1] == items[-2]:
        items.pop()
    return items


def _topic(rules: RuleSet, vary: Iterable[str]) -> Topic:
    if "export_odds" in rules.design.odds:
        kind: Any = rules.design.odds["export_odds"]()
        if not has_battles(rules) or any(name in kind.own for name in vary):
            topic: Topic = kind(rules)
            return topic
    return _Battles(rules)


def _dials(rules: RuleSet, vary: Iterable[str], topic: Topic) -> list[Dial]:
    options = topic.options
    declared, dials = {**rules.design.params, **options}, {}
    for name in vary:
        if not isinstance(name, str) or name not in declared:
            raise unknown("parameter", name, declared)
        param = declared[name]
        now = param.default if name in options else rules.params[name]
        values = (
            _checked(param, vary[name]) if isinstance(vary, Mapping) else topic.values(param, now)
        )
        dials[name] = Dial(param, values, now if now in values else values[0])
    if (count := prod(len(dial.values) for dial in dials.values())) > topic.most_cases:
        raise RulesError(
            f"These values make {count:,} mixes, and a page holds {topic.most_cases:,} at most. "
            "Vary fewer parameters, or give each fewer values."
        )
    return list(dials.values())


def _checked(param: Param, values: object) -> list[Value]:
    given = values if isinstance(values, Iterable) and not isinstance(values, str) else ()
    if not (checked := list(dict.fromkeys(map(param.check, islice(given, MOST_CASES + 1))))):
        raise RulesError(f"Give {param.name} a list of values, not {values!r}.")
    return checked


def around(param: Param, now: Any) -> list[Value]:
    """All of a parameter's choices, or up to four numbers round the current one."""
    if isinstance(now, bool) or param.choices:
        return list(param.choices or (False, True))
    if isinstance(now, str) or param.low is None or param.high is None:
        raise RulesError(
            f"Say which values {param.name} should take: vary={{{param.name!r}: [...]}}."
        )
    step = param.step or (1 if isinstance(now, int) else (param.high - param.low) / 10)
    near = [round(now + step * away, 10) for away in (0, -1, 1, -2, 2, 3, -3)]
    return sorted([each for each in near if param.low <= each <= param.high][:4])


def _idle(dials: Sequence[Dial], cases: Sequence[Case]) -> list[str]:
    """The dials that leave every case as it is at their first value."""
    idle, stride = [], len(cases)
    for dial in dials:
        size = len(dial.values)
        stride //= size
        first = (cases[at - at // stride % size * stride] for at in range(len(cases)))
        if size > 1 and all(one == other for one, other in zip(cases, first, strict=True)):
            idle.append(dial.param.name)
    return idle


def _described(dial: Dial) -> dict[str, Any]:
    words = bool(dial.param.choices) and isinstance(dial.start, str)
    return {
        "title": dial.param.title,
        "help": dial.param.help,
        "labels": [humanised(shown(each)) if words else shown(each) for each in dial.values],
        "start": dial.values.index(dial.start),
    }
