"""Battles on land, citadels and sieges."""

from explorer.engine.book import Chapter
from explorer.engine.table import Table
from explorer.games.westeros.attacks import (
    Approach,
    Attack,
    BreakOff,
    Host,
    Occupy,
    PressOn,
    Stand,
)
from explorer.games.westeros.conquest import Seizure, end_siege, seize, speaker
from explorer.games.westeros.fights import aid_against, can_kill, combat, support_of
from explorer.games.westeros.state import UNDEAD, Realm

chapter = Chapter("Attacking")
sieges = Chapter("Citadels and sieges")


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


@sieges.rule("W11")
def engage(table: Table, host: Host) -> bool:
    """When a territory with a citadel is attacked, its defenders either fight in the field or
    retreat inside, where they add {citadel_bonus} to each die. If they retreat, the attacker
    chooses between an assault and a siege.

    Ruling: The garrison stays together, and decides as each attack begins. If it is wiped out in
    the open, the citadel falls as well. An attacker who breaks off an assault may lay siege with
    the survivors, or withdraw and leave the territory to its defenders.
    """
    realm: Realm = table.westeros
    seat, target = host.seat, host.target
    defender = realm.owner[target]
    if not realm.has_citadel(target) or table.ask(defender, Stand(host)) == "field":
        return bool(table.rules.battle(table, host, target, False))
    table.emit("retreated", defender, territory=target, attacker=seat)
    aid = aid_against(realm, seat, host.force, target, True)
    can_assault = seat != UNDEAD and can_kill(table, aid, host.troops, realm.troops[target])
    if can_assault and table.ask(seat, Approach(host)) == "assault":
        if table.rules.battle(table, host, target, True):
            return True
        if not host.troops or table.ask(seat, BreakOff(host)) == "withdraw":
            return False
    table.rules.lay_siege(table, host)
    return True


@sieges.rule("W12")
def lay_siege(table: Table, host: Host) -> None:
    """During a siege the land is the besieger's, and so is any town or port on it.

    Ruling: One troop is enough to keep up a siege, and the citadel yields nothing while it lasts.
    The garrison takes its fortification inside. A citadel that falls works for its captor.
    """
    realm: Realm = table.westeros
    target, defender = host.target, realm.owner[host.target]
    realm.shift_all(target, table.board.citadels[target])
    seizure = move_in(realm, host, 1)
    realm.sieges[target] = defender, 0
    if host.seat != UNDEAD:
        table.tally(host.seat, "sieges")
    table.emit(
        "siege_laid", speaker(host.seat), origin=host.origin, target=target, defender=defender
    )
    table.rules.after_seizure(table, seizure)
    table.rules.occupy(table, host, 1)


@sieges.rule("W12")
def tighten_sieges(table: Table, seat: int) -> None:
    """A garrison that is still besieged after {siege_turns} turns is eliminated.

    Ruling: The count goes up as each later turn of the besieger begins. The garrison's knights,
    catapults and fortification are lost with it.
    """
    realm: Realm = table.westeros
    for territory, (defender, turns) in list(realm.sieges.items()):
        if realm.owner[territory] != seat:
            continue
        where = {"territory": territory, "defender": defender}
        if (left := table.params.siege_turns - turns - 1) > 0:
            realm.sieges[territory] = defender, turns + 1
            table.emit("siege_held", speaker(seat), **where, turns_left=left)
        else:
            force = realm.force(table.board.citadels[territory])
            end_siege(realm, territory)
            table.emit("starved", speaker(seat), **where, force=force)
            table.rules.check_fall(table, defender, seat)


@sieges.rule("W12")
def fight_at_siege(table: Table, host: Host) -> None:
    """Ruling: On its own turn a garrison may sally, with every troop if it likes, and with no help
    from its walls. The besiegers defend in the field, and a sally that beats them retakes the
    territory. A sally and a relief from outside are separate attacks.

    Ruling: On a later turn the besiegers may assault, leaving one troop to hold the territory.
    """
    realm: Realm = table.westeros
    garrison, besieger = realm.sieges[host.target][0], realm.owner[host.target]
    citadel = table.board.citadels[host.target]
    if host.seat == garrison:
        host.base = citadel
        table.rules.battle(table, host, host.target, False)
    else:
        table.rules.battle(table, host, citadel, True)
    table.rules.check_fall(table, garrison, besieger)
