"""A game with known answers, that costs next to nothing to play.

Each turn its player wins with the chance `luck` per cent, so the turns are geometric: with the
default of 20 they average 5, and of two players the first wins 1 / (2 - 0.2) = 5/9 of the games.
"""

import explorer as rx
from explorer.bots.random import RANDOM
from explorer.core.base import BASE
from explorer.core.book import Chapter
from explorer.core.design import Turn
from explorer.core.params import Param
from explorer.record.ruleset import RuleSet

QUIET = {"workers": 1, "progress": False}
chapter = Chapter("Dash")


@chapter.rule()
def dash(table, seat):
    params = table.params
    table.tally(seat, "fuel", params.fuel)
    if table.chance["dice"].below(100) < params.luck + (20 if params.wind == "fair" else 0):
        table.end([seat], "dash")


@chapter.rule()
def plays(view, seat):
    return True


DASH = RuleSet(
    BASE.extend(
        name="dash",
        title="Dash",
        params=[
            Param("luck", 20, "The chance of winning in a turn.", 0, 80),
            Param("wind", "calm", "A fair wind adds 20.", choices=("calm", "foul", "fair")),
            Param("fuel", 3, "Burnt each turn.", 0, 100),
            Param("paint", 5.0, "Does nothing.", 0, 10),
            Param("flag", False, "Does nothing."),
        ],
        chapters=[chapter],
        turns={"dash": Turn("Dash", "dash", "plays")},
        bots={"balanced": RANDOM},
        default_seats=2,
    )
)
SHORT = rx.rules("risk", victory_territories=18)  # real games of a few rounds
TABLES = ("games", "players", "rounds", "battles")


def assert_same(one, other):
    for name in TABLES:
        assert getattr(one, name).equals(getattr(other, name)), name
