"""Scrabbleship's events, and the sentence that tells each."""

from explorer.core.events import Event, EventType
from explorer.core.view import View
from explorer.core.words import counted, listed

from .grid import BLANK


def _tiles_in_words(tiles: str) -> str:
    return listed("a blank" if tile == BLANK else tile for tile in tiles)


def _ship_in_words(view: View, owner: int, ship: str) -> str:
    """A ship's name, and who has it if that is not its first owner."""
    holder = view.name(owner)
    return ship if ship.startswith(f"{holder}'s ") else f"{ship} (now {holder}'s)"


def _fleet_hidden(view: View, event: Event) -> str:
    places = listed(" ".join(place) for place in event.layout)
    return f"{view.name(event.seat)} hides a fleet at {places}."


def _word_laid(view: View, event: Event) -> str:
    also = f", also making {listed(event.crosswords)}," if event.crosswords else ""
    return (
        f"{view.name(event.seat)} lays {event.word} at {event.square} {event.direction}{also} "
        f"for {counted(event.points, 'point')}."
    )


def _word_paid(view: View, event: Event) -> str:
    reason = "spelling SCRABBLE" if event.scrabble else "those points"
    return f"{view.name(event.seat)} gets ${event.dollars:,} for {reason}."


def _ship_hit(view: View, event: Event) -> str:
    ship = _ship_in_words(view, event.owner, event.ship)
    return f"{view.name(event.seat)} hits {ship} on {listed(event.squares)}."


def _ship_sunk(view: View, event: Event) -> str:
    ship = _ship_in_words(view, event.owner, event.ship)
    left = counted(len(view.scrabbleship.fleets[event.owner]), "ship")
    return f"{view.name(event.seat)} sinks {ship}. {view.name(event.owner)} has {left} left."


def _exchanged(view: View, event: Event) -> str:
    old, new = _tiles_in_words(event.tiles), _tiles_in_words(event.drawn)
    return f"{view.name(event.seat)} exchanges {old} for {new}."


def _exchanged_publicly(view: View, event: Event) -> str:
    return f"{view.name(event.seat)} exchanges {counted(len(event.tiles), 'tile')}."


def _drawn(view: View, event: Event) -> str:
    return f"{view.name(event.seat)} draws {_tiles_in_words(event.tiles)}."


def _drawn_publicly(view: View, event: Event) -> str:
    return f"{view.name(event.seat)} draws {counted(len(event.tiles), 'tile')}."


def _cleared(view: View, event: Event) -> str:
    tiles = counted(event.tiles, "tile")
    return f"The word board is cleared, {tiles} in all, and the racks are refilled. Hits stay."


# fmt: off
EVENTS = (
    EventType("tiles_dealt", "The racks are filled for the first time.", (),
              "Everyone draws a rack of tiles.", opening=True),
    EventType("fleet_hidden", "A player hides their ships.", ("layout",), _fleet_hidden,
              "{player} hides a fleet.", opening=True),
    EventType("word_laid", "A word is laid.",
              ("word", "square", "direction", "crosswords", "tiles", "points"), _word_laid),
    EventType("word_paid", "A word earns dollars; `scrabble` says if it was SCRABBLE.",
              ("dollars", "scrabble"), _word_paid),
    EventType("ship_hit", "A word hits a ship.", ("owner", "ship", "squares"), _ship_hit),
    EventType("ship_sunk", "A word sinks a ship.", ("owner", "ship"), _ship_sunk),
    EventType("tiles_exchanged", "A player exchanges tiles.", ("tiles", "drawn"), _exchanged,
              _exchanged_publicly),
    EventType("tiles_drawn", "A rack is refilled.", ("tiles",), _drawn, _drawn_publicly),
    EventType("word_passed", "A player lays no word.", (), "{player} passes."),
    EventType("board_cleared", "The word board is cleared into the bag.", ("tiles",), _cleared),
    EventType("word_play_stopped", "No more words will be laid.", (), "Word play is over."),
)
FLEET_LOST = EventType("fleet_lost", "A player's last ship is sunk.", ("by",),
                       "{player} has no ship left, and is out.")
# fmt: on
