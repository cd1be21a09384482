"""Risk's parameters, and those that follow from its map."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from explorer.boards.board import Board, world
from explorer.combat.rules import COMBAT_PARAMS
from explorer.engine.design import Design
from explorer.engine.errors import RulesError
from explorer.engine.params import Param, group

BONUSES = "Continent bonuses"
STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}
SET_VALUES = {"first": 4, "second": 6, "third": 8, "fourth": 10, "fifth": 12, "sixth": 15}
FIXED_VALUES = {"infantry": 4, "cavalry": 6, "artillery": 8}

# fmt: off
PARAMS = (
    *COMBAT_PARAMS,
    Param("retreat", True, "The attacker may break off after any roll.", group="Combat"),
    *group(
        "Armies",
        Param("territories_per_army", 3, "Territories that earn one army a turn.", 1, 20),
        Param("min_reinforcements", 3, "The fewest armies that territories earn in a turn.", 0, 50,
              label="Minimum reinforcements"),
        Param("fortify", "adjacent", "Fortify a neighbour, or any territory linked by one's own.",
              choices=("adjacent", "connected")),
    ),
    *group(
        "Cards",
        Param("cards", "escalating", "What a set of cards pays, if there are cards.",
              choices=("escalating", "fixed", "none")),
        *(Param(f"{nth}_set", armies, f"Escalating cards: armies for the game's {nth} set.", 0, 100)
          for nth, armies in SET_VALUES.items()),
        Param("later_set_step", 5, "Escalating cards: how much more each later set pays.", 0, 50,
              label="Rise for later sets"),
        *(Param(f"{symbol}_set", armies, f"Fixed cards: armies for three {symbol}.", 0, 100)
          for symbol, armies in FIXED_VALUES.items()),
        Param("mixed_set", 10, "Fixed cards: armies for one of each.", 0, 100),
        Param("card_territory_bonus", 2, "Extra armies on own land that a set shows.", 0, 20),
        Param("forced_trade_cards", 5, "Cards that force a trade at the start of a turn.", 3, 12,
              label="Cards that force a trade"),
        Param("elimination_trade_cards", 6, "Cards that force a trade after an elimination.", 3, 12,
              label="The same after an elimination"),
        Param("wild_cards", 2, "Wild cards in the deck.", 0, 12, setup=True),
    ),
    *group(
        "Victory",
        Param("victory_territories", 42, "Holding this many territories wins.", 1, 42,
              label="Territories to win"),
        Param("missions", False, "Each player can also win by a secret mission.", setup=True),
        Param("mission_territories", 24, "Territories for the plain mission.", 1, 42),
        Param("mission_garrisons", 18, "Territories for the mission that needs garrisons.", 1, 42),
        Param("mission_garrison_size", 2, "Armies on each territory for that mission.", 1, 10),
        Param("stolen_kill", "fallback", "If another player eliminates a mission's target: fall "
              "back on the plain mission, or win.", choices=("fallback", "wins")),
    ),
    *group(
        "Set-up",
        Param("setup", "deal", "Deal the territories, draft them, or also scatter the armies.",
              choices=("deal", "draft", "random"), label="Set-up", ruling=True, setup=True),
        *(Param(f"starting_armies_{count}", armies, f"Each player's armies, with {count} players.",
                1, 200, label=f"Starting armies, {count} players", setup=True)
          for count, armies in STARTING_ARMIES.items()),
        Param("neutral_territories", 14, "The neutral's territories, with 2 players.", 0, 40,
              setup=True),
        Param("neutral_armies", 40, "The neutral's armies, with 2 players.", 0, 200, setup=True),
    ),
)
# fmt: on

_TERRITORY_COUNTS = ("victory_territories", "mission_territories", "mission_garrisons")
_ARMY_COUNTS = ("neutral_armies", *(f"starting_armies_{count}" for count in STARTING_ARMIES))


def fit_map(design: Design, board: Board | Mapping[str, Any]) -> Design:
    """Put a design on a map: its regions give the bonuses, and its size scales the counts."""
    if isinstance(board, Mapping):
        board = Board(board)
    if not isinstance(board, Board):
        raise RulesError(f"Expected a map, such as rx.load_map('island.csv'), not {board!r}.")
    size = len(board.territories)
    classic = {param.name: param for param in PARAMS}

    def scaled(name: str, high: float | None) -> Param:
        share = int(classic[name].default) / len(world().territories)
        return replace(design.params[name], default=max(round(share * size), 1), high=high)

    params = [scaled(name, size) for name in _TERRITORY_COUNTS if name in design.params]
    params += [scaled(name, max(200, 4 * size)) for name in _ARMY_COUNTS]
    params.append(scaled("neutral_territories", max(size - 2, 1)))
    for region in board.regions.values():
        help = f"Armies a turn for holding all of {region.name}."
        low, high = min(region.bonus, 0), max(30, 2 * region.bonus)
        params.append(
            Param(region.param, region.bonus, help, low, high, group=BONUSES, label=region.name)
        )
    old_bonuses = [name for name, param in design.params.items() if param.group == BONUSES]
    return design.extend(params=params, without=old_bonuses, board=board)
