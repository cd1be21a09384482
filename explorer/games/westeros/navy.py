"""Attacks by sea: the battle between fleets, captured ships, and the landing."""

from explorer.core.book import Chapter
from explorer.core.table import Table

from .battles import move_in
from .conquest import Seizure
from .fights import aid_at_sea, combat
from .fleets import Crew, Ship, aboard, crews, loaded
from .hosts import Host, PressOn
from .state import Realm

chapter = Chapter("War at sea")


@chapter.rule("W13")
def attack_by_sea(table: Table, host: Host) -> None:
    """Ships that carry troops can attack any shore in range. The defender of a port may first
    meet them with ships, crewed from its garrison.

    Ruling: One troop stays in the port that the attackers leave. Everyone who comes through the
    sea battle lands, and fights as on land. If that fails, the ships and any survivors sail home;
    knights and catapults are lost if no troop is left to them.
    """
    realm: Realm = table.westeros
    seat, origin, target = host.seat, host.origin, host.target
    defender = realm.owner[target]
    route = {"origin": origin, "target": target, "defender": defender}
    if table.heeds("sailed"):
        table.emit("sailed", seat, **route, force=host.force, ships=host.ships)
    through, seizure = True, None
    if realm.ships.get(target):
        through, seizure = table.rules.meet_at_sea(table, host)
    taken = bool(seizure)
    if through:
        if not seizure:
            table.rules.capture_ships(table, host)
        table.tally(seat, "landings")
        if table.heeds("landed"):
            table.emit("landed", seat, **route, force=host.force, unopposed=taken)
        if seizure:
            table.rules.after_seizure(table, seizure)
        else:
            taken = table.rules.engage(table, host)
    if taken and target not in realm.ships:
        table.rules.berth(table, seat, origin, target, host.ships)
    elif host.ships:
        port = target if taken else origin
        realm.sail(origin, port, host.ships)
        table.emit("berthed", seat, origin=target, target=port, ships=host.ships)


@chapter.rule("W14")
def meet_at_sea(table: Table, host: Host) -> tuple[bool, Seizure | None]:
    """A ship that loses its whole crew sinks with everyone aboard.

    Ruling: Each side crews its ships and puts them in order; a defender may put every troop
    aboard. The first two ships fight with the dice of a land battle, without walls, and the
    survivor meets the next, until a fleet is gone or the attacker withdraws. Passengers never
    replace crew. Defending crews then go back ashore. If none of the garrison is left, the
    attackers take the port unopposed.
    """
    realm: Realm = table.westeros
    seat, origin, target = host.seat, host.origin, host.target
    defender = realm.owner[target]
    fleet = loaded(table.params, host.force, host.ships)
    if aboard(fleet) != host.force:  # the rules have changed since the ships were loaded
        fleet = _overloaded(fleet, host)
    elif host.ships > 1:
        fleet = table.ask(seat, Crew(target, host.force, host.ships))
    guard = table.ask(defender, Crew(target, realm.force(target), realm.ships[target], fleet))
    if not guard:
        return True, None

    mine, theirs, seizure, choice = list(fleet), list(guard), None, "roll"
    route = {"origin": origin, "target": target, "defender": defender}
    table.tally(seat, "sea_battles")
    table.emit("fleets_met", seat, **route, attacking=fleet, defending=guard)
    while mine and theirs and choice != "withdraw":
        one, other = mine[0], theirs[0]
        aid = aid_at_sea(one, other)
        realm.last_roll = aid, one[0], other[0]
        fight = combat(table.rule_set, aid)
        attack, defense, lost, killed = fight.roll(table.chance["dice"], one[0], other[0])
        my_wreck, their_wreck = _hit(realm, origin, mine, lost), _hit(realm, target, theirs, killed)
        (host.troops, host.knights, host.catapults), host.ships = aboard(mine), len(mine)
        if not realm.troops[target]:
            realm.wipe(target)
            seizure = move_in(realm, host, host.troops)
        if table.heeds("rolled_at_sea"):
            table.emit(
                "rolled_at_sea", seat, **route, attack=attack, defense=defense,
                attacker_losses=lost, defender_losses=killed,
            )  # fmt: skip
        for loser, ship in (seat, my_wreck), (defender, their_wreck):
            if ship:
                table.emit("ship_sunk", loser, territory=target, force=(ship[3], ship[1], ship[2]))
        if mine and theirs and choice == "roll":
            choice = table.ask(seat, PressOn(target, crews(mine), crews(theirs), at_sea=True))
    table.emit(
        "sea_battle", seat, **route, attacker_losses=len(fleet) - len(mine),
        defender_losses=len(guard) - len(theirs), won=not theirs, withdrew=bool(mine and theirs),
    )  # fmt: skip
    host.stop_at = max(min(host.stop_at, host.troops - 1), 0)
    return not theirs, seizure


def _hit(realm: Realm, port: str, fleet: list[Ship], losses: int) -> Ship | None:
    """Take losses from the first ship's crew. Returns the ship if that sinks it."""
    crew, knights, catapults, passengers = ship = fleet[0]
    if losses < crew:
        realm.troops[port] -= losses
        fleet[0] = crew - losses, knights, catapults, passengers
        return None
    realm.remove(port, aboard([fleet.pop(0)]))
    realm.ships[port] -= 1
    return ship


def _overloaded(fleet: tuple[Ship, ...], host: Host) -> tuple[Ship, ...]:
    """The fleet with whatever found no room crowded into its last ship."""
    troops, knights, catapults = map(int.__sub__, host.force, aboard(fleet))
    last = fleet[-1]
    return *fleet[:-1], (last[0], last[1] + knights, last[2] + catapults, last[3] + troops)


@chapter.rule("W16")
def capture_ships(table: Table, host: Host) -> None:
    """Crewed ships that attack a port capture any ships left undefended there, without a roll.

    Ruling: That happens after any sea battle is won, and before the landing. The prizes leave with
    the attacker if the landing fails.
    """
    realm: Realm = table.westeros
    if prizes := realm.ships.get(host.target, 0):
        realm.ships[host.target] = 0
        realm.ships[host.origin] += prizes
        host.ships += prizes
        table.tally(host.seat, "ships_captured", prizes)
        loser = realm.owner[host.target]
        table.emit("ships_captured", host.seat, territory=host.target, loser=loser, ships=prizes)
