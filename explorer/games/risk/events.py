"""Risk's events, and the sentence that tells each."""

from explorer.core.events import Event, EventType
from explorer.core.view import View
from explorer.core.words import counted, listed
from explorer.odds.combat.fight import fight

from .cards import card_name
from .victory import mission_text


def _armies(number: int) -> str:
    return counted(number, "army")


def _deployed(view: View, event: Event) -> str:
    whose = "an" if view.risk.owner[event.territory] == event.seat else "a neutral"
    return f"{view.name(event.seat)} puts {whose} army on {event.territory} ({event.left} to go)."


def _reinforced(view: View, event: Event) -> str:
    held = counted(view.risk.count(event.seat), "territory")
    holdings = listed([held, *(f"all of {r.name}" for r in view.risk.regions_held(event.seat))])
    return f"{view.name(event.seat)} holds {holdings}, and gets {_armies(event.armies)}."


def _placed(view: View, event: Event) -> str:
    return f"{view.name(event.seat)} places {_armies(event.armies)} on {event.territory}."


def _traded(view: View, event: Event) -> str:
    cards = listed(card_name(view, card) for card in event.cards)
    return f"{view.name(event.seat)} trades {cards} for {_armies(event.armies)}."


def _card_bonus(view: View, event: Event) -> str:
    return f"The cards show {event.territory}, which gets {_armies(event.armies)} more."


def _attacked(view: View, event: Event) -> str:
    defenders = view.risk.armies[event.target]
    odds = fight(view.rule_set, event.support).chance_in_words(event.attackers, defenders)
    declared = view.rule_set.design.support
    aids = [
        (declared[name].title.lower() if name in declared else name.replace("_", " "))
        + ("" if value is True else f" {value}")
        for name, value in event.support.items()
    ]
    return (
        f"{view.name(event.seat)} attacks {event.target} ({view.name(event.defender)}) from "
        f"{event.origin}, {event.attackers} v {defenders}{f' ({listed(aids)})' if aids else ''}. "
        f"Chance of conquest: {odds}."
    )


def _rolled(view: View, event: Event) -> str:
    faces = " v ".join(" ".join(map(str, side)) for side in (event.attack, event.defense))
    sides = (event.seat, event.attacker_losses), (event.defender, event.defender_losses)
    losses = listed(f"{view.name(seat)} loses {lost}" for seat, lost in sides if lost)
    return (
        f"{view.name(event.seat)} attacks {event.target} from {event.origin}: {faces}. "
        f"{losses or 'Nobody loses an army'}."
    )


def _battle(view: View, event: Event) -> str:
    attacker, defender = view.name(event.seat), view.name(event.defender)
    cost = f"Losses: {attacker} {event.attacker_losses}, {defender} {event.defender_losses}."
    if event.won:
        moved = _armies(view.risk.armies[event.target])
        return f"{attacker} conquers {event.target} and moves in {moved}. {cost}"
    if event.attacker_losses < event.attackers:
        return f"{attacker} breaks off the attack on {event.target}. {cost}"
    return f"{defender} holds {event.target}. {cost}"


def _advanced(view: View, event: Event) -> str:
    return f"{view.name(event.seat)} moves {event.armies} more into {event.target}."


def _defeated(view: View, event: Event) -> str:
    cards = f", and takes {counted(event.cards, 'card')}" if event.cards else ""
    return f"{view.name(event.by)} drives {view.name(event.seat)} off the map{cards}."


def _fortified(view: View, event: Event) -> str:
    route = f"from {event.origin} to {event.target}"
    return f"{view.name(event.seat)} moves {_armies(event.armies)} {route}."


def _drew_card(view: View, event: Event) -> str:
    return f"{view.name(event.seat)} draws {card_name(view, event.card)}."


def _mission_met(view: View, event: Event) -> str:
    return f"{view.name(event.seat)} reveals a mission: to {mission_text(view, event.mission)}."


_ROUTE = ("origin", "target")
_LOSSES = ("attacker_losses", "defender_losses")

# fmt: off
EVENTS = (
    EventType("map_laid_out", "The map is empty.", (), "The map is laid out.", opening=True),
    EventType("claimed", "A territory is drafted.", ("territory",), "{player} claims {territory}."),
    EventType("territories_shared", "Every territory has an owner.", (),
              "The territories are shared out.", opening=True),
    EventType("deployed", "A starting army is placed.", ("territory", "left"), _deployed,
              opening=True),
    EventType("reinforced", "A turn's armies are counted.", ("armies",), _reinforced),
    EventType("placed", "Armies are placed.", ("territory", "armies"), _placed),
    EventType("traded_cards", "A set is traded.", ("cards", "armies"), _traded),
    EventType("card_bonus", "A set showed an own territory.", ("territory", "armies"), _card_bonus),
    EventType("attacked", "A battle begins.", (*_ROUTE, "defender", "attackers", "support"),
              _attacked),
    EventType("rolled", "The dice of a battle fall.",
              (*_ROUTE, "defender", "attack", "defense", *_LOSSES), _rolled),
    EventType("battle", "A battle is over; `won` says if it was a conquest.",
              (*_ROUTE, "defender", "attackers", "defenders", *_LOSSES, "won", "support"), _battle),
    EventType("advanced", "More armies follow a conquest.", (*_ROUTE, "armies"), _advanced),
    EventType("defeated", "A player loses their last territory.", ("by", "cards"), _defeated),
    EventType("fortified", "The turn's move is made.", (*_ROUTE, "armies"), _fortified),
    EventType("drew_card", "A card is earned.", ("card",), _drew_card, "{player} draws a card."),
    EventType("mission_met", "A mission wins.", ("mission",), _mission_met),
)
# fmt: on
