"""The undead, who come over the Wall and march south."""

from explorer.core.book import Chapter
from explorer.core.events import Event
from explorer.core.table import Table

from .fights import aid_against, can_kill
from .hosts import Host
from .state import BEYOND_THE_WALL, NEUTRAL, UNDEAD, Realm

chapter = Chapter("The undead")


@chapter.on("round_ended", "W19")
def undead_turn(table: Table, event: Event) -> None:
    """[undead] Once the last neutral troop is gone, the undead invade. They fight with dice of
    {undead_sides} sides.

    [undead] Ruling: Bribed neutrals count as gone. From that round on, the undead have a turn
    after the last house. They defend with the same dice, yield nothing, and use neither citadels
    nor ships. They besiege any garrison that retreats, and sink the ships in ports that they take.
    """
    realm: Realm = table.westeros
    if not table.params.undead or (not realm.invaded and NEUTRAL in realm.owner.values()):
        return
    if not realm.invaded:
        realm.invaded = True
        table.emit("undead_awoke")
    table.rules.tighten_sieges(table, UNDEAD)
    for origin in sorted(realm.held(UNDEAD), key=table.board.latitude.get, reverse=True):
        table.rules.undead_march(table, origin)
    table.rules.undead_arrive(table)


@chapter.rule("W19")
def undead_march(table: Table, origin: str) -> None:
    """[undead] Each turn the undead try to move one territory south.

    [undead] Ruling: Each stack acts once, the southernmost first, and leaves one behind. Of its
    neighbours farther south it attacks the enemy with the fewest troops, or the southernmost such,
    and fights to the end. It passes over any that it could not hurt. With no enemy there, it joins
    the southernmost undead neighbour; with no neighbour to the south, it stays.
    """
    realm: Realm = table.westeros
    latitude, troops = table.board.latitude, realm.troops
    force = troops[origin] - 1, 0, 0
    south = [each for each in realm.adjacent[origin] if latitude[each] > latitude[origin]]
    if not south or not force[0]:
        return
    south.sort(key=latitude.get, reverse=True)
    enemies = [each for each in south if realm.owner[each] != UNDEAD]
    if not enemies:
        realm.shift(origin, south[0], force)
        table.emit("moved", origin=origin, target=south[0], force=force, ships=0)
    for target in sorted(enemies, key=troops.__getitem__):
        aid = aid_against(realm, UNDEAD, force, target)
        if can_kill(table.rule_set, aid, force[0], troops[target]):
            table.rules.engage(table, Host(UNDEAD, origin, target, origin, force[0]))
            return


@chapter.rule("W19")
def undead_arrive(table: Table) -> None:
    """[undead] Each turn a die of {undead_arrival_sides} sides says how many more invade the Gift.

    [undead] Ruling: They come after the stacks have acted. They all attack the Gift, to the death,
    or join the undead who hold it.
    """
    realm: Realm = table.westeros
    arrivals = table.chance["undead"].roll(table.params.undead_arrival_sides)
    gate = table.board.gate
    joining = realm.owner[gate] == UNDEAD
    realm.troops[gate if joining else BEYOND_THE_WALL] += arrivals
    table.emit("undead_arrived", troops=arrivals, joining=joining)
    if not joining:
        host = Host(UNDEAD, BEYOND_THE_WALL, gate, BEYOND_THE_WALL, arrivals)
        table.rules.engage(table, host)


@chapter.rule("W19")
def raise_the_dead(table: Table, territory: str, destroyed: int) -> None:
    """[undead] Those who die defending a territory against the undead rise with them if it falls.

    [undead] Ruling: Each troop, knight and catapult lost in that battle rises as one undead.
    """
    table.westeros.troops[territory] += destroyed
    table.emit("undead_rose", territory=territory, troops=destroyed)
