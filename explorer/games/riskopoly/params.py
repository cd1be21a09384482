"""The parameters of the bridge between the boards."""

from explorer.core.design import Preset
from explorer.core.errors import RulesError
from explorer.core.params import Param, group
from explorer.core.rules import Rules
from explorer.games.monopoly.dice import checked_dice

SMALL_REALM_GRANTS = {3: 50, 2: 75, 1: 100}

# fmt: off
PARAMS = (
    *group(
        "Armies for money",
        Param("army_cost", 10, "Dollars for one army.", 1, 300),
        Param("army_refund", 5, "Dollars for selling one army.", 0, 300),
        Param("max_armies_bought", 0, "The most armies bought in a turn. 0 is no limit.", 0, 200,
              label="Most armies bought a turn", ruling=True),
        Param("armies_on_sale_from_round", 1, "The first round in which armies can be bought.",
              1, 100, ruling=True),
    ),
    *group(
        "Money for land",
        Param("go_per_territory", 5, "Dollars at Go for each territory.", 0, 100,
              label="At Go, a territory"),
        Param("go_continent_multiplier", 10, "Dollars at Go for each army of continent bonus.",
              0, 100, label="At Go, a bonus army"),
        *(Param(f"go_grant_{held}", grant, f"Dollars at Go instead, for a realm of {held}.", 0, 500,
                step=5, label=f"At Go, a realm of {held}")
          for held, grant in SMALL_REALM_GRANTS.items()),
    ),
    *group(
        "Moving and jail",
        Param("free_dice", "2d10", "Dice that a player may pick instead, for nothing.",
              accept=checked_dice),
        Param("paid_dice", "1d20", "The die that a player may pay to roll.", label="Paid die",
              accept=checked_dice),
        Param("d20_cost", 20, "Dollars to roll the paid die.", 0, 500, step=5,
              label="Price of the d20"),
        Param("d20_limit", "turn", "The paid die can be rolled once a turn, or once a game.",
              choices=("turn", "game"), label="The d20 once a", ruling=True),
    ),
    *group(
        "Deals",
        Param("promises", "binding", "Promises are enforced, or can be broken on the record.",
              choices=("binding", "breakable"), ruling=True),
        Param("promise_rounds", 10, "The most rounds that a promise can last.", 1, 50,
              label="Longest promise", ruling=True),
    ),
    *group(
        "Victory",
        Param("victory_share", 0.8, "Holding this share of the territories wins.", 0.1, 1,
              step=0.05, label="Share of the map to win"),
        Param("team_size", 1, "Players in each team.", 1, 3, setup=True),
    ),
)
# fmt: on

PRESETS = {
    "long_game": Preset(
        "Dear armies, strong defence and high rents: longer games, won on either board.",
        {
            "army_cost": 100,
            "territories_per_army": 10,
            "cards": "none",
            "defense_bonus": 2,
            "starting_cash": 1000,
            "go_salary": 100,
            "rent_percent": 500,
        },
    )
}


def check_prices(rules: Rules) -> None:
    cost, refund = rules.params.army_cost, rules.params.army_refund
    if cost < refund:
        raise RulesError(
            f"army_cost ({cost}) must be at least army_refund ({refund}), or buying and selling "
            "armies would make money from nothing. Lower army_refund first."
        )


def check_teams(rules: Rules) -> None:
    if rules.params.team_size > 1 and rules.params.missions:
        raise RulesError("Missions are for single players. Set team_size=1 or missions=False.")
