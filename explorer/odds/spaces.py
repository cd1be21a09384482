"""The sample space of one roll: each score of the attacker's against each of the defender's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError
from explorer.core.rules import Rules
from explorer.core.words import percent
from explorer.draw.spec import Spec
from explorer.odds.battles import checked_armies, checked_fight
from explorer.odds.combat.dice import Losses, Scores, distinct_scores, score_counts
from explorer.odds.combat.fight import settled
from explorer.odds.results import Result, in_words

if TYPE_CHECKING:
    import pandas as pd

MOST_CELLS = 70_000  # five dice a side
Side = dict[Scores, int]  # in how many ways a side shows each score
Cells = list[list[Losses]]


@dataclass(frozen=True, repr=False, eq=False)
class SampleSpace(Result):
    """A grid with the attacker's scores down and the defender's across."""

    attackers: int
    defenders: int
    _attack: Side
    _defense: Side
    _cells: Cells
    _summed: bool  # each score is the sum of a side's dice

    @property
    def ways(self) -> int:
        """In how many equally likely ways the dice can fall."""
        return sum(self._attack.values()) * sum(self._defense.values())

    @cached_property
    def counts(self) -> dict[Losses, int]:
        """How many of those ways lead to each (attacker's losses, defender's losses)."""
        counts: Counter[Losses] = Counter()
        for _, _, losses, ways in self._each_cell():
            counts[losses] += ways
        return dict(sorted(counts.items()))

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        """A row for each cell. A score is a side's dice, highest first, or else their sum."""
        import pandas as pd

        rows = [(mine, theirs, *losses, ways) for mine, theirs, losses, ways in self._each_cell()]
        columns = ["attack", "defense", "attacker_losses", "defender_losses", "ways"]
        table = pd.DataFrame(rows, columns=columns)
        total = self.ways
        return table.assign(probability=[row[-1] / total for row in rows])

    def _each_cell(self) -> Iterator[tuple[Scores, Scores, Losses, int]]:
        for (mine, my_ways), row in zip(self._attack.items(), self._cells, strict=True):
            for (theirs, their_ways), losses in zip(self._defense.items(), row, strict=True):
                yield mine, theirs, losses, my_ways * their_ways

    def _spec(self, **options: Any) -> Spec:
        from explorer.odds.lesson_charts import space_spec

        return space_spec(self, **options)

    def _sentence(self) -> str:
        return (
            f"One roll of {self.attackers} v {self.defenders} can fall in {self.ways:,} equally "
            "likely ways."
        )

    def _table(self) -> pd.DataFrame:
        import pandas as pd

        rows = {
            in_words(losses): (ways, str(Fraction(ways, self.ways)), percent(ways / self.ways))
            for losses, ways in self.counts.items()
        }
        return pd.DataFrame.from_dict(rows, orient="index", columns=["ways", "exactly", "chance"])


def sample_space(
    rules: Rules, attackers: int = 1, defenders: int = 1, **support: Any
) -> SampleSpace:
    """Every way in which one roll can fall, and what each costs."""
    attackers, defenders = checked_armies(attackers, defenders)
    cup = checked_fight(rules, support).cup(attackers, defenders)
    size = distinct_scores(cup.throw.attack) * distinct_scores(cup.throw.defense)
    if size > MOST_CELLS:
        raise RulesError(
            f"These dice make a grid of {size:,} cells, and the limit is {MOST_CELLS:,}. Use fewer "
            "dice or sides. rx.odds.roll gives the chances without the grid."
        )
    _ = cup.exact  # checks what the combat rule returns
    attack, defense = (dict(sorted(score_counts(side).items())) for side in cup.throw)
    casualties, params = rules.design.functions.casualties, rules.params
    grid = {
        (mine, theirs): settled(attackers, defenders, *map(int, casualties(params, mine, theirs)))
        for mine in attack
        for theirs in defense
    }
    by_sums: dict[tuple[Scores, Scores], Losses] = {
        ((sum(mine),), (sum(theirs),)): losses for (mine, theirs), losses in grid.items()
    }
    # The grid of sums is smaller and plainer, where the rule looks at nothing else.
    summed = params.get("combat") == "sum" and all(
        by_sums[(sum(mine),), (sum(theirs),)] == losses for (mine, theirs), losses in grid.items()
    )
    if summed:
        grid, attack, defense = by_sums, _sums(attack), _sums(defense)
    cells = [[grid[mine, theirs] for theirs in defense] for mine in attack]
    return SampleSpace(rules, support, attackers, defenders, attack, defense, cells, summed)


def _sums(side: Side) -> Side:
    sums: Counter[Scores] = Counter()
    for scores, ways in side.items():
        sums[sum(scores),] += ways
    return dict(sorted(sums.items()))
