"""A game with known answers, that costs next to nothing to play.

Each turn its player wins with the chance `luck` per cent, so the turns are geometric: with the
default of 20 they average 5, and of two players the first wins 1 / (2 - 0.2) = 5/9 of the games.
"""

import explorer as rx
from explorer.bots.random import RANDOM
from explorer.core.base import BASE
from explorer.core.book import Chapter
from explorer.core.bots import Bot, Strategy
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


class Bold(Bot):
    def on_choice(self, view, question):
        return "leap"


def styled_dash(table, seat):
    """A toll takes from the chance of those who walk, and adds to that of those who leap."""
    toll = table.params.toll * (1 if table.choose(seat, "How?", ["walk", "leap"]) == "leap" else -1)
    if table.chance["dice"].below(100) < table.params.luck + toll * (3 if toll > 0 else 1):
        table.end([seat], "dash")


STYLED = RuleSet(
    DASH.design.extend(
        params=[Param("toll", 0, "Slows walkers and speeds leapers.", 0, 19)],
        bots={
            "balanced": Strategy(Bot, "Walks."),
            "bold": Strategy(Bold, "Leaps."),
            "random": RANDOM,
        },
    )
).replace("dash", styled_dash)
SHORT = rx.rules("risk", victory_territories=20)  # real games of a few rounds
TABLES = ("games", "players", "rounds", "battles")


def assert_same(one, other):
    for name in TABLES:
        assert getattr(one, name).equals(getattr(other, name)), name
