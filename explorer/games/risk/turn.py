"""A Risk turn: reinforcing at its start and fortifying at its end."""

from collections.abc import Sequence

from explorer.core.book import Chapter
from explorer.core.errors import RuleFailed
from explorer.core.params import as_whole
from explorer.core.table import Table
from explorer.core.view import View

from .questions import Fortify, Place
from .state import RiskState

chapter = Chapter("A turn of Risk")
fortifying = Chapter("Fortifying")


@chapter.rule()
def risk_turn(table: Table, seat: int) -> None:
    """On their turn a player reinforces, then attacks, then fortifies."""
    risk: RiskState = table.risk
    risk.conquered_this_turn = risk.card_bonus_this_turn = False
    table.rules.check_victory(table, seat)
    table.rules.reinforce(table, seat)
    table.rules.attack_phase(table, seat)
    table.rules.fortify(table, seat)
    table.rules.earn_card(table, seat)


@chapter.rule()
def plays_risk(view: View, seat: int) -> bool:
    """A player without territory takes no turn on the map."""
    return seat in view.risk.owner.values()


@chapter.rule("R4")
def reinforcements(view: View, seat: int) -> int:
    """A player gets one army for every {territories_per_army} territories, rounded down.

    [min_reinforcements] That is raised to {min_reinforcements} if it is less.

    Whole continents add their bonuses: {group:Continent bonuses}.
    """
    risk: RiskState = view.risk
    for_land: int = risk.count(seat) // view.params.territories_per_army
    return max(for_land, int(view.params.min_reinforcements)) + risk.region_bonus(seat)


@chapter.rule("R4")
def reinforce(table: Table, seat: int) -> None:
    """These armies, and any from cards, go on the player's own territories as they choose."""
    earned = table.rules.reinforcements(table, seat)
    armies = earned if type(earned) is int else as_whole(earned)
    if armies is None:
        raise RuleFailed(f"The rule 'reinforcements' must return a whole number, not {earned!r}.")
    armies = max(armies, 0)
    table.emit("reinforced", seat, armies=armies)
    place_armies(table, seat, armies + table.rules.trade_cards(table, seat))


def place_armies(table: Table, seat: int, armies: int) -> None:
    while armies:
        territory, placed = table.ask(seat, Place(seat, armies))
        table.risk.armies[territory] += placed
        armies -= placed
        table.emit("placed", seat, territory=territory, armies=placed)
        if table.params.missions:
            table.rules.check_victory(table, seat)


@fortifying.rule("R10")
def fortify(table: Table, seat: int) -> None:
    """A player may end their turn with one move of armies, leaving at least one behind."""
    move = table.ask(seat, Fortify())
    if move:
        origin, target, armies = move
        table.risk.armies[origin] -= armies
        table.risk.armies[target] += armies
        table.emit("fortified", seat, origin=origin, target=target, armies=armies)
        if table.params.missions:
            table.rules.check_victory(table, seat)


@fortifying.rule("R10")
def fortify_targets(view: View, origin: str) -> Sequence[str]:
    """[fortify=adjacent] The armies go to an own territory next door.

    [fortify=connected] The armies go to any territory linked to theirs by the player's own.
    """
    owner, neighbors = view.risk.owner, view.board.neighbors
    seat = owner[origin]
    if view.params.fortify == "adjacent":
        return [target for target in neighbors[origin] if owner[target] == seat]
    reached, seen = [origin], {origin}
    for here in reached:
        onward = [there for there in neighbors[here] if owner[there] == seat and there not in seen]
        reached += onward
        seen.update(onward)
    return reached[1:]
