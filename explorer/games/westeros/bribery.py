"""Exact odds of treachery in Westeros, and the best way to spend a purse on a garrison."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError
from explorer.core.params import as_whole, whole
from explorer.core.rules import Rules, checked_rules
from explorer.core.words import counted, listed, percent
from explorer.draw.spec import Spec, as_figure

if TYPE_CHECKING:
    import pandas as pd

MOST_PIECES = 100  # of each kind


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
    def purses(self) -> pd.DataFrame:
        """A row for each purse that buys better odds than a smaller one, spent in the best way.

        `gold_per_success` is the expected cost of trying that offer until it works.
        """
        import pandas as pd

        from .offers import best_offer, winning_faces

        sizes = winning_faces(self._rules)
        purses = range(self.pieces * min(sizes), self.pieces * max(sizes) + 1)
        offers = dict.fromkeys(best_offer(self._rules, self.pieces, purse) for purse in purses)
        rows = [(each.gold, bribes_in_words(each.bribes), each.chance) for each in offers if each]
        table = pd.DataFrame(rows, columns=["gold", "bribes", "probability"])
        return table.assign(gold_per_success=table["gold"] / table["probability"])

    def figure(self, **options: Any) -> Any:
        return as_figure(self._spec(**options))

    def _spec(self, **options: Any) -> Spec:
        from .bribery_charts import treachery_spec

        return treachery_spec(self, **options)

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
    """The chance of winning over a garrison, with the best use of `gold` or with these `bribes`.

    With neither, gold is no object.
    """
    if not hasattr(checked_rules(rules).design.functions, "takes_bribe"):
        raise RulesError(f"{rules.design.title} has no treachery. Try rx.rules('westeros').")
    from .offers import best_offer, chance_of, winning_faces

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
