"""Subnautica War's events, and the sentence that tells each."""

from collections import Counter

from explorer.core.events import Event, EventType
from explorer.core.view import View
from explorer.core.words import counted, listed

from .bestiary import Stack, bestiary, census
from .fighting import powers_used
from .tables import short_name, spoken


def _told(view: View, creatures: Stack) -> str:
    return bestiary(view.rule_set).describe(creatures)


def _place(view: View, tile: str) -> str:
    return f"{tile} ({short_name(view.board.region_of[tile])})"


def _drafted(view: View, event: Event) -> str:
    tile, creatures = _place(view, event.territory), _told(view, event.creatures)
    return f"{view.name(event.seat)} picks {tile}, and starts there with {creatures}."


def _mustered(view: View, event: Event) -> str:
    held = counted(view.subnautica.count(event.seat), "tile")
    total = sum(event.yields.values())
    gain = census(event.yields) if len(event.yields) <= 4 else counted(total, "creature")
    text = f"{view.name(event.seat)} holds {held}, for a yield of {gain}."
    return text if event.most == total else f"{text} The cap allows {event.most} of the {total}."


def _recruited(view: View, event: Event) -> str:
    counts: Counter[str] = Counter()
    for _, species, count in event.placements:
        counts[species] += count
    tiles = list(dict.fromkeys(tile for tile, _, _ in event.placements))
    where = listed(tiles) if len(tiles) <= 3 else counted(len(tiles), "tile")
    return f"{view.name(event.seat)} recruits {census(counts)} on {where}."


def _healed(view: View, event: Event) -> str:
    hurt = counted(event.creatures, "wounded creature")
    return f"{view.name(event.seat)} heals {hurt} by up to {event.hit_points}."


def _moved(view: View, event: Event) -> str:
    verb = "jumps" if event.kind == "jumped" else "moves"
    end = f"and takes {_place(view, event.target)}" if event.taken else f"to {event.target}"
    creatures = _told(view, event.creatures)
    return f"{view.name(event.seat)} {verb} {creatures} from {event.origin} {end}."


def _battle(view: View, event: Event) -> str:
    attacker, defender = view.name(event.seat), view.name(event.defender)
    (party, garrison), (survivors, holdouts) = event.before, event.after
    verb = "attacks" if event.target in view.board.neighbors[event.origin] else "jumps to attack"
    if event.won:
        result = f"{attacker} takes it, left with {_told(view, survivors)}"
    else:
        kept = f"{defender} holds it with {_told(view, holdouts)}" if holdouts else "It is now free"
        result = f"{kept}; {attacker} is left with {_told(view, survivors)}"
    used = powers_used(view.rule_set, party, garrison, event.aims)
    return (
        f"{attacker} {verb} {event.target} ({defender}) from {event.origin}: "
        f"{_told(view, party)} v {_told(view, garrison)}. {result}."
    ) + (f" Powers: {listed(used)}." if used else "")


def _pulled(view: View, event: Event) -> str:
    return (
        f"{view.name(event.seat)}'s {spoken(event.puller[0])} on {event.origin} pulls "
        f"{view.name(event.defender)}'s {spoken(event.prey[0])} from {event.target} into "
        f"{event.into}."
    )


def _defeated(view: View, event: Event) -> str:
    return f"{view.name(event.by)} drives {view.name(event.seat)} off the map."


_ROUTE = ("origin", "target")

# fmt: off
EVENTS = (
    EventType("map_laid_out", "The map is empty.", (), "The map is laid out.", opening=True),
    EventType("drafted", "A starting tile is picked.", ("territory", "creatures"), _drafted),
    EventType("healed", "Wounds heal with time.", ("creatures", "hit_points"), _healed),
    EventType("mustered", "A turn's yield and cap are counted.", ("yields", "offer", "most"),
              _mustered),
    EventType("recruited", "Recruits are placed.", ("placements",), _recruited),
    EventType("moved", "Creatures move.", (*_ROUTE, "creatures", "taken"), _moved),
    EventType("jumped", "Creatures move by a jump.", (*_ROUTE, "creatures", "taken"), _moved),
    EventType("battle", "An exchange is fought; `won` says if the tile was taken.",
              (*_ROUTE, "defender", "attackers", "defenders", "attacker_losses", "defender_losses",
               "won", "support", "before", "after", "aims"), _battle),
    EventType("pulled", "A creature is pulled.", (*_ROUTE, "into", "defender", "puller", "prey"),
              _pulled),
    EventType("defeated", "A player loses their last tile.", ("by",), _defeated),
    EventType("standstill", "Nobody could act for a round.", (),
              "Nobody could recruit, move or attack this round."),
)
# fmt: on
