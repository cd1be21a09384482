"""The chance of taking several territories, one after another, with one stack of armies."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.core.errors import RulesError
from explorer.core.params import whole
from explorer.core.rules import Rules
from explorer.core.words import counted, percent
from explorer.draw.spec import Spec
from explorer.odds.battles import checked_fight
from explorer.odds.combat.fight import MOST_ARMIES
from explorer.odds.results import Result

if TYPE_CHECKING:
    import pandas as pd

_LONGEST = 200


class Leg(NamedTuple):
    territory: str
    defenders: int
    taken: float
    armies_left: float


@dataclass(frozen=True, repr=False, eq=False)
class Path(Result):
    """How far a stack of armies gets along a path."""

    attackers: int
    _legs: tuple[Leg, ...]

    @property
    def win(self) -> float:
        """The chance of taking every territory."""
        return self._legs[-1].taken

    @cached_property
    def steps(self) -> pd.DataFrame:
        """A row for each territory: the chance that it is `taken`, and the mean `armies_left`
        to move in when it is."""
        import pandas as pd

        return pd.DataFrame(self._legs)

    def _spec(self, **options: Any) -> Spec:
        from explorer.odds.lesson_charts import path_spec

        return path_spec(self, **options)

    def _sentence(self) -> str:
        return (
            f"With {counted(self.attackers, 'attacker')}, the whole path falls "
            f"{percent(self.win)} of the time. Expected territories taken: "
            f"{sum(leg.taken for leg in self._legs):.1f} of {len(self._legs)}."
        )

    def _table(self) -> pd.DataFrame:
        table = self.steps.set_index("territory").rename_axis(None)
        return table.assign(taken=table.taken.map(percent)).round(1)


def path(
    rules: Rules, attackers: int, defenders: Iterable[int] | Mapping[str, int], **support: Any
) -> Path:
    """Attack each territory in turn to the death, moving on with all but one of the survivors.

    `defenders` lists the armies on each territory, or maps the territories' names to them.
    """
    import numpy as np

    fight = checked_fight(rules, support)
    attackers = whole("attackers", attackers, 1, MOST_ARMIES)
    able = np.zeros(attackers + 1)  # the chance of having 0, 1, 2... armies that can fight
    able[attackers] = 1.0
    legs = []
    for name, garrison in _garrisons(defenders).items():
        survivors = fight.chain(attackers, garrison).endings(able)[1:, 0]
        taken = float(survivors.sum())
        left = float(survivors @ np.arange(1, attackers + 1))
        legs.append(Leg(name, garrison, min(taken, 1.0), left / taken if taken else 0.0))
        able = np.append(survivors, 0.0)  # one of them stays behind
    return Path(rules, support, attackers, tuple(legs))


def _garrisons(defenders: Any) -> dict[str, int]:
    if hasattr(defenders, "items"):
        named = [(str(name), armies) for name, armies in defenders.items()]
    elif isinstance(defenders, Iterable) and not isinstance(defenders, str | bytes):
        numbered = zip(range(1, _LONGEST + 2), defenders, strict=False)
        named = [(f"Territory {number}", armies) for number, armies in numbered]
    else:
        raise RulesError(f"defenders must list each territory's, as [3, 1, 2], not {defenders!r}.")
    if not 1 <= len(named) <= _LONGEST:
        raise RulesError(f"A path needs from 1 to {_LONGEST} territories, such as [3, 1, 2].")
    if len(dict(named)) < len(named):
        raise RulesError("A path cannot take the same territory twice. Name each one once.")
    return {name: whole(f"The defenders of {name}", n, 1, MOST_ARMIES) for name, n in named}
