"""Setting up Risk: territories, armies, cards and missions."""

from itertools import cycle, islice

from explorer.core.book import Chapter
from explorer.core.errors import RulesError
from explorer.core.table import Table

from .cards import new_deck
from .questions import Claim, Place
from .state import NEUTRAL, UNCLAIMED, RiskState

chapter = Chapter("Setting up")


@chapter.rule("R1")
def set_up_risk(table: Table) -> None:
    """The map is divided into territories, grouped in continents. Every border works both ways."""
    risk: RiskState = table.risk
    risk.owner = dict.fromkeys(table.board.territories, UNCLAIMED)
    risk.armies = dict.fromkeys(table.board.territories, 0)
    risk.hands = [[] for _ in table.seats]
    risk.missions = [None for _ in table.seats]
    risk.deck = new_deck(table)
    table.rules.deal_missions(table)
    table.emit("map_laid_out")
    table.rules.share_territories(table)
    table.rules.place_starting_armies(table)


@chapter.rule("R2")
def share_territories(table: Table) -> None:
    """[setup!=draft] The territories are dealt out, and each gets one of its owner's armies.

    [setup!=draft] Ruling: Territories left over after an even deal go to random players.

    [setup=draft] The players claim the territories in turn, with one army each.
    """
    risk: RiskState = table.risk
    free = list(table.board.territories)
    shared = len(free) - table.rules.neutral_share(table)
    if shared < len(table.seats):
        raise RulesError(
            f"{shared} territories are too few for {len(table.seats)} players. "
            "Seat fewer, or use a larger map."
        )
    if table.params.setup == "draft":
        for seat in islice(cycle(table.seats), shared):
            territory = table.ask(seat, Claim())
            risk.owner[territory], risk.armies[territory] = seat, 1
            table.emit("claimed", seat, territory=territory)
    else:
        seats = list(table.seats)
        table.chance["deal"].shuffle(free)
        table.chance["deal"].shuffle(seats)
        for territory, seat in zip(free[:shared], cycle(seats)):
            risk.owner[territory], risk.armies[territory] = seat, 1
    for territory in risk.held(UNCLAIMED):
        risk.owner[territory], risk.armies[territory] = NEUTRAL, 1
    table.emit("territories_shared")


@chapter.rule("R3")
def neutral_share(table: Table) -> int:
    """With two players, a neutral third colour gets {neutral_territories} territories and
    {neutral_armies} armies. It only defends, and need not be conquered."""
    return int(table.params.neutral_territories) if len(table.seats) == 2 else 0


@chapter.rule("R2")
def place_starting_armies(table: Table) -> None:
    """With 2, 3, 4, 5 or 6 players, each starts with {starting_armies_2}, {starting_armies_3},
    {starting_armies_4}, {starting_armies_5} or {starting_armies_6} armies, those that hold the
    territories included.

    [setup!=random] The players place the rest in turn, one at a time. Where there is a neutral,
    each places {armies_per_neutral} of their own and then one of the neutral's.

    [setup=random] The rest are scattered over their owner's territories at random.
    """
    risk: RiskState = table.risk
    each = table.params[f"starting_armies_{len(table.seats)}"]
    left = {seat: each - risk.count(seat) for seat in table.seats}
    left[NEUTRAL] = risk.count(NEUTRAL) and table.params.neutral_armies - risk.count(NEUTRAL)
    if table.params.setup == "random":
        for owner, armies in left.items():
            held = risk.held(owner)
            for _ in range(armies):
                risk.armies[table.chance["deal"].pick(held)] += 1
        return
    one_army = {owner: Place(owner, 1) for owner in left}
    at_a_time = table.params.armies_per_neutral if risk.count(NEUTRAL) else 1
    for _ in range(max(left.values())):
        for seat in table.seats:
            for owner in [seat] * at_a_time + [NEUTRAL]:
                if left[owner] > 0:
                    territory, _ = table.ask(seat, one_army[owner])
                    risk.armies[territory] += 1
                    left[owner] -= 1
                    if table.heeds("deployed"):
                        table.emit("deployed", seat, territory=territory, left=left[owner])
