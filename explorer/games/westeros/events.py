"""The events of a house's government, and the sentence that tells each."""

from explorer.core.events import Event, with_reason
from explorer.core.view import View
from explorer.core.words import counted, listed

from .alliances import term_in_words
from .offers import chance_in_words
from .words import Events, does, house, pieces, whose_first

EVENTS = Events()


@EVENTS.told("board")
def turn_started(view: View, event: Event) -> str:
    """A turn begins."""
    return f"{whose_first(view, event.seat)} turn."


@EVENTS.told("board")
def turn_ended(view: View, event: Event) -> str:
    """A turn is over."""
    return f"{whose_first(view, event.seat)} turn ends."


@EVENTS.told("round")
def round_ended(view: View, event: Event) -> str:
    """A round is over."""
    undead = view.params.undead and view.westeros.invaded
    return f"Round {event.round} ends{' with the turn of the undead' * undead}."


@EVENTS.told("winners outcome")
def game_over(view: View, event: Event) -> str:
    """The game has ended."""
    if not event.winners:
        leads = does(view, view.core.leader, "lead")
        return f"The game stops unfinished after {counted(view.round, 'round')}. {leads}."
    how = f"by {event.outcome.replace('_', ' ')} in round {view.round}"
    if len(event.winners) == 1:
        return f"{does(view, event.seat, 'win')} {how}."
    return f"The win is shared {how}, between {listed(house(view, s) for s in event.winners)}."


@EVENTS.told("troops full_yield")
def mustered(view: View, event: Event) -> str:
    """A turn's troops are counted."""
    troops = counted(event.troops, "troop")
    short = f", of a yield of {event.full_yield}" if event.troops < event.full_yield else ""
    return f"{does(view, event.seat, 'muster')} {troops}{short}."


@EVENTS.told("territory troops")
def raised(view: View, event: Event) -> str:
    """Part of a short muster is raised."""
    troops = counted(event.troops, "troop")
    return f"{does(view, event.seat, 'raise')} {troops} in {event.territory}."


@EVENTS.told("troops")
def neutrals_grew(view: View, event: Event) -> str:
    """The neutral territories muster."""
    return f"The neutral lands muster {counted(event.troops, 'troop')}."


@EVENTS.told("gold")
def collected(view: View, event: Event) -> str:
    """A turn's gold comes in."""
    purse = view.westeros.gold[event.seat]
    saved = f", making {purse}" if purse != event.gold else ""
    return f"{does(view, event.seat, 'collect')} {event.gold} gold{saved}."


@EVENTS.told("gold muster")
def forfeited(view: View, event: Event) -> str:
    """A betrayal costs a turn's income."""
    loss = f"{event.gold} gold{' and the muster' if event.muster else ''}"
    return f"{does(view, event.seat, 'forfeit')} {loss} for breaking an alliance."


@EVENTS.told("ally rounds renewed")
def alliance_made(view: View, event: Event) -> str:
    """Two houses ally, or agree new terms."""
    verb, article = ("renew", "the") if event.renewed else ("make", "an")
    deed = f"{does(view, event.seat, verb)} {article} alliance"
    return f"{deed} with {house(view, event.ally)} {term_in_words(event.rounds)}."


@EVENTS.told("by reason")
def alliance_refused(view: View, event: Event) -> str:
    """An offer of alliance is turned down."""
    refusal = f"{does(view, event.by, 'refuse')} an alliance with {house(view, event.seat)}."
    return with_reason(refusal, event)


@EVENTS.told("ally ends")
def notice_given(view: View, event: Event) -> str:
    """A house gives notice to an ally."""
    notice = f"{does(view, event.seat, 'give')} notice to {house(view, event.ally)}"
    return f"{notice}: their alliance will end in round {event.ends}."


@EVENTS.told("ally")
def alliance_ended(view: View, event: Event) -> str:
    """An alliance ends without a breach."""
    return f"The alliance of {house(view, event.seat)} and {house(view, event.ally)} ends."


@EVENTS.told("ally")
def betrayal(view: View, event: Event) -> str:
    """An alliance is broken."""
    return f"{does(view, event.seat, 'betray')} {house(view, event.ally)}, breaking their alliance."


@EVENTS.told("reason")
def peace_refused(view: View, event: Event) -> str:
    """A house declines to end the game in a shared win."""
    refusal = f"{does(view, event.seat, 'refuse')} to share the realm, and the game goes on."
    return with_reason(refusal, event)


@EVENTS.told("origin target force ships")
def moved(view: View, event: Event) -> str:
    """Pieces move within their own land."""
    route = f"from {event.origin} to {event.target}"
    if event.seat is None:
        return f"The undead march {route}, {event.force[0]} strong."
    if event.ships:
        ships = counted(event.ships, "ship")
        return f"{does(view, event.seat, 'sail')} {ships} {route} with {pieces(event.force)}."
    return f"{does(view, event.seat, 'move')} {pieces(event.force)} {route}."


@EVENTS.told("item territory number gold")
def bought(view: View, event: Event) -> str:
    """Gold buys pieces."""
    goods = counted(event.number, event.item)
    return f"{does(view, event.seat, 'buy')} {goods} in {event.territory} for {event.gold} gold."


@EVENTS.told("target defender bribes faces loyal won")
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
