"""Exact odds of treachery in Westeros, and the best way to spend a purse on a garrison."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.core.errors import RulesError
from explorer.core.params import as_whole, whole
from explorer.core.rules import Rules
from explorer.core.words import counted, listed, percent
from explorer.draw.spec import BLUE, ORANGE, Spec, as_figure, chart
from explorer.odds.exactness import check_exact

from .offers import best_offer, chance_of, winning_faces

if TYPE_CHECKING:
    import pandas as pd

MOST_PIECES = 100  # of each kind


class Purse(NamedTuple):
    gold: int
    bribes: str
    probability: float
    gold_per_success: float  # the expected cost of making this offer until it works


@dataclass(frozen=True, repr=False)
class Treachery:
    """One attempt to bribe a whole garrison. `bribes` is empty if the gold cannot pay everyone."""

    pieces: int
    bribes: tuple[int, ...]
    chance: Fraction
    _rules: Rules

    @property
    def win(self) -> float:
        """The chance that the garrison changes sides."""
        return float(self.chance)

    @property
    def cost(self) -> int:
        return sum(self.bribes)

    @cached_property
    def offers(self) -> list[Purse]:
        """Each purse that buys better odds than a smaller one, spent in the best way."""
        sizes = winning_faces(self._rules)
        purses = range(self.pieces * min(sizes), self.pieces * max(sizes) + 1)
        best = dict.fromkeys(best_offer(self._rules, self.pieces, purse) for purse in purses)
        rows = [(each.gold, bribes_in_words(each.bribes), each.chance) for each in best if each]
        return [Purse(gold, bribes, p, gold / p if p else inf) for gold, bribes, p in rows]

    @cached_property
    def purses(self) -> pd.DataFrame:
        """The offers as a table."""
        import pandas as pd

        return pd.DataFrame(self.offers)

    def figure(self) -> Any:
        return as_figure(treachery_spec(self))

    def __repr__(self) -> str:
        garrison = f"A garrison of {self.pieces}"
        if not self.bribes:
            return f"{garrison} cannot be bribed with so little: everyone must be paid."
        return (
            f"{garrison} changes sides {percent(self.win)} of the time, for {self.cost} gold: "
            f"{bribes_in_words(self.bribes)}."
        )


def bribes_in_words(bribes: Sequence[int]) -> str:
    """'1 bribe of 3 and 2 bribes of 2'."""
    return listed(
        f"{counted(number, 'bribe')} of {gold}" for gold, number in Counter(bribes).items()
    )


def treachery(
    rules: Rules,
    troops: int,
    knights: int = 0,
    *,
    gold: int | None = None,
    bribes: Sequence[int] | None = None,
) -> Treachery:
    check_exact(rules, "treachery")
    pieces = whole("troops", troops, 1, MOST_PIECES) + whole("knights", knights, 0, MOST_PIECES)
    sizes = winning_faces(rules)
    if bribes is None:
        purse = pieces * max(sizes) if gold is None else whole("gold", gold, 0, 10**9)
        offer = best_offer(rules, pieces, purse)
        paid = offer.bribes if offer else ()
    elif gold is not None:
        raise RulesError("Give either gold, to be spent in the best way, or bribes; not both.")
    else:
        given = bribes if isinstance(bribes, list | tuple) else ()
        paid = tuple(sorted((as_whole(each) or 0 for each in given), reverse=True))
        if len(paid) != pieces or not set(paid) <= set(sizes):
            raise RulesError(
                f"bribes must list {listed(sizes, 'or')} gold for each of the {pieces} troops and "
                f"knights, not {bribes!r}."
            )
    return Treachery(pieces, paid, chance_of(rules, paid) if paid else Fraction(0), rules)


def _bars(result: Treachery, column: str, reading: str) -> dict[str, object]:
    """A bar for each purse. The purse of this result stands out."""
    purses = [each for each in result.offers if each.probability]
    chosen = [each.gold == result.cost for each in purses]
    return {
        "type": "bar",
        "x": [each.gold for each in purses],
        "y": [min(getattr(each, column), 1e300) for each in purses],
        "customdata": [each.gold for each in purses],
        "hovertext": [each.bribes for each in purses],
        "texttemplate": reading if len(purses) <= 11 else "",
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {
            "color": [ORANGE if each else BLUE for each in chosen],
            "pattern": {"shape": ["/" if each else "" for each in chosen], "fillmode": "overlay"},
        },
        "hovertemplate": f"%{{x}} gold, as %{{hovertext}}: {reading}<extra></extra>",
    }


def _gold_axis(result: Treachery) -> dict[str, object]:
    return {"showgrid": False, "dtick": max(len(result.offers) // 12, 1)}


def treachery_spec(result: Treachery, /) -> Spec:
    """The best chance that each purse can buy."""
    return chart(
        [_bars(result, "probability", "%{y:.0%}")],
        "Gold spent",
        title=f"Best chance of turning a garrison of {result.pieces}",
        xaxis=_gold_axis(result),
        yaxis={"tickformat": "~%"},
    )


def value_spec(result: Treachery) -> Spec:
    """What each offer costs in all, if it is made again until it works."""
    costs = [each.gold_per_success for each in result.offers]
    steep = max(costs) > 30 * min(costs)
    return chart(
        [_bars(result, "gold_per_success", "%{y:,.0f}")],
        "Gold spent on each try",
        title="Expected gold until it works",
        xaxis=_gold_axis(result),
        yaxis={"type": "log", "dtick": 1} if steep else {"type": "linear"},
    )
