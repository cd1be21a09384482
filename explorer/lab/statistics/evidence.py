"""A test that may be repeated after every game, and the size of change that it would find.

It is the mixture t test: how much likelier the games are if the mean has moved than if it has not,
averaged over sizes of move. With no change that ratio is a martingale, so the chance that it ever
reaches 1 / p is at most p, however often anyone looks (Ville's inequality).
"""

from collections.abc import Callable
from functools import lru_cache
from math import exp, inf, log, sqrt
from statistics import NormalDist

POWER = 0.8
_Z_OF_POWER = NormalDist().inv_cdf(POWER)
# Each weight, and the games that its normal curve of moves is worth: a wide curve finds a large
# change in a dozen games, and a narrow one a small change in hundreds.
_MIXTURE = ((0.25, 1), (0.75, 25))
_ENDLESS = 1e9  # a t ratio that stands for no spread at all


def p_value(ratio: float, games: int) -> float:
    """From a change over its standard error, and the number of games on the smaller side."""
    square, evidence = min(abs(ratio), _ENDLESS) ** 2 / (games - 1), 0.0
    for weight, worth in _MIXTURE:
        shrink = worth / (games + worth)
        gain = games / 2 * log((1 + square) / (1 + shrink * square))
        evidence += weight * sqrt(shrink) * exp(min(gain, 700))
    # However alike a few games are, they say no more than as many tosses of a coin.
    return min(max(1 / evidence, 0.5 ** (games - 1)), 1.0)


@lru_cache(1024)
def critical(games: int, level: float) -> float:
    """The standard errors that a change must reach. Infinite if the games are too few for any."""
    return _least(lambda ratio: p_value(ratio, games) < level, 1e3) if games > 1 else inf


def detectable_shift(games: int, level: float, kurtosis: float, stretch: float) -> float:
    """In standard errors, the change in a mean that is found four times in five.

    For each standard error of it, one side's spread grows by the fraction `stretch`. A few games
    give a poor standard error, both in this claim and in the test of it.
    """
    bar, wobble = critical(games, level), (kurtosis - 1) / (4 * (games - 1))

    def found(size: float) -> bool:
        ratio = size / sqrt((1 + (1 + stretch * size) ** 2) / 2)
        return ratio - bar >= _Z_OF_POWER * sqrt(1 + wobble * (bar**2 + ratio**2))

    return _least(found, 1e4)


def detectable_steps(
    games: int, level: float, against: Callable[[float], float], most: float
) -> float:
    """The same for a change that moves some games by one step, as that of a share does.

    Its spread grows with it, which matters near 0. At each size of change up to `most`, `against`
    gives the share of games that step the other way.
    """
    bar = critical(games, level)

    def found(size: float) -> bool:
        down = against(size)
        chances = {1 - size: down + size, -size: 1 - size - 2 * down, -1 - size: down}
        second, third, fourth = (sum(p * x**n for x, p in chances.items()) for n in (2, 3, 4))
        variance = second / (games - 1) + share_doubt(games)
        slope = size / (2 * variance * (games - 1))  # the delta method, on size / sqrt(variance)
        wobble = second - 2 * slope * third + slope**2 * (fourth - second**2)
        return size - _Z_OF_POWER * sqrt(max(wobble, 0) / games) >= bar * sqrt(variance)

    return _least(found, most)


def share_doubt(games: int) -> float:
    """The variance of one imagined disagreement each way, so that a rare event keeps some doubt."""
    return 2 / (games + 2) ** 2


def _least(enough: Callable[[float], bool], most: float) -> float:
    """The least number that is enough, by halving. Infinite if even the most is not."""
    if not enough(most):
        return inf
    low, high = 0.0, most
    for _ in range(36):
        middle = (low + high) / 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high
