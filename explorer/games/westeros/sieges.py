"""Citadels and sieges."""

from explorer.core.book import Chapter
from explorer.core.table import Table

from .battles import move_in
from .conquest import end_siege, speaker
from .fights import aid_against, can_kill
from .hosts import Approach, BreakOff, Host, Stand
from .state import UNDEAD, Realm

chapter = Chapter("Citadels and sieges")


@chapter.rule("W11")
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
    defenders = realm.troops[target]
    can_assault = seat != UNDEAD and can_kill(table.rule_set, aid, host.troops, defenders)
    if can_assault and table.ask(seat, Approach(host)) == "assault":
        if table.rules.battle(table, host, target, True):
            return True
        if not host.troops or table.ask(seat, BreakOff(host)) == "withdraw":
            return False
    table.rules.lay_siege(table, host)
    return True


@chapter.rule("W12")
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


@chapter.rule("W12")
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


@chapter.rule("W12")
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
