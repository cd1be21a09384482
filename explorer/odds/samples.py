"""Rolling the dice alone, many times: the law of large numbers."""

from __future__ import annotations

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log10
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from explorer.core.chance import Stream
from explorer.core.errors import RulesError
from explorer.core.params import whole
from explorer.core.rules import Rules
from explorer.core.sheets import heading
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


class Simulated(dict[Losses, int]):
    """Counts that remember that no real dice made them."""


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
        counts = Simulated(dict.fromkeys(self._possible, 0))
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
    def losses(self) -> NDArray[np.int64]:
        """An array with a row for each roll: the attacker's losses, and the defender's."""
        return np.array([roll[2:] for roll in self._rolls], dtype=np.int64)

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """The share of `outcome` after each roll."""
        hits = np.cumsum((self.losses == self.outcome).all(axis=1))
        return np.asarray(hits / np.arange(1, len(hits) + 1))

    def band(self, rolls: Any) -> tuple[Any, Any]:
        """The shares between which about 95% of samples of that size, or those sizes, lie."""
        margin = _Z * np.sqrt(self.exact * (1 - self.exact) / np.asarray(rolls))
        return (self.exact - margin).clip(0), (self.exact + margin).clip(None, 1)

    @cached_property
    def running(self) -> pd.DataFrame:
        """The share after each roll and its band, as a table."""
        import pandas as pd

        rolls = pd.RangeIndex(1, len(self._rolls) + 1, name="roll")
        low, high = self.band(rolls)
        return pd.DataFrame({"share": self.shares, "low": low, "high": high}, index=rolls)

    def _last_roll(self) -> str:
        """'5+1 3+1 (2) against 4 4': each die with its bonus, and in brackets if it is dropped."""
        fight = checked_fight(self._rules, dict(self._support))
        sides = []
        throw = fight.roller(self.attackers, self.defenders).throw
        for dice, faces in zip(throw, self._rolls[-1][:2], strict=True):
            kept = zip(faces, dice.bonuses, strict=False)
            words = [f"{face}{bonus:+}" if bonus else str(face) for face, bonus in kept]
            sides.append(" ".join([*words, *(f"({face})" for face in faces[dice.keep :])]))
        return " against ".join(sides).replace("-", "−")

    def _spec(self, **options: Any) -> Spec:
        return sample_spec(self, **options)

    def _sentence(self) -> str:
        share, (low, high) = self.share, self.band(len(self._rolls))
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


def outcome_of(label: object, possible: Sequence[Losses]) -> Losses | None:
    """The outcome that is meant by a pair of losses, or by its words however they are spelt."""
    if isinstance(label, list | tuple):
        return next((losses for losses in possible if losses == tuple(label)), None)
    if not isinstance(label, str):
        return None
    if pair := re.fullmatch(r"\((\d{1,4}), ?(\d{1,4})\)", label):
        return outcome_of([int(n) for n in pair.groups()], possible)
    words = re.sub("arm(y|ies)$", "", heading(label)).replace("bothlose", "eachloses")
    for number, word in enumerate(("one", "two", "three"), start=1):
        words = words.replace(word, str(number))
    return next((losses for losses in possible if heading(in_words(losses)) == words), None)


def known(outcome: object, possible: Sequence[Losses]) -> Losses:
    if (losses := outcome_of(outcome, possible)) is None:
        words = listed((f"'{in_words(each)}'" for each in possible), "or")
        raise RulesError(
            f"This roll cannot end in {outcome!r}, only in {words}. As (attacker's losses, "
            f"defender's losses), it ends in {listed(possible, 'or')}."
        )
    return losses


def sample_spec(sample: Sample, /, log: bool = True) -> Spec:
    """The running share closing on the exact chance. `log=False` spaces the rolls evenly."""
    count = len(sample.shares)
    reach = max(count, 10)  # so that the first rolls have a band to head into
    spaced = (np.geomspace if log else np.linspace)(1, reach, _MOST_POINTS)
    sizes = np.unique(spaced.round().astype(int))
    low, high = sample.band(sizes)
    rolls = sizes[sizes <= count]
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
        "x": rolls.tolist(),
        "y": sample.shares[rolls - 1].round(5).tolist(),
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
