"""Exact odds that only one game has. The game hands over the function that works them out."""

from collections.abc import Sequence
from typing import Any

from explorer.core.errors import RulesError
from explorer.core.rules import Rules, checked_rules

_LACKING = {
    **dict.fromkeys(("landing", "transition"), "Monopoly board. Try rx.rules('monopoly')"),
    **dict.fromkeys(("duel", "matchups"), "creatures. Try rx.rules('subnautica')"),
    "treachery": "treachery. Try rx.rules('westeros')",
}


def landing(rules: Rules, dice: str | None = None, jail: str = "pay") -> Any:
    """The share of all rolls that end on each square of the Monopoly board, by its number.

    `dice` are the rule set's own unless given, as "2d6" or "1d20". With `jail="pay"` a player
    leaves jail at once; with `"stay"` they roll for doubles for as long as they may. Cards are
    drawn independently, and square 10 is Jail and Just Visiting together.
    """
    return handed_over(rules, "landing")(rules, dice, jail)


def duel(rules: Rules, attackers: Any, defenders: Any) -> Any:
    """Pit two stacks of creatures against each other: `duel(rules, {"biter": 8}, "reaper")`.

    A side is a species, counts by species, or a list of species and (species, wounds). Stack
    limits do not apply. Between exchanges, both sides get a turn's healing.
    """
    return handed_over(rules, "duel")(rules, attackers, defenders)


def matchups(rules: Rules, size: int = 1) -> Any:
    """Each duel's `margin`, with the attacking species down and the defending species across.

    Each side has `size` creatures, or as many as its stack limit allows.
    """
    return handed_over(rules, "matchups")(rules, size)


def treachery(
    rules: Rules,
    troops: int,
    knights: int = 0,
    *,
    gold: int | None = None,
    bribes: Sequence[int] | None = None,
) -> Any:
    """The chance of winning over a garrison, with the best use of `gold` or with these `bribes`.

    With neither, gold is no object.
    """
    return handed_over(rules, "treachery")(rules, troops, knights=knights, gold=gold, bribes=bribes)


def handed_over(rules: Rules, name: str) -> Any:
    design = checked_rules(rules).design
    if name not in design.odds:
        raise RulesError(f"{design.title} has no {_LACKING[name]}.")
    return design.odds[name]()
