"""Risk's parameters, and those that follow from its map."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import Any

from explorer.core.design import Design
from explorer.core.errors import RulesError
from explorer.core.params import Param, Value, group
from explorer.core.rules import Rules
from explorer.maps.board import Board, OwnMap, Region, world
from explorer.odds.combat.rules import COMBAT_PARAMS

from . import missions

BONUSES = "Continent bonuses"
STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}
SET_VALUES = {"first": 4, "second": 6, "third": 8, "fourth": 10, "fifth": 12, "sixth": 15}
FIXED_VALUES = {"infantry": 4, "cavalry": 6, "artillery": 8}


# The first release departed from the printed rules. Its games that this did not touch follow them.
def _all_dealt(values: Mapping[str, Value], seats: int) -> bool:
    return bool(values.get("missions")) and seats < 6


def _one_each(values: Mapping[str, Value], seats: int) -> int:
    return 1 if seats == 2 and values.get("setup") != "random" else 2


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
        Param("absent_colours", False, "Missions against colours that are not in play stay in the "
              "deck.", label="Missions against absent colours", setup=True, formerly=_all_dealt),
        Param("stolen_kill", "fallback", "If another player eliminates a mission's target: fall "
              "back on the plain mission, or win.", choices=("fallback", "wins")),
    ),
    *group(
        "Set-up",
        Param("setup", "deal", "Deal the territories, draft them, or also scatter the armies.",
              choices=("deal", "draft", "random"), label="Set-up", ruling=True, setup=True),
        *(Param(f"starting_armies_{count}", armies, f"Each player's armies, with {count} players.",
                1, 200, label=f"Starting armies, {count} players", setup=True, players=count)
          for count, armies in STARTING_ARMIES.items()),
        Param("neutral_territories", 14, "The neutral's territories, with 2 players.", 0, 40,
              setup=True, players=2),
        Param("neutral_armies", 40, "The neutral's armies, with 2 players.", 0, 200, setup=True,
              players=2),
        Param("armies_per_neutral", 2, "Own armies that a player places before each of the "
              "neutral's.", 1, 10, label="Own armies per neutral", setup=True, formerly=_one_each,
              players=2),
    ),
)
# fmt: on

_TERRITORY_COUNTS = ("victory_territories", "mission_territories", "mission_garrisons")
_ARMY_COUNTS = ("neutral_armies", *(f"starting_armies_{count}" for count in STARTING_ARMIES))


def fit_map(design: Design, source: Any) -> Design:
    """Put a design on a map: its regions give the bonuses, and its size scales the counts."""
    board = _checked_map(source)
    old_bonuses = [name for name, param in design.params.items() if param.group == BONUSES]
    params = [*_counts(design, len(board.territories)), *map(_bonus, board.regions.values())]
    if design.written and board.places.keys() == world().places.keys():
        # A variant has its own numbers for the world. Of a copy, the bonuses are the copy's.
        own = design.written.params
        params = [p if p.group == BONUSES and board is not world() else own[p.name] for p in params]
    for param in params:
        if param.group == BONUSES and param.name in design.params.keys() - old_bonuses:
            raise RulesError(
                f"The bonus of {param.label} would be called {param.name}, as another parameter "
                "is. Rename the region, or the parameter."
            )
    rules = tuple(r for r in design.rules if (r.how, r.clause) != ("remark", missions.CLAUSE))
    return replace(design, rules=rules).extend(
        params=params, without=old_bonuses, chapters=[missions.mission_chapter(board)], board=board
    )


def map_rows(rules: Rules) -> Iterable[Sequence[Any]]:
    from explorer.maps.rows import table_of

    return table_of(rules.design.board, rules.params)


def _checked_map(board: object) -> Board:
    if isinstance(board, OwnMap) or board is world():
        return board
    from explorer.maps.loading import load_map  # slow to load, and a worker never needs it

    return load_map(board)


def _counts(design: Design, size: int) -> Iterator[Param]:
    """The numbers of territories and armies, each the same share of this map as of the world."""
    classic = {param.name: int(param.default) for param in PARAMS if type(param.default) is int}

    def scaled(name: str, high: int, rounded: Callable[[Fraction], int]) -> Param:
        default = rounded(Fraction(classic[name] * size, len(world().territories)))
        return replace(design.params[name], default=default, high=high)

    yield from (scaled(name, size, ceil) for name in _TERRITORY_COUNTS if name in design.params)
    yield from (scaled(name, max(200, 4 * size), round) for name in _ARMY_COUNTS)
    yield scaled("neutral_territories", max(size - 2, 1), floor)


def _bonus(region: Region) -> Param:
    help = f"Armies a turn for holding all of {region.name}."
    low, high = min(2 * region.bonus, 0), max(30, 2 * region.bonus)
    return Param(region.param, region.bonus, help, low, high, group=BONUSES, label=region.name)
