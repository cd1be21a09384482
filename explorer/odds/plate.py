"""The rulebook's table of the odds of conquest."""

from collections.abc import Iterator

from explorer.core.errors import RulesError
from explorer.core.rules import Rules
from explorer.draw.printed import Cell, Grid, Heading, Part, Prose
from explorer.draw.spec import BLUE, ORANGE, tint
from explorer.odds.battles import checked_fight
from explorer.odds.charts import _rounded

_ARMIES = 10


def conquest_plate(rules: Rules, armies: int = _ARMIES) -> Iterator[Part]:
    yield Heading("Odds of conquest")
    try:
        chances = checked_fight(rules, {}).chain(armies, armies).conquests().tolist()
    except RulesError as error:
        yield Prose(str(error))
        return
    sizes = range(1, armies + 1)
    yield Prose(
        "The exact chance that the attacker wins a battle fought to the end"
        f"{', when nothing aids either side' if rules.design.support else ''}. Attackers go down "
        "and defenders across. The army that stays behind is not counted."
    )
    rows = [[Cell(str(a)), *(_chance(chances[a][d]) for d in sizes)] for a in sizes]
    yield Grid(["Attackers", *(f"v {defenders}" for defenders in sizes)], rows, numbers=True)


def _chance(chance: float) -> Cell:
    colour = tint(BLUE if chance > 0.5 else ORANGE, abs(chance - 0.5) * 1.3)
    return Cell(_rounded(chance).replace("&lt;", "<"), colour)
