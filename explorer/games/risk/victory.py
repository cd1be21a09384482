"""Winning Risk: by conquest, or by a secret mission."""

from collections.abc import Callable

from explorer.core.book import Chapter
from explorer.core.errors import RulesError
from explorer.core.params import Params
from explorer.core.table import Table
from explorer.core.view import View

from .state import Mission, RiskState, mission_deck

chapter = Chapter("Victory")


@chapter.rule()
def check_victory(table: Table, seat: int) -> None:
    # Called whenever this seat may have won. Its move can also complete another's mission.
    if table.params.missions:
        for other in sorted(table.seats, key=lambda other: other != seat):
            if table.rules.mission_met(table, other):
                table.emit("mission_met", other, mission=table.rules.mission(table, other))
                table.end([other], "mission")
    table.rules.win_by_conquest(table, seat)


@chapter.rule("R11")
def win_by_conquest(table: Table, seat: int) -> None:
    """A player wins at once on holding {victory_territories} territories, or on being the last
    player on the map."""
    risk: RiskState = table.risk
    needed = table.params.victory_territories
    if risk.stands_alone(seat) or (needed < len(risk.owner) and risk.count(seat) >= needed):
        # A target that was lowered in mid-game can be met by several. The largest realm wins.
        table.end([max((seat, *table.seats), key=risk.count)], "conquest")


@chapter.on("game_started")
def win_by_the_deal(table: Table, event: object) -> None:
    for seat in sorted(table.seats, key=table.risk.count, reverse=True):
        table.rules.check_victory(table, seat)


@chapter.rule("R12")
def deal_missions(table: Table) -> None:
    """[missions] Each player draws a secret mission, and wins at once on meeting it. Missions
    need three players or more.

    [missions] [not absent_colours] Missions against colours that are not in play are first taken
    out.
    """
    if table.params.missions:
        if len(table.seats) < 3:
            raise RulesError("Missions need 3 players or more. Seat more, or set missions=False.")
        deck = mission_deck(table.board, table.params, len(table.seats))
        table.chance["missions"].shuffle(deck)
        table.risk.missions = deck[: len(table.seats)]


@chapter.rule("R12")
def mission(view: View, seat: int) -> Mission | None:
    """[missions] A mission to eliminate a colour that is one's own becomes that of holding
    {mission_territories} territories.

    [missions] [absent_colours] So does one against a colour that is not in play.

    [missions] [stolen_kill=fallback] So does one whose target another player eliminates.

    [missions] [stolen_kill=wins] It is met whoever eliminates the target.
    """
    drawn: Mission | None = view.risk.missions[seat]
    if drawn and drawn[0] == "eliminate":
        target = drawn[1]
        stolen = view.risk.defeated_by.get(target, seat) != seat
        if target == seat or target not in view.seats:
            return ("territories",)
        if stolen and view.params.stolen_kill == "fallback":
            return ("territories",)
    return drawn


@chapter.rule("R12")
def mission_met(view: View, seat: int) -> bool:
    """[missions] The missions: hold {mission_territories} territories; hold {mission_garrisons}
    with {mission_garrison_size} armies each; hold certain continents; or eliminate a
    colour."""
    risk: RiskState = view.risk
    params, held = view.params, risk.held(seat)
    match view.rules.mission(view, seat) if held else None:
        case ("territories",):
            return bool(len(held) >= params.mission_territories)
        case ("garrisons",):
            garrisons = sum(risk.armies[each] >= params.mission_garrison_size for each in held)
            return bool(garrisons >= params.mission_garrisons)
        case ("continents", first, second, more):
            whole = [region.name for region in risk.regions_held(seat)]
            return bool(first in whole and second in whole and len(whole) >= 2 + more)
        case ("eliminate", target):
            return not risk.count(target)
    return False


def mission_text(view: View, goal: Mission) -> str:
    return mission_in_words(view.params, goal, view.name)


def mission_in_words(params: Params, goal: Mission, name: Callable[[int], str]) -> str:
    match goal:
        case ("garrisons",):
            each = params.mission_garrison_size
            return f"hold {params.mission_garrisons} territories with {each} armies each"
        case ("continents", first, second, more):
            return (
                f"hold {first}, {second} and a third continent"
                if more
                else f"hold {first} and {second}"
            )
        case ("eliminate", target):
            return f"eliminate {name(target)}"
    return f"hold {params.mission_territories} territories"
