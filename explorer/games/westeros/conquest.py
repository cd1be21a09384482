"""A territory changes hands; a house falls; the game is won."""

from math import ceil
from typing import NamedTuple

from explorer.core.book import Chapter
from explorer.core.table import Table
from explorer.core.view import View

from .state import UNDEAD, Realm, pair

chapter = Chapter("Conquest and victory")


class Seizure(NamedTuple):
    """What has changed hands, and is yet to be announced."""

    seat: int
    territory: str
    loser: int
    ships: int
    garrison: int | None  # the house that was under siege there


def speaker(seat: int) -> int | None:
    """The seat of an event. The undead have none."""
    return None if seat == UNDEAD else seat


def seize(realm: Realm, seat: int, territory: str) -> Seizure:
    """Give a territory to the side whose pieces now stand on it, all within one step."""
    garrison = realm.sieges[territory][0] if territory in realm.sieges else None
    seizure = Seizure(
        seat, territory, realm.owner[territory], realm.ships.get(territory, 0), garrison
    )
    realm.owner[territory] = seat
    realm.gained.append(territory)
    if seat == UNDEAD and seizure.ships:
        realm.ships[territory] = 0
        realm.sailed.pop(territory, None)
    if garrison == seat:
        realm.shift_all(realm.board.citadels[territory], territory)
        del realm.sieges[territory]
    return seizure


def end_siege(realm: Realm, territory: str) -> None:
    """The garrison is gone, and the citadel is the besieger's."""
    realm.wipe(realm.board.citadels[territory])
    del realm.sieges[territory]


@chapter.rule("W16")
def after_seizure(table: Table, seizure: Seizure) -> None:
    """Ruling: Ships go with their port, whether it is taken by land, besieged or bribed.

    Ruling: A house lifts a siege by retaking the territory. Anyone else who takes it carries the
    siege on, with its count; an alliance with the garrison's house then ends, without penalty.
    """
    seat, territory, loser, ships, garrison = seizure
    if ships and seat == UNDEAD:
        table.emit("ships_lost", loser, territory=territory, ships=ships)
    elif ships:
        table.tally(seat, "ships_captured", ships)
        table.emit("ships_captured", seat, territory=territory, loser=loser, ships=ships)
    if garrison == seat:
        table.emit("siege_lifted", seat, territory=territory)
    elif garrison is not None:
        table.emit("siege_inherited", speaker(seat), territory=territory, defender=garrison)
        if table.westeros.alliances.pop(pair(seat, garrison), None):
            table.emit("alliance_ended", seat, ally=garrison)
    if seat == UNDEAD and loser >= 0:
        table.tally(loser, "lost_to_undead")
    table.rules.check_fall(table, loser, seat)
    table.rules.check_victory(table, seat)


@chapter.rule("W12")
def check_fall(table: Table, seat: int, victor: int) -> None:
    """Ruling: A house falls once it has lost all its land and every besieged garrison. Nobody
    inherits its gold."""
    realm: Realm = table.westeros
    if seat >= 0 and not realm.lives(seat):
        realm.gold[seat] = 0
        realm.alliances = {two: terms for two, terms in realm.alliances.items() if seat not in two}
        table.emit("defeated", seat, by=victor)
        for survivor in realm.survivors():
            table.rules.check_victory(table, survivor)


@chapter.rule("W18")
def territories_to_win(view: View) -> int:
    """A house wins by dominating Westeros.

    Ruling: That means holding a share of {victory_share} of the territories, rounded up, or being
    the last house alive. A besieged territory counts for its besieger.
    """
    share: float = view.params.victory_share
    return ceil(share * len(view.board.territories) - 1e-9)  # a float can overshoot a whole number


@chapter.rule()
def check_victory(table: Table, seat: int) -> None:
    realm: Realm = table.westeros
    if seat >= 0:
        dominates = realm.count(seat) >= table.rules.territories_to_win(table)
        if dominates or not realm.has_rival(seat):
            # A share that was lowered in mid-game can be held by several. The largest realm wins.
            table.end([max((seat, *table.seats), key=realm.count)], "conquest")
