"""The bridge's events, and the sentence that tells each."""

from explorer.core.events import Event, EventType
from explorer.core.view import View
from explorer.core.words import counted
from explorer.games.monopoly.board import dollars

from .pledges import promise_in_words
from .state import Promise


def _traded_armies(view: View, event: Event) -> str:
    verb, where = ("buys", "on") if event.kind == "bought_armies" else ("sells", "from")
    armies = f"{counted(event.armies, 'army')} {where} {event.territory}"
    return f"{view.name(event.seat)} {verb} {armies} for {dollars(event.amount)}."


def _waived(view: View, event: Event) -> str:
    rent = f"{dollars(event.amount)} rent for {event.deed}"
    return f"{view.name(event.seat)} lets {view.name(event.guest)} off {rent}."


def _returned(view: View, event: Event) -> str:
    return f"{view.name(event.seat)} is back in {view.rule_set.design.turns[event.board].title}."


def _broken(view: View, event: Event) -> str:
    promise = promise_in_words(view, Promise(*event.promise))
    return f"{view.name(event.seat)} breaks a promise. {promise}."


def _ended(view: View, event: Event) -> str:
    return f"A promise ends. {promise_in_words(view, Promise(*event.promise))}."


_ARMIES = ("territory", "armies", "amount")

# fmt: off
EVENTS = (
    EventType("paid_for_die", "The d20 is paid for.", ("dice", "amount"),
              "{player} pays ${amount} to roll {dice}."),
    EventType("bought_armies", "Armies are bought.", _ARMIES, _traded_armies),
    EventType("sold_armies", "Armies are sold.", _ARMIES, _traded_armies),
    EventType("unreinforced", "A bankrupt player's Risk turn begins.", (),
              "{player} is bankrupt, and gets no armies."),
    EventType("waived_rent", "A team-mate or a promise spares a guest the rent.",
              ("guest", "deed", "amount"), _waived),
    EventType("returned", "A deal brings a player back onto a board.", ("board",), _returned),
    EventType("promise_broken", "A promise is broken.", ("promise",), _broken),
    EventType("promise_ended", "A promise runs out or lapses.", ("promise",), _ended),
)
# fmt: on
