"""Intervals and tests on one number a game. A missing number is NaN."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, nan, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

ALPHA = 0.05
POWER = 0.8
_normal = NormalDist().inv_cdf
Z = _normal(1 - ALPHA / 2)


class Estimate(NamedTuple):
    """A mean, its 95% interval, and how many games had a value."""

    value: float
    low: float
    high: float
    games: int

    @property
    def error(self) -> float:
        """About one standard error."""
        return (self.high - self.low) / (2 * Z)


class Difference(NamedTuple):
    """The mean of b less that of a, with its 95% interval."""

    value: float
    low: float
    high: float
    error: float
    p: float


def estimate(values: Values, share: bool) -> Estimate:
    """Wilson's interval for a share, and Student's for a mean."""
    known = values[~np.isnan(values)]
    count = len(known)
    if not count:
        return Estimate(nan, nan, nan, 0)
    mean = float(known.mean())
    if share:
        return wilson(mean, count)
    if count == 1:
        return Estimate(mean, nan, nan, 1)
    margin = student(count - 1) * float(known.std(ddof=1)) / sqrt(count)
    low = max(mean - margin, 0) if known.min() >= 0 else mean - margin
    return Estimate(mean, low, mean + margin, count)


def wilson(share: float, count: int) -> Estimate:
    pull = Z * Z / count
    centre = (share + pull / 2) / (1 + pull)
    margin = Z * sqrt(share * (1 - share) / count + pull / (4 * count)) / (1 + pull)
    low = 0.0 if share == 0 else centre - margin
    return Estimate(share, low, 1.0 if share == 1 else centre + margin, count)


def student(freedom: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - ALPHA / 2))


def difference(a: Values, b: Values, share: bool) -> Difference:
    """Game i of a is paired with game i of b. Either side may lack a value, or have more games.

    Each game's pull on the difference is summed over both sides before it is squared. With no
    gaps that is the paired t test; with no game in common it is Welch's standard error.
    """
    from scipy.special import stdtr

    pulls = np.zeros(max(len(a), len(b)))
    means, counts = [], []
    for values, sign in ((a, -1), (b, 1)):
        count = int(np.count_nonzero(~np.isnan(values)))
        means.append(float(np.nanmean(values)) if count else nan)
        counts.append(count)
        if count > 1:
            deviations = np.nan_to_num(values - means[-1])
            pulls[: len(values)] += sign * deviations / sqrt(count * (count - 1))
    change, fewest = means[1] - means[0], min(counts)
    if fewest < 2:
        return Difference(change, nan, nan, nan, nan)
    variance = float(np.square(pulls).sum())
    if share:  # one imagined disagreement each way, so that a rare event keeps some doubt
        variance += 2 / (fewest + 2) ** 2
    error = sqrt(variance)
    if abs(change) <= 1e-12 * max(map(abs, means)):  # rounding, not a change
        change = 0.0
    ratio = abs(change) / error if error else inf if change else 0.0
    # However alike a few games are, they say no more than as many tosses of a coin.
    p = max(2 * float(stdtr(fewest - 1, -ratio)), 0.5 ** (fewest - 1))
    margin = student(fewest - 1) * error
    bound = 1.0 if share else inf
    return Difference(change, max(change - margin, -bound), min(change + margin, bound), error, p)


def spread(a: Values, b: Values, share: bool) -> float:
    """The standard deviation of both sides' games together."""
    both = np.concatenate([a, b])
    known = both[~np.isnan(both)]
    deviation = float(known.std()) if len(known) else 0.0
    return max(deviation, 0.1) if share else deviation  # a share near 0 or 1 has hardly any


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted for their number. The statsmodels one takes a second to import."""
    adjusted, floor = list(p_values), 0.0
    tested = sorted((p, index) for index, p in enumerate(p_values) if not np.isnan(p))
    for rank, (p, index) in enumerate(tested):
        floor = adjusted[index] = min(max(floor, p * (len(tested) - rank)), 1.0)
    return adjusted


def detectable(error: float, level: float) -> float:
    """The change that would be found four times in five by a test at this level."""
    return (_normal(1 - level / 2) + _normal(POWER)) * error
