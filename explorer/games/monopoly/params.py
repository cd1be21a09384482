"""Monopoly's parameters."""

from explorer.core.params import Param, group

from .board import MOST_HOTELS
from .dice import checked_dice


def _always(values: object, seats: int) -> bool:
    return True


# fmt: off
PARAMS = (
    *group(
        "Money",
        Param("starting_cash", 1500, "Each player's dollars at the start.", 0, 10_000, step=50,
              setup=True),
        Param("go_salary", 200, "Dollars for passing or landing on Go.", 0, 1000, step=10,
              label="Salary at Go"),
        Param("income_tax", 200, "The flat income tax.", 0, 1000, step=10),
        Param("income_tax_percent", 10, "The share of net worth that can be paid instead.", 0, 100,
              label="Income tax, % of worth"),
        Param("luxury_tax", 75, "The luxury tax.", 0, 1000, step=5),
        Param("free_parking_jackpot", False, "Taxes and fines go to whoever next lands on Free "
              "Parking.", label="Free Parking jackpot"),
        Param("double_salary_on_go", False, "Landing exactly on Go pays the salary twice.",
              label="Double salary on Go"),
    ),
    *group(
        "Moving and jail",
        Param("move_dice", "2d6", "The dice that move a token, such as 2d6 or 1d20.",
              label="Movement dice", accept=checked_dice),
        Param("doubles_to_jail", 3, "So many doubles in a row send a player to jail.", 1, 10),
        Param("jail_fine", 50, "Dollars to leave jail.", 0, 1000, step=10),
        Param("jail_rolls", 3, "Tries at doubles before the fine must be paid.", 1, 10,
              label="Tries to leave jail"),
        Param("fine_on_last_try", False, "The fine may also be paid in place of the last try.",
              formerly=_always),
        Param("jail_dice", "2d6", "The dice rolled to leave jail.", label="Dice in jail",
              accept=checked_dice, ruling=True),
    ),
    *group(
        "Deeds and rent",
        Param("auctions", True, "A deed that is not bought at its price is auctioned."),
        Param("min_raise", 1, "The lowest first bid, and the least by which a bid is raised.",
              1, 100, label="Smallest raise", ruling=True),
        Param("rent_percent", 100, "Scales every rent. Higher rents bring bankruptcy sooner.",
              0, 1000, step=25, label="Rents, % of printed", ruling=True),
        Param("full_group_multiplier", 2, "Multiplies the rent of a bare street in a full colour "
              "group.", 1, 10, label="Rent factor, full group"),
        Param("railroad_rent", 25, "The rent of one railroad. Each further one doubles it.", 0, 200,
              step=5),
        Param("one_utility_multiplier", 4, "Times the roll: the rent with one utility.", 0, 50,
              label="Rent factor, one utility"),
        Param("both_utilities_multiplier", 10, "Times the roll: the rent with both utilities.",
              0, 50, label="Rent factor, both utilities"),
        Param("mortgage_percent", 50, "The share of a deed's price that a mortgage lends.", 0, 100,
              step=5, label="Mortgage, % of price"),
        Param("interest_percent", 10, "The interest on a mortgage.", 0, 100,
              label="Mortgage interest, %"),
    ),
    *group(
        "Buildings",
        Param("house_supply", 32, "The bank's houses. 0 is no limit.", 0, 88),
        Param("hotel_supply", 12, "The bank's hotels. 0 is no limit.", 0, 44),
        Param("resale_percent", 50, "The share of its cost for which a building is sold.", 0, 100,
              step=5, label="Resale, % of cost"),
        Param("hotels_per_street", 1, "The most hotels on one street.", 1, MOST_HOTELS,
              ruling=True),
        Param("extra_hotel_houses", 5, "A street's further hotels each cost so many houses.", 1, 20,
              label="Further hotel, in houses", ruling=True),
    ),
    *group(
        "Deals",
        Param("bot_offers", 3, "The most deals that a built-in bot offers in a turn.", 0, 10,
              label="A bot's offers a turn", ruling=True),
        Param("max_offers", 20, "The most deals that anyone offers in a turn. 0 bans deals.", 0, 50,
              label="Anyone's offers a turn", ruling=True),
    ),
)
# fmt: on
