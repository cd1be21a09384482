"""The events of Westeros, and the sentence that tells each."""

from collections.abc import Callable
from itertools import zip_longest

from explorer.core.events import Event, EventType, with_reason
from explorer.core.view import View
from explorer.core.words import counted, listed

from .alliances import term_in_words
from .fights import aid_of, odds_in_words, support_of
from .fleets import aboard
from .offers import chance_in_words
from .state import UNDEAD
from .words import does, house, pieces, whose

Teller = Callable[[View, Event], str]

EVENTS: list[EventType] = []
_ROUTE = "origin target defender"
_LOSSES = "attacker_losses defender_losses"


def _event(fields: str = "") -> Callable[[Teller], Teller]:
    """Declare the event that the function is named for, and whose sentence it returns."""

    def declare(tell: Teller) -> Teller:
        EVENTS.append(EventType(tell.__name__, tell.__doc__ or "", tuple(fields.split()), tell))
        return tell

    return declare


def _opening(view: View, seat: int | None) -> str:
    """A possessive that starts a sentence. A player's own name keeps its case."""
    name = whose(view, seat)
    return f"T{name[1:]}" if name.startswith("the ") else name


def _side(view: View, seat: int | None) -> str:
    return view.name(UNDEAD if seat is None else seat)


@_event("board")
def turn_started(view: View, event: Event) -> str:
    """A turn begins."""
    return f"{_opening(view, event.seat)} turn."


@_event("board")
def turn_ended(view: View, event: Event) -> str:
    """A turn is over."""
    return f"{_opening(view, event.seat)} turn ends."


@_event("round")
def round_ended(view: View, event: Event) -> str:
    """A round is over."""
    undead = view.params.undead and view.westeros.invaded
    return f"Round {event.round} ends{' with the turn of the undead' * undead}."


@_event("winners outcome")
def game_over(view: View, event: Event) -> str:
    """The game has ended."""
    if not event.winners:
        leads = does(view, view.core.leader, "lead")
        return f"The game stops unfinished after {counted(view.round, 'round')}. {leads}."
    how = f"by {event.outcome.replace('_', ' ')} in round {view.round}"
    if len(event.winners) == 1:
        return f"{does(view, event.seat, 'win')} {how}."
    return f"The win is shared {how}, between {listed(house(view, s) for s in event.winners)}."


@_event("troops full_yield")
def mustered(view: View, event: Event) -> str:
    """A turn's troops are counted."""
    troops = counted(event.troops, "troop")
    short = f", of a yield of {event.full_yield}" if event.troops < event.full_yield else ""
    return f"{does(view, event.seat, 'muster')} {troops}{short}."


@_event("territory troops")
def raised(view: View, event: Event) -> str:
    """Part of a short muster is raised."""
    troops = counted(event.troops, "troop")
    return f"{does(view, event.seat, 'raise')} {troops} in {event.territory}."


@_event("troops")
def neutrals_grew(view: View, event: Event) -> str:
    """The neutral territories muster."""
    return f"The neutral lands muster {counted(event.troops, 'troop')}."


@_event("gold")
def collected(view: View, event: Event) -> str:
    """A turn's gold comes in."""
    purse = view.westeros.gold[event.seat]
    saved = f", making {purse}" if purse != event.gold else ""
    return f"{does(view, event.seat, 'collect')} {event.gold} gold{saved}."


@_event("gold muster")
def forfeited(view: View, event: Event) -> str:
    """A betrayal costs a turn's income."""
    loss = f"{event.gold} gold{' and the muster' if event.muster else ''}"
    return f"{does(view, event.seat, 'forfeit')} {loss} for breaking an alliance."


@_event("ally rounds renewed")
def alliance_made(view: View, event: Event) -> str:
    """Two houses ally, or agree new terms."""
    deed = (
        f"{does(view, event.seat, 'renew')} the"
        if event.renewed
        else f"{does(view, event.seat, 'make')} an"
    )
    return f"{deed} alliance with {house(view, event.ally)} {term_in_words(event.rounds)}."


@_event("by reason")
def alliance_refused(view: View, event: Event) -> str:
    """An offer of alliance is turned down."""
    refusal = f"{does(view, event.by, 'refuse')} an alliance with {house(view, event.seat)}."
    return with_reason(refusal, event)


@_event("ally ends")
def notice_given(view: View, event: Event) -> str:
    """A house gives notice to an ally."""
    notice = f"{does(view, event.seat, 'give')} notice to {house(view, event.ally)}"
    return f"{notice}: their alliance will end in round {event.ends}."


@_event("ally")
def alliance_ended(view: View, event: Event) -> str:
    """An alliance ends without a breach."""
    return f"The alliance of {house(view, event.seat)} and {house(view, event.ally)} ends."


@_event("ally")
def betrayal(view: View, event: Event) -> str:
    """An alliance is broken."""
    return f"{does(view, event.seat, 'betray')} {house(view, event.ally)}, breaking their alliance."


@_event("reason")
def peace_refused(view: View, event: Event) -> str:
    """A house declines to end the game in a shared win."""
    refusal = f"{does(view, event.seat, 'refuse')} to share the realm, and the game goes on."
    return with_reason(refusal, event)


@_event("origin target force ships")
def moved(view: View, event: Event) -> str:
    """Pieces move within their own land."""
    route = f"from {event.origin} to {event.target}"
    if event.seat is None:
        return f"The undead march {route}, {event.force[0]} strong."
    if event.ships:
        ships = counted(event.ships, "ship")
        return f"{does(view, event.seat, 'sail')} {ships} {route} with {pieces(event.force)}."
    return f"{does(view, event.seat, 'move')} {pieces(event.force)} {route}."


@_event("item territory number gold")
def bought(view: View, event: Event) -> str:
    """Gold buys pieces."""
    goods = counted(event.number, event.item)
    return f"{does(view, event.seat, 'buy')} {goods} in {event.territory} for {event.gold} gold."


@_event("target defender bribes faces loyal won")
def treachery(view: View, event: Event) -> str:
    """A garrison is offered bribes; `won` says if it changed sides."""
    rules = view.rule_set
    known = set(event.bribes) <= set(view.rules.bribe_sizes(view.params))
    odds = f"chance {chance_in_words(rules, event.bribes)}; " if known else ""
    tried = (
        f"{does(view, event.seat, 'spend')} {sum(event.bribes)} gold on treachery in "
        f"{event.target} ({odds}rolled {' '.join(map(str, event.faces))})."
    )
    if event.won:
        return f"{tried} The garrison changes sides."
    stays = "stays" if event.loyal == 1 else "stay"
    return f"{tried} It fails: {event.loyal} {stays} loyal to {house(view, event.defender)}."


@_event(f"{_ROUTE} attackers defenders support")
def attacked(view: View, event: Event) -> str:
    """A battle on land begins."""
    aid = aid_of(event.support)
    if event.origin != event.target:
        verb = "assault" if aid[5] else "attack"
        deed = f"{does(view, event.seat, verb)} {event.target} from {event.origin}"
    elif aid[5]:
        deed = f"{does(view, event.seat, 'assault')} the citadel of {event.target}"
    else:
        deed = f"{_opening(view, event.seat)} garrison sallies from {event.target}"
    walls = listed(
        name for name, has in (("a fortification", aid[4]), ("a citadel", aid[5])) if has
    )
    return (
        f"{deed}: {pieces((event.attackers, aid[0], aid[2]))} against "
        f"{whose(view, event.defender)} {pieces((event.defenders, aid[1], aid[3]))}"
        f"{f' in {walls}' if walls else ''}. "
        f"Chance: {odds_in_words(view, aid, event.attackers, event.defenders)}."
    )


def _faces(view: View, event: Event) -> str:
    """'6 4 v 6+1 2+1, with walls'."""
    bonuses, helps = [(), ()], {}
    if view.westeros.last_roll:  # an early release's saves have none
        aid, *troops = view.westeros.last_roll
        throw = view.rules.dice(view.params, *troops, support_of(aid))
        bonuses = [side.bonuses for side in throw]
        helps = {"knights": any(aid[:2]), "catapults": any(aid[2:4]), "walls": any(aid[4:6])}
    faces = " v ".join(
        " ".join(f"{face}{plus:+}" if plus else str(face) for face, plus in zip_longest(side, adds))
        for side, adds in zip((event.attack, event.defense), bonuses, strict=True)
    )
    helping = listed(name for name, present in helps.items() if present)
    return f"{faces}, with {helping}" if helping else faces


def _roll(view: View, event: Event) -> str:
    sides = (event.seat, event.attacker_losses), (event.defender, event.defender_losses)
    losses = " ".join(f"{does(view, seat, 'lose')} {lost}." for seat, lost in sides if lost)
    return f"the dice show {_faces(view, event)}. {losses or 'Nobody falls.'}"


@_event(f"{_ROUTE} attack defense {_LOSSES}")
def rolled(view: View, event: Event) -> str:
    """The dice of a battle on land fall. They are shown before any bonus."""
    return f"At {event.target} {_roll(view, event)}"


@_event(f"{_ROUTE} attack defense {_LOSSES}")
def rolled_at_sea(view: View, event: Event) -> str:
    """The dice of two ships' crews fall."""
    return f"At sea off {event.target} {_roll(view, event)}"


@_event(f"{_ROUTE} attackers defenders {_LOSSES} won support")
def battle(view: View, event: Event) -> str:
    """A battle on land is over; `won` says if the defenders are gone."""
    seat, target, enemy = event.seat, event.target, house(view, event.defender)
    stormed = event.support.get("citadel")
    if event.origin == target and not stormed:
        result = f"routs {enemy}" if event.won else f"is beaten by {enemy}"
        deed = f"{_opening(view, seat)} sally from {target} {result}"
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
        f"{deed}. Losses: {_side(view, seat)} {event.attacker_losses} of {event.attackers}, "
        f"{_side(view, event.defender)} {event.defender_losses} of {event.defenders}."
    )


@_event("origin target force")
def advanced(view: View, event: Event) -> str:
    """More pieces follow into a territory that was taken."""
    return f"{does(view, event.seat, 'bring')} up {pieces(event.force)} to {event.target}."


@_event("territory attacker")
def retreated(view: View, event: Event) -> str:
    """A garrison retreats into its citadel."""
    retreats = f"{does(view, event.seat, 'retreat')} into the citadel of {event.territory}"
    return f"{retreats} before {house(view, event.attacker)}."


@_event(_ROUTE)
def siege_laid(view: View, event: Event) -> str:
    """A siege begins."""
    garrison = pieces(view.westeros.force(view.board.citadels[event.target]))
    inside = f"{whose(view, event.defender)} {garrison}"
    return f"{does(view, event.seat, 'lay')} siege to {event.target}, shutting in {inside}."


@_event("territory defender turns_left")
def siege_held(view: View, event: Event) -> str:
    """A siege's count goes up."""
    left = counted(event.turns_left, "more turn")
    return f"The siege of {event.territory} goes on. Its garrison can last {left}."


@_event("territory defender force")
def starved(view: View, event: Event) -> str:
    """A siege eliminates a garrison."""
    ends = (
        f"The siege of {event.territory} ends, and the citadel falls to {house(view, event.seat)}"
    )
    return f"{ends}. {does(view, event.defender, 'lose')} {pieces(event.force)}."


@_event("territory")
def siege_lifted(view: View, event: Event) -> str:
    """A garrison's house has its territory back."""
    return f"{does(view, event.seat, 'lift')} the siege of {event.territory}."


@_event("territory defender")
def siege_inherited(view: View, event: Event) -> str:
    """A third side takes a besieged territory."""
    return f"{does(view, event.seat, 'take')} over the siege of {event.territory}."


@_event(f"{_ROUTE} force ships")
def sailed(view: View, event: Event) -> str:
    """Ships set out to attack."""
    fleet = f"{counted(event.ships, 'ship')} with {pieces(event.force)}"
    return f"{does(view, event.seat, 'sail')} from {event.origin} against {event.target}: {fleet}."


@_event(f"{_ROUTE} attacking defending")
def fleets_met(view: View, event: Event) -> str:
    """A port's ships come out to fight."""
    fleet = f"{counted(len(event.defending), 'ship')} with {pieces(aboard(event.defending))}"
    return f"{does(view, event.defender, 'put')} to sea from {event.target}: {fleet}."


@_event("territory force")
def ship_sunk(view: View, event: Event) -> str:
    """A ship's crew is lost; `force` is what else goes down."""
    drowned = f", with {pieces(event.force)} still aboard" if any(event.force) else ""
    return f"One of {whose(view, event.seat)} ships sinks off {event.territory}{drowned}."


@_event(f"{_ROUTE} {_LOSSES} won withdrew")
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


@_event("territory loser ships")
def ships_captured(view: View, event: Event) -> str:
    """Ships change hands."""
    prizes = f"{counted(event.ships, 'ship')} from {house(view, event.loser)}"
    return f"{does(view, event.seat, 'capture')} {prizes} at {event.territory}."


@_event("territory ships")
def ships_lost(view: View, event: Event) -> str:
    """Ships are sunk by the undead, or have no port left."""
    return f"{does(view, event.seat, 'lose')} {counted(event.ships, 'ship')} at {event.territory}."


@_event(f"{_ROUTE} force unopposed")
def landed(view: View, event: Event) -> str:
    """Troops go ashore to attack."""
    falls = ", which has no troops left and falls" if event.unopposed else ""
    return f"{does(view, event.seat, 'land')} {pieces(event.force)} at {event.target}{falls}."


@_event("origin target ships")
def berthed(view: View, event: Event) -> str:
    """Ships end their voyage in a port."""
    ships = counted(event.ships, "ship")
    back = "" if event.origin == event.target else f" from {event.origin}"
    return f"{does(view, event.seat, 'bring')} {ships}{back} into port at {event.target}."


@_event("by")
def defeated(view: View, event: Event) -> str:
    """A house loses its last territory or garrison."""
    return f"{does(view, event.seat, 'fall')} to {house(view, event.by)}. That house is no more."


@_event()
def undead_awoke(view: View, event: Event) -> str:
    """The invasion begins."""
    return "The last neutral troop is gone, and the undead stir beyond the Wall."


@_event("troops joining")
def undead_arrived(view: View, event: Event) -> str:
    """More undead invade."""
    where = f"into {view.board.gate}".replace(" The ", " the ") if event.joining else "to the Wall"
    return f"{event.troops} undead {'comes' if event.troops == 1 else 'come'} {where}."


@_event("territory troops")
def undead_rose(view: View, event: Event) -> str:
    """The fallen join the undead."""
    rise = "rises" if event.troops == 1 else "rise"
    return f"In {event.territory}, {event.troops} of the fallen {rise} as undead."
