"""Intervals and tests on one number a game. A missing number is NaN."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import inf, log, nan, pi, sqrt, tan
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.lab.statistics import evidence

Values = NDArray[np.float64]

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)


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
    p: float  # valid however often it is looked at, and not adjusted for other tests
    games: int  # with a value, on the side that has fewer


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


@lru_cache(1024)
def student(freedom: int) -> float:
    """Standard errors in half a 95% interval. A browser has no scipy to ask."""
    # With t = sqrt(freedom) * tan(angle), Student's density is a power of the angle's cosine.
    edges = np.linspace(0, min(pi / 2, 9 / sqrt(freedom)), 8001)
    area = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    return sqrt(freedom) * tan(np.interp(1 - ALPHA, area / area[-1], edges[1:]))


def difference(a: Values, b: Values, share: bool) -> Difference:
    """Game i of a is paired with game i of b. Either side may lack a value, or have more games.

    Each game's pull on the difference is summed over both sides before it is squared. With no
    gaps that is the paired t test's standard error; with no game in common it is Welch's.
    """
    known = [values[~np.isnan(values)] for values in (a, b)]
    means = [float(each.mean()) if len(each) else nan for each in known]
    change, (few, many) = means[1] - means[0], sorted(known, key=len)
    games = len(few)
    if games < 2:
        return Difference(change, nan, nan, nan, nan, games)
    variance = float(np.square(_pulls(a, b)).sum())
    # The side with fewer games may not have met the rare, long ones that the other has.
    variance += max(float(many.var() - few.var()), 0) * (1 / games - 1 / len(many))
    error = sqrt(variance + share * evidence.share_doubt(games))
    if abs(change) <= 1e-12 * max(map(abs, means)):  # rounding, not a change
        change = 0.0
    p = evidence.p_value(change / error if error else inf if change else 0.0, games)
    margin, bound = student(games - 1) * error, 1.0 if share else inf
    low, high = max(change - margin, -bound), min(change + margin, bound)
    return Difference(change, low, high, error, p, games)


def _pulls(a: Values, b: Values) -> Values:
    pulls = np.zeros(max(len(a), len(b)))
    for values, sign in ((a, -1), (b, 1)):
        count = np.count_nonzero(~np.isnan(values))
        deviations = np.nan_to_num(values - np.nanmean(values))
        pulls[: len(values)] += sign * deviations / sqrt(count * (count - 1))
    return pulls


def detectable(a: Values, b: Values, share: bool, level: float, stretches: bool = False) -> float:
    """The true change from a that a test at this level would find four times in five.

    It is infinite if the games are too few. A metric that `stretches` spreads out as it grows.
    """
    change = difference(a, b, share)
    games, start = change.games, estimate(a, False).value
    if evidence.critical(games, level) == inf:
        return inf
    squares = np.square(_pulls(a, b))
    if share:  # towards a half, which is the harder way
        start = min(start, 1 - start)
        counts = [np.count_nonzero(~np.isnan(values)) for values in (a, b)]
        unpaired = float(np.nanvar(a, ddof=1) / counts[0] + np.nanvar(b, ddof=1) / counts[1])
        apart = min(float(squares.sum()) / unpaired, 1) if unpaired else 1
        odds = apart * start * (1 + games / max(counts)) / 2
        return evidence.detectable_steps(
            games, level, lambda by: odds * (1 - start - by), 1 - start
        )
    gaps = np.abs(b[: len(a)] - a[: len(b)])
    moved, pairs = gaps[gaps > 0], np.count_nonzero(~np.isnan(gaps))
    if len(moved) < pairs / 3:  # a rare event, or games that seldom part: a change adds to those
        step = float(moved @ moved / moved.sum()) if len(moved) else max(spread(a, b, False), 1)
        down = float(moved.sum()) / step / pairs / 2
        more = evidence.detectable_steps(games, level, lambda _: down, 1 - 2 * down)
        return -step * log(1 - more) if more < 1 else inf  # some games would step twice
    if not change.error:
        return 0.0
    kurtosis = min(max(games * float(squares @ squares) / change.error**4, 3), 9)
    stretch = change.error / start if stretches and start > 0 else 0.0
    return change.error * evidence.detectable_shift(games, level, kurtosis, stretch)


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
