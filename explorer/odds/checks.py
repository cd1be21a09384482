"""A class's real dice against the exact odds: Pearson's chi-square test."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, erfc, exp, fsum, lgamma, log, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.core.errors import RulesError
from explorer.core.rules import Rules
from explorer.core.words import counted, listed
from explorer.draw.spec import BLUE, GREY, ORANGE, Spec, Trace, chart
from explorer.draw.tables import Rows
from explorer.odds.battles import checked_armies, roll
from explorer.odds.combat.dice import Losses
from explorer.odds.results import Result, in_words
from explorer.odds.tallies import Tally, read_tallies

if TYPE_CHECKING:
    import pandas as pd

_LEVEL = 0.05
_FEWEST_EXPECTED = 5  # the usual condition for the chi-square approximation


class _Outcome(NamedTuple):
    observed: int
    expected: float
    contribution: float


@dataclass(frozen=True, repr=False, eq=False)
class Check(Result):
    """How far some tallies lie from the exact odds, and how surprising that is."""

    attackers: int
    defenders: int
    _chances: dict[Losses, Fraction]
    _tallies: list[Tally]
    _totals: list[Tally]  # rows that were left out

    @property
    def rolls(self) -> int:
        return sum(sum(each.counts) for each in self._tallies)

    @property
    def simulated(self) -> int:
        """How many of the rolls were made by `rx.odds.sample`, and not with real dice."""
        return sum(sum(each.counts) for each in self._tallies if each.simulated)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each outcome: observed, expected, and its contribution to the statistic."""
        import pandas as pd

        return pd.DataFrame(list(self._outcomes.values()), index=list(self._outcomes))

    @cached_property
    def _outcomes(self) -> dict[str, _Outcome]:
        outcomes = {}
        for at, (losses, chance) in enumerate(self._chances.items()):
            seen, due = sum(each.counts[at] for each in self._tallies), float(chance * self.rolls)
            outcomes[in_words(losses)] = _Outcome(seen, due, (seen - due) ** 2 / due)
        return outcomes

    @property
    def statistic(self) -> float:
        return fsum(each.contribution for each in self._outcomes.values())

    @property
    def degrees_of_freedom(self) -> int:
        return len(self._chances) - 1

    @property
    def p_value(self) -> float:
        """How often fair dice would stray at least this far from the expected counts."""
        return chi_square_tail(self.statistic, self.degrees_of_freedom)

    def _spec(self, **options: Any) -> Spec:
        return check_spec(self, **options)

    def _sentence(self) -> str:
        p, needed = self.p_value, ceil(_FEWEST_EXPECTED / min(self._chances.values()))
        if self.rolls < needed:
            verdict = f"That is too few rolls to trust the test, which needs {needed:,} or more."
        elif p < _LEVEL:
            verdict = "Fair dice seldom stray so far: check the dice, the tallies and the rule."
        else:
            verdict = "Fair dice often stray this far, so nothing speaks against the exact odds."
        if self.simulated:
            some = "All" if self.simulated == self.rolls else f"{self.simulated:,}"
            verdict += f" {some} of these rolls are simulated."
        if self._totals:
            rows = listed(each.where.lower() for each in self._totals)
            verdict += f" Left out as the sum of other rows: {rows}."
        return (
            f"{counted(self.rolls, 'roll')}: chi-square {self.statistic:.2f} with "
            f"{counted(self.degrees_of_freedom, 'degree')} of freedom, "
            f"{'p < 0.001' if p < 0.001 else f'p = {p:.3f}'}. {verdict}"
        )

    def _table(self) -> Rows:
        return [("", *_Outcome._fields)] + [
            (name, seen, f"{due:.2f}", f"{contribution:.2f}")
            for name, (seen, due, contribution) in self._outcomes.items()
        ]


def chi_square_tail(statistic: float, degrees: int) -> float:
    """In closed form, which whole degrees of freedom allow. A browser has no scipy."""
    if not (half := statistic / 2):
        return 1.0
    powers = (step / 2 for step in range(degrees % 2, degrees, 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(fsum(terms) + degrees % 2 * erfc(sqrt(half)), 1.0)


def check(rules: Rules, attackers: int, defenders: int, counts: Any, **support: Any) -> Check:
    """Test tallies of real rolls against the exact odds.

    A tally is `{(attacker's losses, defender's losses): count}`, or the counts alone, in the order
    of `rx.odds.roll`. `counts` is one tally, or a list of them, or a DataFrame or a file with a row
    for each team. They are pooled, but for a row that is the sum of the others.
    """
    attackers, defenders = checked_armies(attackers, defenders)
    chances = roll(rules, attackers, defenders, **support)
    if len(chances) == 1:
        raise RulesError("Under these rules every roll ends alike, so there is nothing to test.")
    tallies, totals = read_tallies(counts, tuple(chances))
    if not any(any(each.counts) for each in tallies):
        raise RulesError("There are no rolls to test. Give at least one count above 0.")
    return Check(rules, support, attackers, defenders, chances, tallies, totals)


def check_spec(check: Check, /) -> Spec:
    """The tallies beside what the exact odds expect, give or take two standard deviations."""
    seen, due, _ = map(list, zip(*check._outcomes.values(), strict=True))
    spread = [2 * sqrt(each * (1 - each / check.rolls)) for each in due]
    names = [
        f"{name}<br>{each.observed:,} against {each.expected:,.1f}"
        for name, each in check._outcomes.items()
    ]
    bars: Trace = {"type": "bar", "x": names, "hoverinfo": "skip"}
    observed = {"name": "Observed", "y": seen, "marker": {"color": BLUE}}
    expected = {
        "name": "Expected, ± 2 standard deviations",
        "y": due,
        "marker": {"color": ORANGE},
        "error_y": {"array": spread, "color": GREY, "thickness": 2.5, "width": 8},
    }
    made_up = ", simulated" if check.simulated == check.rolls else ", some simulated"
    rolled = f"{counted(check.rolls, 'roll')} of {check.attackers} v {check.defenders}"
    return chart(
        [bars | observed, bars | expected],
        y="Rolls",
        title=rolled + made_up * bool(check.simulated),
        showlegend=True,
        xaxis={"type": "category", "showgrid": False},
    )
