"""What the combined game asks beyond its parts: where ships go, and which tiles are traded."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.forms import NEEDED, Form
from explorer.core.questions import Free, InParts
from explorer.core.words import counted, listed
from explorer.games.scrabbleship.grid import BLANK, VALUES
from explorer.games.scrabbleship.questions import own_tiles

Posts = dict[str, str]  # a territory for each ship


class AssignShips(InParts):
    """Answer with a territory for the whole fleet, a list with one for each of `ships`, or
    {ship: territory}. Ships that are left out stay where they are; None leaves them all."""

    kind = "assign_ships"
    stamina = 1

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

    def fields(self, form: Form) -> Posts:
        known = self.view.risk.owner
        posts = self.posts
        return {
            ship: form.place(ship, known, self.inland, usual=posts.get(ship, NEEDED))
            for ship in self.ships
        }

    def inland(self, name: str) -> str | None:
        if self.view.rules.within_reach(self.view, name):
            return None
        return f"Ships cannot reach {name}. Choose a territory with a coast."

    def check(self, answer: Any) -> Any:
        ships = self.ships
        if isinstance(answer, str):
            answer = (answer,) * len(ships)
        elif answer is None or isinstance(answer, Mapping):
            answer = answer or {}
            if strays := [ship for ship in answer if ship not in ships]:
                raise IllegalMove(
                    f"You have no ship called {strays[0]!r}. {suggest(strays[0], ships)}"
                )
            if idle := [ship for ship in ships if ship not in answer and ship not in self.posts]:
                raise IllegalMove(f"Every ship needs a territory. Give one to {listed(idle)}.")
        elif not isinstance(answer, list | tuple) or len(answer) != len(ships):
            raise IllegalMove(
                f"Answer with one territory, a list of {len(ships)}, or a dict such as "
                f"{ {ships[0]: self.reach[0]} }; not {answer!r}."
            )
        return super().check(answer)

    def orders(self) -> Iterator[str | None]:
        return iter([None, *self.reach] if self.allows(None) else self.reach)

    def describe(self, order: Any) -> str:
        if not isinstance(order, str | None):
            return f"To {listed(dict.fromkeys(self.check(order).values()))}"
        return f"All to {order}" if order else "Leave them as they are"


class GiveTiles(Free):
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

    def sample(self, chance: Stream) -> str:
        rack = self.rack
        chance.shuffle(rack)
        return "".join(rack[: self.count])

    def check(self, answer: Any) -> str:
        tiles = own_tiles(answer, self.rack)
        if len(tiles) != self.count:
            raise IllegalMove(f"The deal is for {counted(self.count, 'tile')}, not {len(tiles)}.")
        return tiles
