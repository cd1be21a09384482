"""What the combined game asks beyond its parts: where ships go, and which tiles are traded."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.questions import Question
from explorer.core.words import counted, listed
from explorer.games.risk.questions import territory
from explorer.games.scrabbleship.grid import BLANK, VALUES
from explorer.games.scrabbleship.questions import own_tiles

Posts = dict[str, str]  # a territory for each ship


class AssignShips(Question):
    """Answer with a territory for the whole fleet, a list with one for each of `ships`, or
    {ship: territory}. Ships that are left out stay where they are; None leaves them all."""

    kind = "assign_ships"

    @property
    def ships(self) -> Sequence[str]:
        ships: Sequence[str] = self.view.scrabbleship.fleets[self.seat]
        return ships

    @property
    def posts(self) -> Posts:
        """Where the ships are now, less any that have no post within reach."""
        view, posts = self.view, self.view.scrabbleship.posts
        posted = [ship for ship in self.ships if ship in posts]
        return {ship: posts[ship] for ship in posted if view.rules.within_reach(view, posts[ship])}

    @property
    def reach(self) -> list[str]:
        """The territories that a ship can aid, the player's own first."""
        view = self.view
        names = [each for each in view.board.territories if view.rules.within_reach(view, each)]
        return sorted(names, key=lambda each: view.risk.owner[each] != self.seat)

    @property
    def text(self) -> str:
        return f"Assign your {counted(len(self.ships), 'ship')} to aid territories."

    @property
    def options(self) -> Sequence[str | None]:
        return [None, *self.reach] if len(self.posts) == len(self.ships) else [*self.reach]

    def label(self, option: Any) -> str:
        return f"All to {option}" if option else "Leave them as they are"

    def check(self, answer: Any) -> Posts:
        ships = self.ships
        if isinstance(answer, str):
            answer = dict.fromkeys(ships, answer)
        elif isinstance(answer, list | tuple) and len(answer) == len(ships):
            answer = dict(zip(ships, answer, strict=True))
        elif answer is not None and not isinstance(answer, Mapping):
            raise IllegalMove(
                f"Answer with one territory, a list of {len(ships)}, or a dict such as "
                f"{ {ships[0]: self.reach[0]} }; not {answer!r}."
            )
        posts = {}
        for ship, place in (answer or {}).items():
            if ship not in ships:
                raise IllegalMove(f"You have no ship called {ship!r}. {suggest(ship, ships)}")
            posts[ship] = self.reachable(place)
        if len(posts) < len(ships):
            posts = self.posts | posts
            if idle := [ship for ship in ships if ship not in posts]:
                raise IllegalMove(f"Every ship needs a territory. Give one to {listed(idle)}.")
        return {ship: posts[ship] for ship in ships}

    def reachable(self, place: object) -> str:
        name = territory(self.view, place)
        if not self.view.rules.within_reach(self.view, name):
            raise IllegalMove(f"Ships cannot reach {name}. Choose a territory with a coast.")
        return name

    def sample(self, chance: Stream) -> Posts:
        reach = self.reach
        return {ship: chance.pick(reach) for ship in self.ships}


class GiveTiles(Question):
    """Answer with so many tiles from the rack, as "QV?", where ? is a blank."""

    kind = "give_tiles"

    def __init__(self, count: int) -> None:
        self.count = count

    @property
    def rack(self) -> list[str]:
        """The tiles that are hardest to use come first."""
        rack = sorted(self.view.scrabbleship.racks[self.seat])
        return sorted(rack, key=lambda tile: (tile == BLANK, -VALUES[tile]))

    @property
    def text(self) -> str:
        return f"Pick {counted(self.count, 'tile')} to hand over from {' '.join(self.rack)}."

    @property
    def options(self) -> Sequence[str]:
        rack, count = self.rack, self.count
        runs = (rack[start : start + count] for start in range(len(rack) - count + 1))
        return list(dict.fromkeys("".join(sorted(run)) for run in runs))

    def label(self, option: Any) -> str:
        return " ".join(option)

    def check(self, answer: Any) -> str:
        tiles = own_tiles(answer, self.rack)
        if len(tiles) != self.count:
            raise IllegalMove(f"The deal is for {counted(self.count, 'tile')}, not {len(tiles)}.")
        return tiles
