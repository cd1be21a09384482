"""The parameters of Westeros, and what can aid a side in its battles."""

from explorer.core.errors import RulesError
from explorer.core.params import Param, group
from explorer.core.rules import Rules
from explorer.odds.combat.rules import COMBAT_PARAMS

# fmt: off
PARAMS = (
    *group(
        "Muster and gold",
        Param("muster", "add", "Add the yield every turn, or only top the house's troops up.",
              choices=("add", "top_up"), ruling=True),
        Param("top_up_turns", 3, "Topping up stops at this many turns' yield.", 1, 20,
              label="Top up to (turns)", ruling=True),
        Param("territory_troops", 1, "Troops that each territory yields.", 0, 10,
              label="Troops per territory"),
        Param("town_troops", 1, "More troops for a town.", 0, 10, label="Troops per town"),
        Param("port_troops", 1, "More troops for a port.", 0, 10, label="Troops per port"),
        Param("citadel_troops", 3, "More troops for a citadel.", 0, 20, label="Troops per citadel"),
        Param("town_gold", 1, "Gold that a town yields.", 0, 10, label="Gold per town"),
        Param("port_gold", 1, "Gold that a port yields.", 0, 10, label="Gold per port"),
        Param("citadel_gold", 1, "Gold that a citadel yields.", 0, 10, label="Gold per citadel"),
        Param("neutrals_grow", False, "Neutral territories muster once a round.", ruling=True),
    ),
    *group(
        "Prices",
        Param("troop_cost", 1, "Gold for a troop.", 1, 30, ruling=True),
        Param("knight_cost", 3, "Gold for a knight.", 1, 30),
        Param("catapult_cost", 3, "Gold for a catapult.", 1, 30),
        Param("fortification_cost", 3, "Gold for a fortification.", 1, 30),
        Param("ship_cost", 3, "Gold for a ship.", 1, 30),
    ),
    *COMBAT_PARAMS,
    *group(
        "Knights, catapults and walls",
        Param("knight_bonus", 1, "What each knight adds to its side's highest die.", 0, 5),
        Param("catapult_sides", 8, "Sides on the die that a catapult gives.", 2, 20,
              label="Sides of a catapult's die"),
        Param("fortification", "plus_one", "A fortification adds to each defence die, or makes "
              "them all larger.", choices=("plus_one", "d8"), ruling=True),
        Param("fortification_bonus", 1, "What it adds to each defence die, if it adds.", 0, 5,
              ruling=True),
        Param("fortification_sides", 8, "Sides on the defence dice, if it makes them larger.",
              2, 20, label="Sides of a fortified die", ruling=True),
        Param("citadel_bonus", 2, "What defenders inside a citadel add to each die.", 0, 10),
        Param("siege_turns", 3, "Turns after which a siege eliminates the garrison.", 1, 20),
    ),
    *group(
        "Ships",
        Param("ship_range", 4, "How many ports along the coast a ship can sail.", 0, 13),
        Param("ship_crew", 3, "The most troops in a ship's fighting crew.", 1, 20,
              label="Crew per ship"),
        Param("ship_passengers", 3, "More troops that a ship carries, who do not fight at sea.",
              0, 20, label="Passengers per ship"),
        Param("ship_knights", 3, "The most knights on a ship.", 0, 20, label="Knights per ship"),
        Param("ship_catapults", 1, "The most catapults on a ship.", 0, 10,
              label="Catapults per ship"),
        Param("ship_limit", 0, "No ship can be bought while this many are afloat. 0 is no limit.",
              0, 50, ruling=True),
        Param("white_lines", "walkable", "Troops can march over the white lines, or need ships.",
              choices=("walkable", "ships_only"), ruling=True),
    ),
    *group(
        "Treachery",
        *(param for size, gold, roll in (("small", 1, 2), ("medium", 2, 4), ("large", 3, 5))
          for param in (
            Param(f"{size}_bribe", gold, f"Gold for a {size} bribe.", 1, 20),
            Param(f"{size}_bribe_roll", roll, f"The highest roll on which a {size} bribe works.",
                  0, 20, label=f"{size.title()} bribe works up to"),
        )),
        Param("treachery_sides", 6, "Sides on the die that is rolled for each bribe.", 2, 20,
              label="Sides of the treachery die"),
    ),
    *group(
        "Alliances and victory",
        Param("victory_share", 0.67, "The share of the territories that wins.", 0.3, 1.0,
              label="Share of the map to win", step=0.01, ruling=True),
        Param("stable_alliance_rounds", 3, "Rounds for which all survivors must be allied before "
              "they can share the win.", 1, 50, label="Rounds for a stable alliance", ruling=True),
        Param("notice_rounds", 1, "Rounds of notice that end an open alliance.", 1, 10,
              label="Rounds of notice", ruling=True),
        Param("betrayal_costs_troops", False, "A betrayal costs the next muster, as well as gold.",
              ruling=True),
    ),
    *group(
        "The undead",
        Param("undead", True, "The undead invade once the last neutral troop is gone."),
        Param("undead_arrival_sides", 8, "Sides on the die for how many arrive each round.", 1, 40,
              label="Sides of the arrival die"),
        Param("undead_sides", 8, "Sides on the dice with which the undead fight.", 2, 20,
              label="Sides of the undead's dice"),
    ),
    *group(
        "Set-up",
        Param("starting_yields", 1, "Turns of its yield with which each territory starts.", 1, 10,
              label="Starting troops (turns)", ruling=True, setup=True),
        Param("starting_gold", 0, "Gold with which each house starts.", 0, 100,
              ruling=True, setup=True),
        Param("starting_ships", 1, "Ships with which each mainland house starts.", 0, 10,
              setup=True),
        Param("islander_ships", 2, "Ships with which the Iron Islanders start.", 0, 10,
              label="Iron Islanders' ships", setup=True),
    ),
)

SUPPORT = (
    Param("attack_knights", 0, "Knights with the attacker.", 0, 1000, label="Attacking knights"),
    Param("defense_knights", 0, "Knights with the defender.", 0, 1000, label="Defending knights"),
    Param("attack_catapults", 0, "Catapults with the attacker.", 0, 1000,
          label="Attacking catapults"),
    Param("defense_catapults", 0, "Catapults with the defender.", 0, 1000,
          label="Defending catapults"),
    Param("fortified", False, "The defender has a fortification."),
    Param("citadel", False, "The defender is inside a citadel."),
    Param("attack_undead", False, "The attackers are undead.", label="Undead attack"),
    Param("defense_undead", False, "The defenders are undead.", label="Undead defend"),
)
# fmt: on


def check_ties_end(rules: Rules) -> None:
    """Whatever the plain bonuses, a knight or a wall can bring two one-sided dice level."""
    params = rules.params
    if params.attack_sides == params.defense_sides == 1 and params.ties == "reroll":
        raise RulesError(
            "With one-sided dice and ties='reroll', a battle can tie for ever. "
            "Give the dice more sides, or let a side win ties."
        )
