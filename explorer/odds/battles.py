"""Exact odds of one roll, of a battle, and of all battles up to a size.

Attackers are the armies that can fight, without the one left behind. Keywords name what aids a
side in that rule set, such as `attack_ships=1`.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import fsum
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError, suggest
from explorer.core.params import checked, whole
from explorer.core.rules import Rules, checked_rules
from explorer.draw.spec import Spec, as_figure
from explorer.odds.charts import chance_of, endings_spec
from explorer.odds.combat.fight import MOST_ARMIES, Fight, fight
from explorer.odds.exactness import check_exact

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Battle:
    """How a battle can end."""

    attackers: int
    defenders: int
    stop_at: int
    until_defenders: int
    _endings: tuple[tuple[int, int, float], ...]  # each side's armies left, and the chance

    @property
    def win(self) -> float:
        """The chance that the attacker conquers, or leaves `until_defenders` or fewer."""
        return min(fsum(p for _, left, p in self._endings if left <= self.until_defenders), 1.0)

    @property
    def attacker_losses(self) -> float:
        """How many armies the attacker expects to lose."""
        return self.attackers - fsum(left * p for left, _, p in self._endings)

    @property
    def defender_losses(self) -> float:
        return self.defenders - fsum(left * p for _, left, p in self._endings)

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        """A row for each ending, from the attacker's worst to their best."""
        import pandas as pd

        columns = ["attackers_left", "defenders_left", "probability"]
        return pd.DataFrame(self._endings, columns=columns)

    def figure(self) -> Any:
        return as_figure(self._spec())

    def _spec(self) -> Spec:
        wins: defaultdict[int, float] = defaultdict(float)
        defeats: defaultdict[int, float] = defaultdict(float)
        for attackers, defenders, chance in self._endings:
            if defenders <= self.until_defenders:
                wins[attackers] += chance
            else:
                defeats[defenders] += chance
        won = f"Down to {self.until_defenders} or fewer" * bool(self.until_defenders)
        names = (
            "Attacker breaks off" if self.stop_at else "Defender holds",
            won or "Attacker conquers",
        )
        return endings_spec(f"How {self.attackers} v {self.defenders} ends", names, defeats, wins)

    def _win_in_words(self) -> str:
        won = [p for _, left, p in self._endings if left <= self.until_defenders]
        return chance_of(won, [p for _, left, p in self._endings if left > self.until_defenders])

    def _question(self) -> str:
        """The battle, and what it is to win it."""
        plan = f", breaking off at {self.stop_at} or fewer" * bool(self.stop_at)
        aim = f"leaves {self.until_defenders} or fewer" if self.until_defenders else "wins"
        return f"{self.attackers} v {self.defenders}{plan}: the attacker {aim}"

    def __repr__(self) -> str:
        return (
            f"{self._question()} {self._win_in_words()} of the time. Expected losses: "
            f"attacker {self.attacker_losses:.2f}, defender {self.defender_losses:.2f}."
        )


def roll(
    rules: Rules, attackers: int, defenders: int, **support: Any
) -> dict[tuple[int, int], Fraction]:
    """The chance of each (attacker's losses, defender's losses) in one roll."""
    return checked_fight(rules, support).losses(*checked_armies(attackers, defenders, 10**9))


def battle(
    rules: Rules,
    attackers: int,
    defenders: int,
    *,
    stop_at: int = 0,
    until_defenders: int = 0,
    **support: Any,
) -> Battle:
    """The endings of a battle that runs until one side is gone.

    The attacker breaks off sooner with `stop_at` attackers or fewer, or once `until_defenders`
    defenders or fewer are left, which then counts as the win.
    """
    attackers, defenders = checked_armies(attackers, defenders)
    combat = checked_fight(rules, support)
    stop_at = whole("The attackers to break off at (stop_at)", stop_at, 0, attackers - 1)
    until = whole("The defenders to leave (until_defenders)", until_defenders, 0, defenders - 1)
    if (stop_at or until) and not may_break_off(rules):
        raise RulesError(
            "Under these rules there is no retreat, so a battle cannot be broken off. "
            "Pass rules.tweak(retreat=True)."
        )
    grid = combat.chain(attackers, defenders).endings(stop_at=stop_at, until_defenders=until)
    ends = {(int(a), int(d)) for a, d in zip(*grid.nonzero(), strict=True)}
    if not (stop_at or until):  # a row for each count of survivors, even one that cannot happen
        ends |= {(a + 1, 0) for a in range(attackers)} | {(0, d + 1) for d in range(defenders)}
    worst_first = sorted(ends, key=lambda end: (end[1] <= until, end[0] - end[1], end))
    endings = tuple((a, d, float(grid[a, d])) for a, d in worst_first)
    return Battle(attackers, defenders, stop_at, until, endings)


def conquest_table(
    rules: Rules, attackers: int = 10, defenders: int = 10, **support: Any
) -> pd.DataFrame:
    """The chance of conquest, with 1 to `attackers` down and 1 to `defenders` across."""
    import pandas as pd

    attackers, defenders = checked_armies(attackers, defenders)
    grid = checked_fight(rules, support).chain(attackers, defenders).conquests()
    return pd.DataFrame(
        grid[1:, 1:],
        index=pd.RangeIndex(1, attackers + 1, name="attackers"),
        columns=pd.RangeIndex(1, defenders + 1, name="defenders"),
    )


def has_battles(rules: Rules) -> bool:
    return "battle" in rules.design.assumptions


def may_break_off(rules: Rules) -> bool:
    return bool(rules.params.get("retreat", True))


def checked_armies(attackers: int, defenders: int, most: int = MOST_ARMIES) -> tuple[int, int]:
    return whole("attackers", attackers, 1, most), whole("defenders", defenders, 1, most)


def checked_fight(rules: Rules, support: dict[str, Any], odds: str = "battle") -> Fight:
    design = checked_rules(rules).design
    if not has_battles(rules):
        raise RulesError(f"{design.title} has no battles with dice. Try rx.rules('risk').")
    check_exact(rules, odds)
    for name in support:
        if name in rules.params and name not in design.support:
            raise RulesError(f"{name} is a rule. Pass rules.tweak({name}={support[name]!r}).")
        if name not in design.support:
            if support[name] in (0, False):
                continue  # none of something that the game lacks is no contradiction
            hint = suggest(name, design.support) if design.support else "Nothing aids either side."
            raise RulesError(f"Battles in {design.title} have no {name!r}. {hint}")
    values = checked(design.support, {n: v for n, v in support.items() if n in design.support})
    return fight(rules, {name: value for name, value in values.items() if value})
