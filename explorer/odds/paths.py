"""The chance of taking several territories, one after another, with one stack of armies."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from operator import itemgetter
from textwrap import wrap
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from explorer.core.errors import RulesError, unknown
from explorer.core.params import whole
from explorer.core.rules import Rules
from explorer.core.words import counted
from explorer.draw.spec import BLUE, Spec, chart, text
from explorer.draw.tables import Rows
from explorer.odds.battles import checked_fight
from explorer.odds.charts import chance_of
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
    _percents: tuple[str, ...]  # each leg's `taken`, in words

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
        return path_spec(self, **options)

    def _sentence(self) -> str:
        return (
            f"With {counted(self.attackers, 'attacker')}, the whole path falls "
            f"{self._percents[-1]} of the time. Expected territories taken: "
            f"{sum(leg.taken for leg in self._legs):.1f} of {len(self._legs)}."
        )

    def _table(self) -> Rows:
        return [("", "defenders", "taken", "armies_left")] + [
            (leg.territory, leg.defenders, taken, f"{leg.armies_left:.1f}")
            for leg, taken in zip(self._legs, self._percents, strict=True)
        ]


def path(
    rules: Rules, attackers: int, defenders: Iterable[int] | Mapping[str, int], **support: Any
) -> Path:
    """Attack each territory in turn to the death, moving on with all but one of the survivors.

    `defenders` lists the armies on each territory, or maps the territories' names to them. What
    aids a side is the same all along, or else given in the same way: `fort=[False, True, False]`.
    """
    checked_fight(rules, {}, "path")
    attackers, garrisons = whole("attackers", attackers, 1, MOST_ARMIES), _garrisons(defenders)
    aids = {name: _by_territory(name, aid, list(garrisons)) for name, aid in support.items()}
    fights = [
        checked_fight(
            rules, {name: each[at] for name, each in aids.items() if each[at] is not False}
        )
        for at in range(len(garrisons))
    ]
    largest = dict(sorted(zip(fights, garrisons.values(), strict=True), key=itemgetter(1)))
    chain = lru_cache(maxsize=4)(lambda fight: fight.chain(attackers, largest[fight]))
    able = np.zeros(attackers + 1)  # the chance of having 0, 1, 2... armies that can fight
    able[attackers] = 1.0
    legs, percents, failed = [], [], 0.0
    for (name, garrison), fight in zip(garrisons.items(), fights, strict=True):
        endings = chain(fight).endings(able, garrison)
        survivors, failed = endings[1:, 0], failed + float(endings[0].sum())
        percents.append(chance_of(survivors.tolist(), [failed, *endings[0].tolist()]))
        taken = float(survivors.sum())
        left = float(survivors @ np.arange(1, attackers + 1))
        legs.append(Leg(name, garrison, min(taken, 1.0), left / taken if taken else 0.0))
        able = np.append(survivors, 0.0)  # one of them stays behind
    given = {name: each if len(set(each)) > 1 else each[0] for name, each in aids.items()}
    return Path(rules, given, attackers, tuple(legs), tuple(percents))


def _by_territory(name: str, aid: Any, territories: list[str]) -> list[Any]:
    """One kind of aid for each territory in turn. A mapping leaves those it omits without."""
    if isinstance(getattr(aid, "index", None), Iterable):  # a Series
        aid = aid.to_dict() if all(isinstance(key, str) for key in aid.index) else list(aid)
    if isinstance(aid, Mapping):
        for key in aid:
            if str(key) not in territories:
                raise unknown("territory of this path", key, territories)
        named = {str(key): value for key, value in aid.items()}
        return [named.get(each, False) for each in territories]
    if isinstance(aid, str) or not isinstance(aid, Iterable):
        return [aid] * len(territories)
    values = list(islice(aid, _LONGEST + 1))
    if len(values) != len(territories):
        raise RulesError(
            f"{name} has {counted(len(values), 'value')}, and the path has "
            f"{counted(len(territories), 'territory')}. Give one for each, or one for all."
        )
    return values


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


def path_spec(path: Path, /) -> Spec:
    """The chance of getting as far as each territory."""
    legs = path._legs
    names = ["<br>".join(map(text, wrap(leg.territory, 14))) for leg in legs]
    bars = {
        "type": "bar",
        "x": list(range(len(legs))),
        "y": [leg.taken for leg in legs],
        "text": [text(each) for each in path._percents],
        "textposition": "outside",
        "cliponaxis": False,
        "customdata": [leg.armies_left for leg in legs],
        "marker": {"color": BLUE},
        "hovertemplate": "%{y:.1%}, with %{customdata:.1f} armies left on average<extra></extra>",
    }
    ticks = [
        f"{name}<br>{counted(leg.defenders, 'defender')}"
        for name, leg in zip(names, legs, strict=True)
    ]
    return chart(
        [bars],
        y="Chance of taking it",
        title=f"How far {counted(path.attackers, 'attacker')} can get",
        xaxis={"tickvals": bars["x"], "ticktext": ticks, "showgrid": False},
        yaxis={"tickformat": "~%", "range": [0, 1.08]},
    )
