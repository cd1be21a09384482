"""Rolling the dice alone, many times: the law of large numbers."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from functools import cached_property
from math import log10
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.core.chance import Stream
from explorer.core.errors import RulesError
from explorer.core.params import whole
from explorer.core.rules import Rules
from explorer.core.words import counted, listed, percent
from explorer.draw.spec import BLUE, ORANGE, Spec, chart, text
from explorer.odds.battles import checked_armies, checked_fight
from explorer.odds.combat.dice import Losses
from explorer.odds.combat.roller import Roll
from explorer.odds.results import Result, attackers_gain, in_words

if TYPE_CHECKING:
    import pandas as pd

MOST_ROLLS = 1_000_000
_MOST_POINTS = 700
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, repr=False, eq=False)
class Sample(Result):
    """Rolls of the same dice. `exact` is the chance of `outcome`, the result that is followed."""

    attackers: int
    defenders: int
    seed: int
    outcome: Losses
    exact: float
    _possible: tuple[Losses, ...]
    _rolls: list[Roll]

    @property
    def share(self) -> float:
        """The share of the rolls that ended in `outcome`."""
        return self.counts[self.outcome] / len(self._rolls)

    @cached_property
    def counts(self) -> dict[Losses, int]:
        """How often each (attacker's losses, defender's losses) came up, as `check` takes it."""
        counts = dict.fromkeys(self._possible, 0)
        for _, _, lost, killed in self._rolls:
            counts[lost, killed] += 1
        return counts

    @cached_property
    def rolls(self) -> pd.DataFrame:
        """A row for each roll: both sides' faces and losses."""
        import pandas as pd

        columns = ["attack", "defense", "attacker_losses", "defender_losses"]
        index = pd.RangeIndex(1, len(self._rolls) + 1, name="roll")
        return pd.DataFrame(self._rolls, index=index, columns=columns)

    @cached_property
    def running(self) -> pd.DataFrame:
        """The share after each roll, and the band that holds about 95% of samples of that size."""
        import pandas as pd

        hits = np.cumsum([roll[2:] == self.outcome for roll in self._rolls])
        sizes = np.arange(1, len(hits) + 1)
        low, high = self._band(sizes)
        columns = {"share": hits / sizes, "low": low, "high": high}
        return pd.DataFrame(columns, index=pd.RangeIndex(1, len(hits) + 1, name="roll"))

    def _band(self, sizes: Any) -> tuple[Any, Any]:
        margin = _Z * (self.exact * (1 - self.exact) / sizes) ** 0.5
        return (self.exact - margin).clip(0), (self.exact + margin).clip(None, 1)

    def _spec(self, **options: Any) -> Spec:
        return sample_spec(self, **options)

    def _sentence(self) -> str:
        share, low, high = self.running.iloc[-1]
        return (
            f"“{in_words(self.outcome)}” came up {counted(self.counts[self.outcome], 'time')} in "
            f"{counted(len(self._rolls), 'roll')}: {percent(share)}, against an exact "
            f"{percent(self.exact)}. That is {'inside' if low <= share <= high else 'outside'} "
            f"the 95% band of {percent(low)} to {percent(high)}."
        )


def sample(
    rules: Rules,
    attackers: int = 3,
    defenders: int = 2,
    rolls: int = 1000,
    *,
    seed: int | None = None,
    outcome: Losses | None = None,
    **support: Any,
) -> Sample:
    """Roll the same dice again and again, and follow the share of one outcome.

    `outcome` is (attacker's losses, defender's losses), by default the attacker's best. With the
    same seed, a longer sample begins with the shorter one.
    """
    attackers, defenders = checked_armies(attackers, defenders)
    rolls = whole("rolls", rolls, 1, MOST_ROLLS)
    seed = secrets.randbelow(1_000_000) if seed is None else whole("seed", seed, 0, 2**63 - 1)
    fight = checked_fight(rules, support)
    chances = fight.losses(attackers, defenders)
    possible = tuple(chances)
    followed = max(possible, key=attackers_gain) if outcome is None else known(outcome, possible)
    stream = Stream(seed, 0, "sample")
    rolled = [fight.roll(stream, attackers, defenders) for _ in range(rolls)]
    exact = float(chances[followed])
    return Sample(rules, support, attackers, defenders, seed, followed, exact, possible, rolled)


def known(outcome: object, possible: tuple[Losses, ...]) -> Losses:
    """A possible outcome, given as its pair of losses or in its words."""
    wanted = tuple(outcome) if isinstance(outcome, list | tuple) else str(outcome).casefold()
    for losses in possible:
        if wanted in (losses, in_words(losses).casefold()):
            return losses
    raise RulesError(
        f"This roll cannot end in {outcome!r}. As (attacker's losses, defender's losses), it ends "
        f"in {listed(possible, 'or')}."
    )


def sample_spec(sample: Sample, /, log: bool = True) -> Spec:
    """The running share closing on the exact chance. `log=False` spaces the rolls evenly."""
    count = len(sample.running)
    reach = max(count, 10)  # so that the first rolls have a band to head into
    spaced = (np.geomspace if log else np.linspace)(1, reach, _MOST_POINTS)
    sizes = np.unique(spaced.round().astype(int))
    low, high = sample._band(sizes)
    rolls = sizes[sizes <= count].tolist()
    band = {
        "type": "scatter",
        "mode": "lines",
        "name": "95% band",
        "x": [*sizes.tolist(), *sizes[::-1].tolist()],
        "y": [*high.round(5).tolist(), *low[::-1].round(5).tolist()],
        "fill": "toself",
        "fillcolor": "rgba(230,159,0,0.22)",
        "line": {"width": 0},
        "hoverinfo": "skip",
    }
    exact = {
        "type": "scatter",
        "mode": "lines",
        "name": text(f"Exact: {percent(sample.exact)}"),
        "x": [1, reach],
        "y": [sample.exact] * 2,
        "line": {"color": ORANGE, "dash": "dash", "width": 2},
        "hoverinfo": "skip",
    }
    share = {
        "type": "scatter",
        "mode": "lines+markers" if count <= 40 else "lines",
        "name": text(f"Share so far: {percent(sample.share)}"),
        "x": rolls,
        "y": sample.running.share.loc[rolls].round(5).tolist(),
        "line": {"color": BLUE, "width": 2.5},
        "hovertemplate": "After %{x:,} rolls: %{y:.1%}<extra></extra>",
    }
    by_tens = {"type": "log", "dtick": 1, "range": [-0.02, log10(reach) + 0.08]}
    return chart(
        [band, exact, share],
        "Rolls",
        "Share of the rolls",
        title=f"{sample.attackers} v {sample.defenders}: {in_words(sample.outcome).lower()}",
        showlegend=True,
        xaxis={"tickformat": ",d"} | (by_tens if log else {}),
        yaxis={"tickformat": "~%", "range": [-0.03, 1.03]},
    )
