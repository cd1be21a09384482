"""What differs between runs, metric by metric, with allowance for the many tests."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf, isnan

import numpy as np

from explorer.lab.statistics import estimates
from explorer.lab.statistics.estimates import ALPHA, Difference, Estimate, Values
from explorer.lab.statistics.evidence import critical
from explorer.lab.statistics.scores import Metric, Scores, all_metrics

WATCHED = ("rounds", "win_seat_0")  # what every verdict speaks of, changed or not
FIGURES = ("a", "b", "difference", "low", "high", "p", "clear")
SMALL = 0.25  # of the standard deviation between games
_ENOUGH_TO_READ = 60  # games; a large change is clear sooner, but the other figures are rough
_NAMED_IN_A_VERDICT = 5
# The main metrics get most of the allowance for false alarms, lest scores of others drown them.
_PARTS_OF_ALPHA = {True: 0.8, False: 0.2}


@dataclass(frozen=True, eq=False)
class Effect:
    metric: Metric
    values: tuple[Values, Values]  # in each game of a and of b
    change: Difference
    p: float  # adjusted for the number of tests
    level: float  # which its own p must reach, if nothing else has changed

    @cached_property
    def a(self) -> Estimate:
        return estimates.estimate(self.values[0], self.metric.share)

    @cached_property
    def b(self) -> Estimate:
        return estimates.estimate(self.values[1], self.metric.share)

    @cached_property
    def detectable(self) -> float:
        metric = self.metric
        return estimates.detectable(*self.values, metric.share, self.level, metric.stretches)

    @cached_property
    def spread(self) -> float:
        return estimates.spread(*self.values, self.metric.share)

    @property
    def scaled(self) -> Estimate:
        """The change in standard deviations, which puts all metrics on one scale."""
        value, low, high = (
            each / self.spread if self.spread else each * 0 for each in self.change[:3]
        )
        return Estimate(value, low, high, self.change.games)

    @property
    def clear(self) -> bool:
        return self.p < ALPHA

    @property
    def figures(self) -> tuple[float, ...]:
        """As the columns `FIGURES` of a table."""
        return self.a.value, self.b.value, *self.change[:3], self.p, self.clear

    @property
    def hopeless(self) -> bool:
        """No change, however large, could be clear in so few games."""
        return not self.clear and critical(self.change.games, self.level) == inf

    @property
    def leaning(self) -> bool:
        """Among many metrics and many looks, an interval that misses 0 is not yet enough."""
        return not self.clear and (self.change.low > 0 or self.change.high < 0)

    @property
    def small(self) -> bool:
        """Whether an interval that holds at every look rules out more than a small change."""
        reach = critical(self.change.games, ALPHA) * self.change.error
        return abs(self.change.value) + reach <= SMALL * self.spread

    @property
    def route(self) -> str:
        return f"{self.metric.shown(self.a.value)} → {self.metric.shown(self.b.value)}"

    @property
    def size(self) -> str:
        if not (self.a.games or self.b.games):
            return "never occurs"
        value, low, high = self.change[:3]
        return self.metric.shown_change(value, max(high - value, value - low))

    @property
    def reading(self) -> str:
        if self.clear:
            return "up" if self.change.value > 0 else "down"
        if self.hopeless:
            return "too few games"
        if self.leaning:
            return "small, if any" if self.small else "not yet clear"
        return "no clear change"

    def __str__(self) -> str:
        return f"{self.metric.label} {self.route} ({self.size})"


Effects = Mapping[str, Effect]


def effects_of(first: Scores, *others: Scores) -> list[Effects]:
    """Each other run against the first. All of them share one allowance for false alarms."""
    metrics = all_metrics([first, *others]).values()
    found: list[dict[str, Effect]] = [{} for _ in others]
    for headline, part in _PARTS_OF_ALPHA.items():
        tests = [
            (effects, metric, (first.values(metric), other.values(metric)))
            for effects, other in zip(found, others, strict=True)
            for metric in metrics
            if metric.headline == headline
        ]
        changes = [estimates.difference(*both, metric.share) for _, metric, both in tests]
        adjusted = estimates.holm([change.p / part for change in changes])
        level = ALPHA * part / max(sum(not isnan(p) for p in adjusted), 1)
        for (effects, metric, both), change, p in zip(tests, changes, adjusted, strict=True):
            effects[metric.name] = Effect(metric, both, change, p, level)
    return list(found)


def telling(effects: Effects) -> list[Effect]:
    """The few clear changes that a verdict names."""
    clear = [each for each in effects.values() if each.clear]
    clear = [each for each in clear if each.metric.name != "turns"] or clear
    return ([each for each in clear if each.metric.headline] or clear)[:_NAMED_IN_A_VERDICT]


def settled(effects: Effects) -> bool:
    """Whether more games are unlikely to alter the verdict.

    Either a main metric has changed and no watched one is on the brink, or each watched one is
    known to have changed little.
    """
    watched = [effects[name] for name in WATCHED if name in effects]
    if watched[0].change.games < _ENOUGH_TO_READ:
        return False
    changed = any(each.clear and each.metric.headline for each in effects.values())
    return all(each.clear or each.small or (changed and not each.leaning) for each in watched)


def identical(effects: Effects) -> bool:
    """Whether each game gave the same figures on both sides."""
    return all(np.array_equal(*each.values, equal_nan=True) for each in effects.values())


def finding(effects: Effects) -> str:
    """What changed, in a sentence."""
    if named := [*map(str, telling(effects))]:
        more = sum(each.clear for each in effects.values()) - len(named)
        named += [f"and {more} other metric{'s' * (more > 1)}"] * bool(more)
        return f"What changed clearly: {'; '.join(named)}."
    rounds = effects["rounds"]
    if rounds.hopeless:
        return "These are too few games to tell: no change, however large, could be clear yet."
    sentence = f"There is no clear change in any of the {len(effects)} metrics"
    if identical(effects):
        return f"{sentence}: every game came out the same on both sides."
    hints = [str(effects[name]) for name in WATCHED if name in effects and effects[name].leaning]
    if rounds.detectable > rounds.a.value and rounds.change.error:
        lead = "So far" if hints else f"{sentence}, but"
        sentence = f"{lead} these are too few games to tell: a game twice as long could go unseen"
    return sentence + (f". More games may confirm this: {'; '.join(hints)}." if hints else ".")
