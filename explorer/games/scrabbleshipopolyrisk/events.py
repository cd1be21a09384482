"""The combined game's own events, and the sentence that tells each."""

from collections import Counter

from explorer.core.events import Event, EventType
from explorer.core.view import View
from explorer.core.words import counted, listed


def _assigned(view: View, event: Event) -> str:
    orders = [
        f"{counted(ships, 'ship')} to {'defend' if view.risk.owner[at] == event.seat else 'shell'} "
        f"{at}"
        for at, ships in Counter(event.posts.values()).most_common()
    ]
    return f"{view.name(event.seat)} assigns {listed(orders)}."


# fmt: off
EVENTS = (
    EventType("ships_assigned", "A fleet takes its posts.", ("posts",), _assigned),
    EventType("word_unpaid", "A bankrupt player's word would have earned dollars.", (),
              "{player} is bankrupt, and gets no dollars for that word."),
    EventType("fleet_left", "The ships and tiles of a player who is out leave the game.", (),
              "{player} is out, and so leaves the word board and the sea."),
)
# fmt: on
