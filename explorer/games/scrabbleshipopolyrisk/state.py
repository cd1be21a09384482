"""The word board's state in the combined game, where ships also have posts on the map."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import countOf
from typing import Any, ClassVar

from explorer.core.state import strays
from explorer.games.scrabbleship.state import Berth, WordState


@dataclass
class NavyState(WordState):
    posts: dict[str, str] = field(default_factory=dict)  # the territory that each ship aids

    COLUMNS: ClassVar[Mapping[str, str]] = {
        "word_dollars" if name == "cash" else name: meaning
        for name, meaning in WordState.COLUMNS.items()
    }

    def ships_at(self, seat: int, territory: str) -> int:
        """How many of a seat's ships aid a territory. The neutral has none."""
        if not 0 <= seat < len(self.fleets):
            return 0
        return countOf(map(self.posts.get, self.fleets[seat]), territory)

    def take_ship(self, seat: int, ship: str) -> Berth:
        self.posts.pop(ship, None)
        return super().take_ship(seat, ship)

    def withdraw(self, seat: int) -> None:
        for ship in list(self.fleets[seat]):
            self.take_ship(seat, ship)
        self.return_rack(seat)

    def standing(self, seat: int) -> dict[str, Any]:
        """Cash is Monopoly's here, so what words have earned goes by another name."""
        standing = super().standing(seat)
        standing.setdefault("word_dollars", standing.pop("cash", 0))
        return standing

    def places(self) -> dict[str, dict[str, Any]]:
        posted = Counter(self.posts.values())
        return {name: {"ships": posted[name]} for name in self.board.territories}

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        yield from strays("territory", self.posts.values(), self.board.neighbors)

    def breaches(self) -> Iterator[str]:
        yield from super().breaches()
        for ship, territory in self.posts.items():
            if territory not in self.board.neighbors or not any(ship in f for f in self.fleets):
                yield f"{ship} aids {territory}, and one of them does not exist."
