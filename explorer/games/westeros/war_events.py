"""The events of war by land and sea, and the sentence that tells each."""

from itertools import zip_longest

from explorer.core.events import Event
from explorer.core.view import View
from explorer.core.words import counted, listed

from .fights import aid_of, odds_in_words, support_of
from .fleets import aboard
from .words import Events, does, house, pieces, side, whose, whose_first

EVENTS = Events()
_ROUTE = "origin target defender"
_LOSSES = "attacker_losses defender_losses"


@EVENTS.told(f"{_ROUTE} attackers defenders support")
def attacked(view: View, event: Event) -> str:
    """A battle on land begins."""
    aid = aid_of(event.support)
    knights, their_knights, catapults, their_catapults, fortified, citadel, *_ = aid
    if event.origin != event.target:
        verb = "assault" if citadel else "attack"
        deed = f"{does(view, event.seat, verb)} {event.target} from {event.origin}"
    elif citadel:
        deed = f"{does(view, event.seat, 'assault')} the citadel of {event.target}"
    else:
        deed = f"{whose_first(view, event.seat)} garrison sallies from {event.target}"
    walls = listed(["a fortification"] * fortified + ["a citadel"] * citadel)
    return (
        f"{deed}: {pieces((event.attackers, knights, catapults))} against "
        f"{whose(view, event.defender)} {pieces((event.defenders, their_knights, their_catapults))}"
        f"{f' in {walls}' if walls else ''}. "
        f"Chance: {odds_in_words(view, aid, event.attackers, event.defenders)}."
    )


def _faces(view: View, event: Event) -> str:
    """'6 4 v 6+1 2+1, with walls'."""
    bonuses, helps = [(), ()], {}
    if view.westeros.last_roll:  # an early release's saves have none
        aid, *troops = view.westeros.last_roll
        throw = view.rules.dice(view.params, *troops, support_of(aid))
        bonuses = [pool.bonuses for pool in throw]
        helps = {"knights": any(aid[:2]), "catapults": any(aid[2:4]), "walls": any(aid[4:6])}
    faces = " v ".join(
        " ".join(f"{face}{plus:+}" if plus else str(face) for face, plus in zip_longest(dice, adds))
        for dice, adds in zip((event.attack, event.defense), bonuses, strict=True)
    )
    helping = listed(name for name, present in helps.items() if present)
    return f"{faces}, with {helping}" if helping else faces


def _roll(view: View, event: Event) -> str:
    sides = (event.seat, event.attacker_losses), (event.defender, event.defender_losses)
    losses = " ".join(f"{does(view, seat, 'lose')} {lost}." for seat, lost in sides if lost)
    return f"the dice show {_faces(view, event)}. {losses or 'Nobody falls.'}"


@EVENTS.told(f"{_ROUTE} attack defense {_LOSSES}")
def rolled(view: View, event: Event) -> str:
    """The dice of a battle on land fall. They are shown before any bonus."""
    return f"At {event.target} {_roll(view, event)}"


@EVENTS.told(f"{_ROUTE} attack defense {_LOSSES}")
def rolled_at_sea(view: View, event: Event) -> str:
    """The dice of two ships' crews fall."""
    return f"At sea off {event.target} {_roll(view, event)}"


@EVENTS.told(f"{_ROUTE} attackers defenders {_LOSSES} won support")
def battle(view: View, event: Event) -> str:
    """A battle on land is over; `won` says if the defenders are gone."""
    seat, target, enemy = event.seat, event.target, house(view, event.defender)
    stormed = event.support.get("citadel")
    if event.origin == target and not stormed:
        result = f"routs {enemy}" if event.won else f"is beaten by {enemy}"
        deed = f"{whose_first(view, seat)} sally from {target} {result}"
    elif event.won and stormed:
        deed = f"{does(view, seat, 'storm')} {whose(view, event.defender)} citadel at {target}"
    elif event.won:
        deed = f"{does(view, seat, 'take')} {target} from {enemy}"
    elif event.attacker_losses < event.attackers:
        deed = f"{does(view, seat, 'break')} off an attack on {enemy} at {target}"
    else:
        held = f"the citadel of {target}" if stormed else target
        deed = f"{does(view, event.defender, 'hold')} {held} against {house(view, seat)}"
    return (
        f"{deed}. Losses: {side(view, seat)} {event.attacker_losses} of {event.attackers}, "
        f"{side(view, event.defender)} {event.defender_losses} of {event.defenders}."
    )


@EVENTS.told("origin target force")
def advanced(view: View, event: Event) -> str:
    """More pieces follow into a territory that was taken."""
    return f"{does(view, event.seat, 'bring')} up {pieces(event.force)} to {event.target}."


@EVENTS.told("territory attacker")
def retreated(view: View, event: Event) -> str:
    """A garrison retreats into its citadel."""
    retreats = f"{does(view, event.seat, 'retreat')} into the citadel of {event.territory}"
    return f"{retreats} before {house(view, event.attacker)}."


@EVENTS.told(_ROUTE)
def siege_laid(view: View, event: Event) -> str:
    """A siege begins."""
    garrison = pieces(view.westeros.force(view.board.citadels[event.target]))
    inside = f"{whose(view, event.defender)} {garrison}"
    return f"{does(view, event.seat, 'lay')} siege to {event.target}, shutting in {inside}."


@EVENTS.told("territory defender turns_left")
def siege_held(view: View, event: Event) -> str:
    """A siege's count goes up."""
    left = counted(event.turns_left, "more turn")
    return f"The siege of {event.territory} goes on. Its garrison can last {left}."


@EVENTS.told("territory defender force")
def starved(view: View, event: Event) -> str:
    """A siege eliminates a garrison."""
    return (
        f"The siege of {event.territory} ends, and the citadel falls to {house(view, event.seat)}. "
        f"{does(view, event.defender, 'lose')} {pieces(event.force)}."
    )


@EVENTS.told("territory")
def siege_lifted(view: View, event: Event) -> str:
    """A garrison's house has its territory back."""
    return f"{does(view, event.seat, 'lift')} the siege of {event.territory}."


@EVENTS.told("territory defender")
def siege_inherited(view: View, event: Event) -> str:
    """A third side takes a besieged territory."""
    return f"{does(view, event.seat, 'take')} over the siege of {event.territory}."


@EVENTS.told(f"{_ROUTE} force ships")
def sailed(view: View, event: Event) -> str:
    """Ships set out to attack."""
    fleet = f"{counted(event.ships, 'ship')} with {pieces(event.force)}"
    return f"{does(view, event.seat, 'sail')} from {event.origin} against {event.target}: {fleet}."


@EVENTS.told(f"{_ROUTE} attacking defending")
def fleets_met(view: View, event: Event) -> str:
    """A port's ships come out to fight."""
    fleet = f"{counted(len(event.defending), 'ship')} with {pieces(aboard(event.defending))}"
    return f"{does(view, event.defender, 'put')} to sea from {event.target}: {fleet}."


@EVENTS.told("territory force")
def ship_sunk(view: View, event: Event) -> str:
    """A ship's crew is lost; `force` is what else goes down."""
    drowned = f", with {pieces(event.force)} still aboard" if any(event.force) else ""
    return f"One of {whose(view, event.seat)} ships sinks off {event.territory}{drowned}."


@EVENTS.told(f"{_ROUTE} {_LOSSES} won withdrew")
def sea_battle(view: View, event: Event) -> str:
    """A battle at sea is over. Its losses are ships."""
    if event.withdrew:
        result = f"{does(view, event.seat, 'withdraw')} from"
    else:
        result = does(view, event.seat if event.won else event.defender, "win")
    return (
        f"{result} the sea battle off {event.target}. Ships lost: {view.name(event.seat)} "
        f"{event.attacker_losses}, {view.name(event.defender)} {event.defender_losses}."
    )


@EVENTS.told("territory loser ships")
def ships_captured(view: View, event: Event) -> str:
    """Ships change hands."""
    prizes = f"{counted(event.ships, 'ship')} from {house(view, event.loser)}"
    return f"{does(view, event.seat, 'capture')} {prizes} at {event.territory}."


@EVENTS.told("territory ships")
def ships_lost(view: View, event: Event) -> str:
    """Ships are sunk by the undead, or have no port left."""
    return f"{does(view, event.seat, 'lose')} {counted(event.ships, 'ship')} at {event.territory}."


@EVENTS.told(f"{_ROUTE} force unopposed")
def landed(view: View, event: Event) -> str:
    """Troops go ashore to attack."""
    falls = ", which has no troops left and falls" if event.unopposed else ""
    return f"{does(view, event.seat, 'land')} {pieces(event.force)} at {event.target}{falls}."


@EVENTS.told("origin target ships")
def berthed(view: View, event: Event) -> str:
    """Ships end their voyage in a port."""
    ships = counted(event.ships, "ship")
    back = "" if event.origin == event.target else f" from {event.origin}"
    return f"{does(view, event.seat, 'bring')} {ships}{back} into port at {event.target}."


@EVENTS.told("by")
def defeated(view: View, event: Event) -> str:
    """A house loses its last territory or garrison."""
    return f"{does(view, event.seat, 'fall')} to {house(view, event.by)}. That house is no more."


@EVENTS.told()
def undead_awoke(view: View, event: Event) -> str:
    """The invasion begins."""
    return "The last neutral troop is gone, and the undead stir beyond the Wall."


@EVENTS.told("troops joining")
def undead_arrived(view: View, event: Event) -> str:
    """More undead invade."""
    where = f"into {view.board.gate}".replace(" The ", " the ") if event.joining else "to the Wall"
    return f"{event.troops} undead {'comes' if event.troops == 1 else 'come'} {where}."


@EVENTS.told("territory troops")
def undead_rose(view: View, event: Event) -> str:
    """The fallen join the undead."""
    rise = "rises" if event.troops == 1 else "rise"
    return f"In {event.territory}, {event.troops} of the fallen {rise} as undead."
