"""The sample space of one roll: each score of the attacker's against each of the defender's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.core.errors import RulesError
from explorer.core.rules import Rules
from explorer.core.words import counted, percent
from explorer.draw.spec import INK, Spec, Trace, chart
from explorer.draw.tables import Rows
from explorer.odds.battles import checked_armies, checked_fight
from explorer.odds.combat.dice import Losses, Scores, distinct_scores, score_counts
from explorer.odds.combat.fight import settled
from explorer.odds.lesson_charts import legend_entry, letters, outcome_colours
from explorer.odds.results import Result, in_words

if TYPE_CHECKING:
    import pandas as pd

MOST_CELLS = 70_000  # five dice a side
_LETTERED = 16  # cells a side that still have room for letters
Side = dict[Scores, int]  # in how many ways a side shows each score
Cells = list[list[Losses]]


class Cell(NamedTuple):
    """A score is a side's dice, highest first, or else their sum."""

    attack: Scores
    defense: Scores
    attacker_losses: int
    defender_losses: int
    ways: int
    probability: float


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
    def cells(self) -> list[Cell]:
        total = self.ways
        return [Cell(a, d, *losses, ways, ways / total) for a, d, losses, ways in self._each_cell()]

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        """The cells as a table."""
        import pandas as pd

        return pd.DataFrame(self.cells)

    def _each_cell(self) -> Iterator[tuple[Scores, Scores, Losses, int]]:
        for (mine, my_ways), row in zip(self._attack.items(), self._cells, strict=True):
            for (theirs, their_ways), losses in zip(self._defense.items(), row, strict=True):
                yield mine, theirs, losses, my_ways * their_ways

    def _spec(self, **options: Any) -> Spec:
        return space_spec(self, **options)

    def _sentence(self) -> str:
        return (
            f"One roll of {self.attackers} v {self.defenders} can fall in {self.ways:,} equally "
            "likely ways."
        )

    def _table(self) -> Rows:
        return [("", "ways", "exactly", "chance")] + [
            (in_words(losses), ways, Fraction(ways, self.ways), percent(ways / self.ways))
            for losses, ways in self.counts.items()
        ]


def sample_space(
    rules: Rules, attackers: int = 1, defenders: int = 1, **support: Any
) -> SampleSpace:
    """Every way in which one roll can fall, and what each costs."""
    attackers, defenders = checked_armies(attackers, defenders)
    roller = checked_fight(rules, support).roller(attackers, defenders)
    size = distinct_scores(roller.throw.attack) * distinct_scores(roller.throw.defense)
    if size > MOST_CELLS:
        raise RulesError(
            f"These dice make a grid of {size:,} cells, and the limit is {MOST_CELLS:,}. Use fewer "
            "dice or sides. rx.odds.roll gives the chances without the grid."
        )
    _ = roller.exact  # checks what the combat rule returns
    attack, defense = (dict(sorted(score_counts(side).items())) for side in roller.throw)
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


def space_spec(space: SampleSpace, /) -> Spec:
    """Rows and columns are as wide as their scores are likely, so that area is chance."""
    colours = outcome_colours(space.counts)
    order = {losses: index for index, losses in enumerate(colours)}
    (down, y_axis), (across, x_axis) = _axis(space._attack), _axis(space._defense)
    size, total = max(len(space._attack), len(space._defense)), space.ways
    cells: Trace = {
        "type": "heatmap",
        "x": across,
        "y": down,
        "z": [[order[losses] for losses in row] for row in space._cells],
        "zmin": -0.5,
        "zmax": len(order) - 0.5,
        "colorscale": [
            [(index + edge) / len(order), colour]
            for index, colour in enumerate(colours.values())
            for edge in (0, 1)
        ],
        "showscale": False,
        "hoverinfo": "skip",
        **dict.fromkeys(("xgap", "ygap"), 1 if size <= 24 else 0),
    }
    if size <= 130:
        stories = iter(
            f"{_score(mine)} against {_score(theirs)}<br>{in_words(losses)}<br>"
            f"{counted(ways, 'way')} of {total:,}"
            for mine, theirs, losses, ways in space._each_cell()
        )
        cells |= {"hovertext": [[next(stories) for _ in row] for row in space._cells]}
        cells |= {"hoverinfo": "text"}
    key = [
        legend_entry(
            f"{in_words(losses)}{f' ({letters(losses)})' * (size <= _LETTERED)}: "
            f"{ways:,} of {total:,}",
            color=colours[losses],
            symbol="square",
        )
        for losses, ways in space.counts.items()
    ]
    what = "sum" if space._summed else "dice"
    return chart(
        [cells, _lettering(space, across, down), *key],
        f"Defender's {what}",
        f"Attacker's {what}",
        title=f"One roll of {space.attackers} v {space.defenders}: area is chance",
        showlegend=True,
        legend={"x": 1.02, "y": 0.5, "itemclick": False, "itemdoubleclick": False},
        xaxis=x_axis | {"range": [0, 1]},
        yaxis=y_axis | {"range": [1, 0]},
    )


def _score(scores: tuple[int, ...]) -> str:
    return " ".join(map(str, scores))


def _axis(side: Side) -> tuple[list[float], Trace]:
    """The edges of a side's cells, and ticks for as many scores as have room."""
    total = sum(side.values())
    edges = [ways / total for ways in accumulate(side.values(), initial=0)]
    ticks: dict[float, str] = {}
    for scores, (start, end) in zip(side, pairwise(edges), strict=True):
        if (middle := (start + end) / 2) - max(ticks, default=-1) >= 0.045:
            ticks[middle] = _score(scores)
    marks = {"tickvals": list(ticks), "ticktext": list(ticks.values())}
    return edges, marks | {"showgrid": False, "fixedrange": True}


def _lettering(space: SampleSpace, across: list[float], down: list[float]) -> Trace:
    roomy = [
        ((left + right) / 2, (top + bottom) / 2, letters(losses))
        for (top, bottom), row in zip(pairwise(down), space._cells, strict=True)
        for (left, right), losses in zip(pairwise(across), row, strict=True)
        if min(right - left, bottom - top) > 0.04 and max(len(down), len(across)) <= _LETTERED + 1
    ]
    columns = {key: [each[at] for each in roomy] for at, key in enumerate(("x", "y", "text"))}
    style = {"textfont": {"color": INK}, "hoverinfo": "skip", "showlegend": False}
    return {"type": "scatter", "mode": "text", **columns, **style}
