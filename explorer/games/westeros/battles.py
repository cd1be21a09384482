"""Battles on land."""

from explorer.engine.book import Chapter
from explorer.engine.table import Table
from explorer.games.westeros.attacks import Attack, Host, Occupy, PressOn
from explorer.games.westeros.conquest import Seizure, end_siege, seize, speaker
from explorer.games.westeros.fights import aid_against, combat, support_of
from explorer.games.westeros.state import UNDEAD, Realm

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
        origin, target, *rest = order
        host = Host(seat, origin, target, origin, *rest)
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
    troops, dice, target = realm.troops, table.chance["dice"], host.target
    defender = realm.owner[target] if place == target else realm.sieges[target][0]
    aid = aid_against(realm, host.seat, host.force, place, citadel)
    seat, committed, garrison = speaker(host.seat), host.troops, realm.force(place)
    origin, support = host.origin, support_of(aid)
    table.emit(
        "attacked", seat, origin=origin, target=target, defender=defender, attackers=committed,
        defenders=garrison[0], support=support,
    )  # fmt: skip
    rules, fight = table.rule_set, combat(table.rule_set, aid)
    reserve = int(host.base == host.origin and host.base in realm.owner)
    lost_in_all = killed_in_all = moving = 0
    seizure = None
    host.troops = min(host.troops, troops[host.base] - reserve)  # a listener may have acted
    while host.troops > host.stop_at:
        if table.rule_set is not rules:
            rules, fight = table.rule_set, combat(table.rule_set, aid)
        attackers = host.troops
        mine, theirs, lost, killed = fight.roll(dice, attackers, troops[place])
        troops[host.base] -= lost
        troops[place] -= killed
        host.troops -= lost
        lost_in_all += lost
        killed_in_all += killed
        if not troops[place]:
            moving = max(min(attackers, table.params.attack_dice) - lost, 1)
            seizure = _win(realm, host, place, moving)
        elif not host.troops:
            _lose(realm, host)
        table.emit(
            "rolled", seat, origin=origin, target=target, defender=defender, attack=mine,
            defense=theirs, attacker_losses=lost, defender_losses=killed,
        )  # fmt: skip
        if moving:
            break
        host.troops = min(host.troops, troops[host.base] - reserve)
        if host.pause and host.troops > host.stop_at:
            choice = table.ask(host.seat, PressOn(target, host.troops, troops[place]))
            if choice == "withdraw":
                break
            host.pause = choice == "roll"
    table.emit(
        "battle", seat, origin=origin, target=target, defender=defender, attackers=committed,
        defenders=garrison[0], attacker_losses=lost_in_all, defender_losses=killed_in_all,
        won=bool(moving), support=support,
    )  # fmt: skip
    if seizure:
        if host.seat == UNDEAD:
            table.rules.raise_the_dead(table, target, killed_in_all + garrison[1] + garrison[2])
        table.rules.after_seizure(table, seizure)
        table.rules.occupy(table, host, moving)
    return bool(moving)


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
    most = moved + realm.troops[host.origin] - 1, host.knights, host.catapults
    if most != (moved, 0, 0):
        troops, *others = table.ask(host.seat, Occupy(host.origin, host.target, moved, most))
        force = troops - moved, others[0], others[1]
        if any(force):
            realm.shift(host.origin, host.target, force)
            table.emit("advanced", host.seat, origin=host.origin, target=host.target, force=force)
