"""Exact odds of one roll, of a battle, and of all battles up to a size.

Attackers are the armies that can fight, without the one left behind. Keywords name what aids a
side in that rule set, such as `attack_ships=1`.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import fsum
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError, suggest
from explorer.core.params import checked, whole
from explorer.core.rules import Rules, checked_rules
from explorer.core.words import percent
from explorer.draw.spec import Spec, as_figure
from explorer.odds.combat.exactness import check_exact
from explorer.odds.combat.fight import MOST_ARMIES, Fight, fight

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Battle:
    """How a battle to the death can end."""

    attackers: int
    defenders: int
    _wins: tuple[float, ...]  # the chance of 1, 2, ... attackers left
    _defeats: tuple[float, ...]  # the chance of 1, 2, ... defenders left

    @property
    def win(self) -> float:
        """The chance that the attacker conquers."""
        return min(fsum(self._wins), 1.0)

    @property
    def attacker_losses(self) -> float:
        """How many armies the attacker expects to lose."""
        return self.attackers - fsum(left * p for left, p in enumerate(self._wins, start=1))

    @property
    def defender_losses(self) -> float:
        return self.defenders - fsum(left * p for left, p in enumerate(self._defeats, start=1))

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        """A row for each ending, from the attacker's worst to their best."""
        import pandas as pd

        defeats = [(0, left, p) for left, p in enumerate(self._defeats, start=1)]
        wins = [(left, 0, p) for left, p in enumerate(self._wins, start=1)]
        columns = ["attackers_left", "defenders_left", "probability"]
        return pd.DataFrame([*reversed(defeats), *wins], columns=columns)

    def figure(self, **options: Any) -> Any:
        return as_figure(self._spec(**options))

    def _spec(self, **options: Any) -> Spec:
        from explorer.odds.charts import battle_spec

        return battle_spec(self, **options)

    def __repr__(self) -> str:
        return (
            f"{self.attackers} v {self.defenders}: the attacker wins {percent(self.win)} of the "
            f"time. Expected losses: attacker {self.attacker_losses:.2f}, "
            f"defender {self.defender_losses:.2f}."
        )


def roll(
    rules: Rules, attackers: int, defenders: int, **support: Any
) -> dict[tuple[int, int], Fraction]:
    """The chance of each (attacker's losses, defender's losses) in one roll."""
    return checked_fight(rules, support).losses(*checked_armies(attackers, defenders, 10**9))


def battle(rules: Rules, attackers: int, defenders: int, **support: Any) -> Battle:
    """The endings of a battle that runs until one side is gone."""
    attackers, defenders = checked_armies(attackers, defenders)
    grid = checked_fight(rules, support).chain(attackers, defenders).endings()
    return Battle(attackers, defenders, tuple(grid[1:, 0].tolist()), tuple(grid[0, 1:].tolist()))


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
    return hasattr(rules.design.functions, "casualties")


def checked_armies(attackers: int, defenders: int, most: int = MOST_ARMIES) -> tuple[int, int]:
    return whole("attackers", attackers, 1, most), whole("defenders", defenders, 1, most)


def checked_fight(rules: Rules, support: dict[str, Any]) -> Fight:
    design = checked_rules(rules).design
    if not has_battles(rules):
        raise RulesError(f"{design.title} has no battles with dice. Try rx.rules('risk').")
    check_exact(rules)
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
