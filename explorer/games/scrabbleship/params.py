"""Scrabbleship's parameters, and the fleet that they describe."""

from explorer.core.design import Preset
from explorer.core.errors import RulesError
from explorer.core.params import Param, Params, group
from explorer.core.rules import Rules

from .word_files import pinned

FLEET = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}
EXTRA_SHIPS = {"frigate": 4, "corvette": 3}

# fmt: off
PARAMS = (
    *group(
        "Words",
        Param("rack_size", 9, "Tiles on a full rack.", 2, 15, ruling=True),
        Param("shot", "whole_word", "What a word fires at: every square of every word formed, or "
              "only the squares of the new tiles.", choices=("whole_word", "new_tiles"),
              label="A word fires at", ruling=True),
        Param("scrabble_bonus", 500, "Dollars for spelling SCRABBLE.", 0, 5000, step=50,
              label="Dollars for SCRABBLE"),
        Param("dollars_per_point", 0, "Dollars that each point of a word pays.", 0, 50,
              ruling=True),
        Param("min_word_length", 2, "The fewest letters in a word.", 2, 5, label="Shortest word"),
        Param("bingo_tiles", 7, "Laying this many tiles at once earns the bingo points.", 2, 15,
              label="Tiles for a bingo", ruling=True),
        Param("bingo_points", 50, "Extra points for a bingo.", 0, 200, label="Points for a bingo"),
        Param("exchange_minimum", 7, "Tiles that the bag must hold for an exchange.", 1, 100,
              label="Tiles in the bag to exchange"),
        Param("when_tiles_run_out", "reset", "Clear the board into the bag and play on, or stop "
              "once nobody can lay a word.", choices=("reset", "stop"), ruling=True),
        Param("passing_rounds", 2, "With 'stop', this many rounds of nothing but passes also end "
              "word play.", 1, 10, label="Rounds of passes that stop play", ruling=True),
        Param("word_list", "", "A text file of your own, with one word on each line. Leave it "
              "empty for the built-in English list.", label="Word list file", accept=pinned),
    ),
    *group(
        "Fleets",
        Param("grid_size", 15, "Squares along each side of the word board and the seas.",
              choices=(15, 10), setup=True),
        Param("extra_ships", 2, "Ships beyond the standard five: a frigate, a corvette, and so on "
              "by turns.", 0, 6, ruling=True, setup=True),
        *(Param(f"{kind}_length", length, f"Squares in a {kind}.", 1, 7,
                ruling=kind in EXTRA_SHIPS, setup=True)
          for kind, length in (FLEET | EXTRA_SHIPS).items()),
    ),
)
# fmt: on

SMALL_BOARD = Preset(
    "A word board the size of Battleship's, with the standard fleet and racks of seven.",
    {"grid_size": 10, "extra_ships": 0, "rack_size": 7},
)


def fleet(params: Params) -> dict[str, int]:
    """The length of each ship that a player starts with."""
    ships = {kind: params[f"{kind}_length"] for kind in FLEET}
    for extra in range(params.extra_ships):
        earlier, which = divmod(extra, len(EXTRA_SHIPS))
        kind = list(EXTRA_SHIPS)[which]
        ships[f"{kind} {earlier + 1}" if earlier else kind] = params[f"{kind}_length"]
    return ships


def check_fleet_fits(rules: Rules) -> None:
    squares, room = sum(fleet(rules.params).values()), rules.params.grid_size**2 // 2
    if squares > room:
        raise RulesError(
            f"A fleet of {squares} squares is too large to hide: the most is half the sea, {room}. "
            "Use fewer or shorter ships, or grid_size=15."
        )
