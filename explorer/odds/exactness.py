"""Exact odds answer only when it is certain that no rule of a user's acts where they cannot see.

A game says what each kind of its odds takes for granted, as `Assumption`s. Every rule of the user's
that runs in that stretch of play must then be shown to leave those things alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from inspect import signature
from itertools import pairwise
from types import FunctionType

from explorer.core.book import Rule
from explorer.core.design import Design
from explorer.core.errors import RulesError
from explorer.core.own import Guard
from explorer.core.rules import Rules
from explorer.core.table import Table
from explorer.odds.reading import Reading, steps

# What a rule may use of its table, whatever is assumed. `end` and `rules` depend on that.
_HARMLESS = {
    "board", "choose", "core", "end", "in_play", "name", "params", "roll", "round", "say", "seats",
    "shuffle", "standing", "state", "tally",
}  # fmt: skip


@dataclass(frozen=True)
class Assumption:
    """Nothing but the built-in rules changes `fields` in some stretch of play."""

    harm: str  # completes "your rule can..."
    fields: tuple[str, ...]  # of the state or of events: containers of plain values
    nested: tuple[str, ...] = ()  # further fields, which hold containers in their turn
    modelled: tuple[str, ...] = ()  # rules that the odds work out for themselves, as built in
    # The events and the rules within that stretch, or None if it is the whole game.
    events: tuple[str, ...] | None = None
    rules: tuple[str, ...] = ()
    may_end: bool = False  # whether the odds still hold if the game ends there
    may_act: bool = False  # and if a built-in rule that does more than read is called there
    # Rules that lead to the first of `modelled`. One that is replaced must still lead there.
    route: tuple[str, ...] = ()


def blind_spot(rules: Rules, odds: str) -> str | None:
    """How a user's rule could act where these odds cannot see, if one could."""
    design, key = rules.design, ("blind spot", odds)
    if design.own_rules and key not in rules.memo:
        assumed = design.assumptions[odds]()
        rules.memo[key] = next((why for each in assumed for why in _doubts(design, each)), None)
    return rules.memo.get(key)


def check_exact(rules: Rules, odds: str) -> None:
    if reason := blind_spot(rules, odds):
        advice = "Put changes to combat in the rules 'dice' and 'casualties', or measure"
        raise RulesError(
            f"There are no exact odds under these rules: {reason}. "
            f"{advice if odds == 'battle' else 'Measure'} it with rx.simulate."
        )


def _doubts(design: Design, assumed: Assumption) -> Iterator[str]:
    at_table = [rule for rule in design.own_rules if _first_argument(design, rule) != "params"]
    for rule in design.own_rules:
        if rule.how != "on" and rule.target in assumed.modelled:
            yield f"your rule {rule.name!r} {rule.how}s the rule {rule.target!r}"
        elif rule.how == "replace" and rule.target in assumed.route:
            reading, goal = _read(design, rule, assumed), assumed.modelled[0]
            if not reading.unknown and reading.rules.isdisjoint((goal, *assumed.route)):
                yield f"your rule {rule.name!r} plays without the rule {goal!r}"
            yield from _harms(design, rule, reading, assumed, within=False)

    events, called = set(assumed.events or ()), set(assumed.rules)
    others, changes_own_state = list(at_table), False
    while running := [each for each in others if _runs(each, assumed, events, called)]:
        others.remove(rule := running[0])
        reading = _read(design, rule, assumed)
        yield from _harms(design, rule, reading, assumed, within=True)
        changes_own_state |= reading.changes_containers and "state" in reading.attributes
        if "say" in reading.attributes:
            events.add("house_rule")
        if reading.rules or "in_play" in reading.attributes or rule.how == "wrap":
            called |= {r.target for r in others if _first_argument(design, r) == "view"}
        called |= reading.rules

    for rule in at_table if changes_own_state else ():  # one may have put a field itself there
        reading = _read(design, rule, assumed)
        if "state" in reading.attributes and (_exposes(reading, assumed) or reading.unknown):
            yield f"what your rule {rule.name!r} keeps in table.state lets a rule {assumed.harm}"


def _exposes(reading: Reading, assumed: Assumption) -> bool:
    return bool(reading.loose or reading.attributes.intersection(assumed.nested))


def _runs(rule: Rule, assumed: Assumption, events: set[str], called: set[str]) -> bool:
    return assumed.events is None or rule.target in (events if rule.how == "on" else called)


def _harms(
    design: Design, rule: Rule, reading: Reading, assumed: Assumption, within: bool
) -> Iterator[str]:
    yours, fields = f"your rule {rule.name!r}", {*assumed.fields, *assumed.nested}
    if not isinstance(rule.function, Guard):
        yield f"{yours} came from a file as mere text, so it may {assumed.harm}"
    exposed = _exposes(reading, assumed)
    if reading.written or reading.assigned & fields or (exposed and reading.changes_containers):
        yield f"{yours} can {assumed.harm}"
    if within and not assumed.may_end and "end" in reading.attributes:
        yield f"{yours} can end the game before the outcome is settled"
    for name in sorted(reading.rules) if within else ():
        acts = not assumed.may_act and _first_of(design, name) not in ("view", "params")
        if acts or name in (*assumed.modelled, *assumed.route) or name not in design.built_in:
            yield f"{yours} calls the rule {name!r}, and so can {assumed.harm}"
    closed = _table_attributes() - _HARMLESS - (set() if within else {"ask"})
    fixed = {*closed, *design.sections, "params", "board", "rules"}
    assigned = {name for name in reading.assigned if name in fixed or name.startswith("__")}
    for name in (*reading.unknown, *sorted(reading.attributes & closed | assigned)):
        yield f"{yours} uses {name!r}, which the odds cannot follow, so it may {assumed.harm}"


def _read(design: Design, rule: Rule, assumed: Assumption) -> Reading:
    function = rule.function.function if isinstance(rule.function, Guard) else rule.function
    return Reading(function, assumed.fields, _methods(design))


def _first_argument(design: Design, rule: Rule) -> str:
    return "table" if rule.how == "on" else _first_of(design, rule.target)


def _first_of(design: Design, name: str) -> str:
    """What a rule gets: a "table", a "view" that it may only read, or only "params"."""
    function = design.built_in.get(name)
    first = next(iter(signature(function).parameters), "table") if function else "table"
    return "params" if first == "rule_set" else first


def _methods(design: Design) -> dict[str, list[object]]:
    """The methods of the game's state, by name."""
    found: dict[str, list[object]] = {}
    for kind in (base for section in design.sections.values() for base in section.__mro__):
        for name, member in vars(kind).items():
            if isinstance(member, FunctionType | property) and not name.startswith("__"):
                found.setdefault(name, []).append(member)
    return {name: members for name, members in found.items() if name not in _HARMLESS}


@cache
def _table_attributes() -> frozenset[str]:
    members = [member for kind in Table.__mro__ for member in vars(kind).values()]
    code = [each.__code__ for each in members if isinstance(each, FunctionType)]
    pairs = [pair for each in code for pair in pairwise(steps(each))]
    assigned = {name for (_, of), (op, name) in pairs if (of, op) == ("self", "STORE_ATTR")}
    return frozenset(name for name in {*dir(Table), *assigned} if not name.startswith("_"))
