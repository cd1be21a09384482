"""Battles on land."""

from explorer.core.book import Chapter
from explorer.core.table import Table

from .attacks import Attack
from .conquest import Seizure, end_siege, seize, speaker
from .fights import Aid, aid_against, combat, support_of
from .hosts import Host, Occupy, PressOn
from .state import NOBODY, UNDEAD, Realm

chapter = Chapter("Attacking")


@chapter.rule("W9")
def attack_phase(table: Table, seat: int) -> None:
    """A house attacks its neighbours as often as it likes, but only from territories that it
    held to begin with. One troop stays behind, and it may break off after any roll.

    Ruling: That means held when the turn began, so a conquest cannot attack in the same turn. An
    attack in which no roll could kill a defender is not allowed.
    """
    realm: Realm = table.westeros
    while order := table.ask(seat, Attack()):
        origin, target, troops, knights, catapults, ships, stop_at, pause = order
        host = Host(seat, origin, target, origin, troops, knights, catapults, ships, stop_at, pause)
        if origin == target:
            table.rules.fight_at_siege(table, host)
            continue
        table.rules.keep_faith(table, seat, realm.owner[target])
        if host.ships:
            table.rules.attack_by_sea(table, host)
        else:
            table.rules.engage(table, host)


@chapter.rule("W9")
def battle(table: Table, host: Host, place: str, citadel: bool) -> bool:
    """The attacker takes a territory whose last defender falls.

    Ruling: Its fortification is destroyed. Knights and catapults that attacked by land survive a
    defeat, with the troop that stayed behind.
    """
    realm: Realm = table.westeros
    seat, origin, target = speaker(host.seat), host.origin, host.target
    defender = realm.owner[target] if place == target else realm.sieges[target][0]
    aid = aid_against(realm, host.seat, host.force, place, citadel)
    committed, garrison, support = host.troops, realm.force(place), support_of(aid)
    if table.heeds("attacked"):
        table.emit(
            "attacked", seat, origin=origin, target=target, defender=defender, attackers=committed,
            defenders=garrison[0], support=support,
        )  # fmt: skip
    _recount(realm, host)
    lost, killed, moving, seizure = _roll_out(table, host, place, defender, aid)
    table.emit(
        "battle", seat, origin=origin, target=target, defender=defender, attackers=committed,
        defenders=garrison[0], attacker_losses=lost, defender_losses=killed, won=moving > 0,
        support=support,
    )  # fmt: skip
    if seizure:
        if host.seat == UNDEAD:
            table.rules.raise_the_dead(table, target, killed + garrison[1] + garrison[2])
        table.rules.after_seizure(table, seizure)
        table.rules.occupy(table, host, moving)
    return moving > 0


def _roll_out(
    table: Table, host: Host, place: str, defender: int, aid: Aid
) -> tuple[int, int, int, Seizure | None]:
    """Roll until a side is gone or the attacker breaks off. Returns each side's losses and, after
    a win, the troops that had to move in and what changed hands."""
    realm: Realm = table.westeros
    troops, dice, fight = realm.troops, table.chance["dice"], combat(table.rule_set, aid)
    lost_in_all = killed_in_all = moving = 0
    seizure = None
    while not moving and (attackers := host.troops) > host.stop_at:
        realm.last_roll = aid, attackers, troops[place]
        mine, theirs, lost, killed = fight.roll(dice, attackers, troops[place])
        if lost:
            troops[host.base] -= lost
            host.troops -= lost
            lost_in_all += lost
        troops[place] -= killed
        killed_in_all += killed
        if not troops[place]:
            rolled = attackers if attackers < table.params.attack_dice else table.params.attack_dice
            moving = rolled - lost if rolled > lost else 1
            seizure = _win(realm, host, place, moving)
        elif lost == attackers:
            _lose(realm, host)
        if table.heeds("rolled"):
            table.emit(
                "rolled", speaker(host.seat), origin=host.origin, target=host.target,
                defender=defender, attack=mine, defense=theirs, attacker_losses=lost,
                defender_losses=killed,
            )  # fmt: skip
            fight = combat(table.rule_set, aid)  # the rules may have been swapped
            if not moving:
                _recount(realm, host)
        if host.pause and not moving and host.troops > host.stop_at:
            choice = table.ask(host.seat, PressOn(host.target, host.troops, troops[place]))
            if choice == "withdraw":
                break
            host.pause = choice == "roll"
    return lost_in_all, killed_in_all, moving, seizure


def _recount(realm: Realm, host: Host) -> None:
    """A user's rule or an edit may have taken troops from where the attackers stand."""
    able = realm.troops[host.base] - (host.base == host.origin and host.base in realm.owner)
    if able < host.troops:
        host.troops = able


def _win(realm: Realm, host: Host, place: str, moving: int) -> Seizure | None:
    if place != host.target:
        end_siege(realm, host.target)
        return None
    realm.wipe(place)
    return move_in(realm, host, moving)


def _lose(realm: Realm, host: Host) -> None:
    if host.ships:
        realm.remove(host.base, host.force)
        host.knights = host.catapults = 0
    elif host.origin == host.target and not realm.troops[host.base]:
        end_siege(realm, host.target)


def move_in(realm: Realm, host: Host, troops: int) -> Seizure:
    """Take the emptied target. Only a house's march by land leaves a choice of who else follows."""
    realm.shift(host.base, host.target, (troops, 0, 0) if _marches(host) else host.force)
    return seize(realm, host.seat, host.target)


def _marches(host: Host) -> bool:
    return host.seat != UNDEAD and not host.ships and host.origin != host.target


@chapter.rule("W9")
def occupy(table: Table, host: Host, moved: int) -> None:
    """The winner moves in at least as many troops as rolled last, less that roll's losses, and may
    move in more so long as one stays behind.

    Ruling: The knights and catapults that fought may move in too.
    """
    realm: Realm = table.westeros
    if not _marches(host):
        return
    seat, origin, target = host.seat, host.origin, host.target
    most = moved + realm.troops[origin] - 1, host.knights, host.catapults
    if most != (moved, 0, 0):
        troops, knights, catapults = table.ask(seat, Occupy(origin, target, moved, most))
        force = troops - moved, knights, catapults
        if force != NOBODY:
            realm.shift(origin, target, force)
            if table.heeds("advanced"):
                table.emit("advanced", seat, origin=origin, target=target, force=force)
