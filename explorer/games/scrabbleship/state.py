"""The state of the word board and the seas."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, ClassVar

from explorer.core.chance import Stream
from explorer.core.state import (
    Section,
    face_down,
    hidden_from,
    own_only,
    secret,
    shuffle_together,
    strays,
)

from .grid import BLANK, EMPTY, TILES, Grid, Mask, grid_of, mask_of

Berth = tuple[int, ...]  # a ship's squares

_FRESH_TRIES = 20


@dataclass
class WordState(Section):
    """A ship goes by its first owner and its kind, as "Blue's carrier", even after a trade."""

    letters: str = ""  # a character for each square
    bag: list[str] = secret(face_down, list)
    racks: list[list[str]] = secret(own_only, list)
    points: list[int] = field(default_factory=list)
    winnings: list[int] = field(default_factory=list)  # dollars that words have earned
    last_word: tuple[int, ...] = ()  # the squares of the newest tiles

    fleets: list[list[str]] = field(default_factory=list)  # by seat, the ships afloat
    wrecks: list[list[str]] = field(default_factory=list)
    lengths: dict[str, int] = field(default_factory=dict)
    berths: list[dict[str, Berth]] = secret(own_only, list)  # of the ships afloat
    hits: dict[str, Berth] = field(default_factory=dict)
    searched: list[Mask] = field(default_factory=list)  # by seat, where nothing is left to hit

    word_this_round: bool = False
    passes_in_a_row: int = 0
    stopped: bool = False

    COLUMNS: ClassVar[Mapping[str, str]] = {
        "ships": "Ships afloat.",
        "ship_squares": "Squares of those ships that are not hit.",
        "points": "Points from words.",
        "tiles": "Tiles on the rack.",
        "cash": "Dollars that words have earned.",
    }

    @property
    def grid(self) -> Grid:
        return grid_of(self.params.grid_size, self.side_board)

    def unhit(self, ship: str) -> int:
        return self.lengths[ship] - len(self.hits.get(ship, ()))

    def ship_squares(self, seat: int) -> int:
        return sum(map(self.unhit, self.fleets[seat]))

    def take_ship(self, seat: int, ship: str) -> Berth:
        """Take a ship out of its fleet, for whatever reason."""
        self.fleets[seat].remove(ship)
        return self.berths[seat].pop(ship)

    def return_rack(self, seat: int) -> None:
        self.bag += self.racks[seat]
        self.racks[seat] = []

    def possible_berths(self, seat: int, ship: str) -> list[range]:
        """Where a ship can be, by what everyone has seen."""
        hits = self.hits.get(ship, ())
        return self.grid.possible_berths(self.lengths[ship], hits, self.searched[seat])

    def standing(self, seat: int) -> dict[str, Any]:
        if not self.fleets:
            return dict.fromkeys(self.COLUMNS, 0)
        return {
            "ships": len(self.fleets[seat]),
            "ship_squares": self.ship_squares(seat),
            "points": self.points[seat],
            "tiles": len(self.racks[seat]),
            "cash": self.winnings[seat],
        }

    def start(self, seat: int) -> dict[str, Any]:
        return {"ships": len(self.fleets[seat]), "ship_squares": self.ship_squares(seat)}

    def tiles_on_board(self) -> list[str]:
        return [BLANK if each.islower() else each for each in self.letters if each != EMPTY]

    def faults(self) -> Iterator[str]:
        for what in ("racks", "points", "winnings", "fleets", "berths") if self.letters else ():
            if len(getattr(self, what)) != len(self.seats):
                yield f"{what} must have an entry for each seat."
        yield from strays("tile", chain(self.bag, *self.racks), {*TILES})
        yield from strays("ship", chain(*self.fleets), self.lengths)

    def breaches(self) -> Iterator[str]:
        tiles = [*chain(self.bag, self.tiles_on_board(), *self.racks)]
        if self.letters and sorted(tiles) != sorted(TILES):
            yield f"The tiles are not the full set: {''.join(sorted(tiles))}."
        for seat, ships in enumerate(self.fleets):
            if list(ships) != list(self.berths[seat]):
                yield f"Seat {seat} has the ships {ships}, but hid {list(self.berths[seat])}."
            for ship, berth in self.berths[seat].items():
                hit, mask = mask_of(self.hits.get(ship, ())), mask_of(berth)
                if len(berth) != self.lengths[ship] or mask & (self.searched[seat] | hit) != hit:
                    yield f"{ship} lies on {berth}, against its length, hits or misses."
                if self.unhit(ship) < 1:
                    yield f"{ship} is afloat with every square hit."

    def reshuffle(self, chance: Stream, seat: int | None) -> None:
        shuffle_together(chance, [self.bag, *hidden_from(seat, self.racks)])
        for holder, ships in enumerate(self.fleets):
            if seat not in (None, holder):
                choices = [self.possible_berths(holder, ship) for ship in ships]
                # Traded ships may have to overlap, so the last resort allows it.
                runs = scatter(self.grid, choices, chance, _FRESH_TRIES)
                runs = runs or [chance.pick(each) for each in choices]
                self.berths[holder] = dict(zip(ships, map(tuple, runs), strict=True))


def scatter(
    grid: Grid, choices: Sequence[Sequence[range]], chance: Stream, tries: int
) -> list[range]:
    """One of its choices for each ship, at random and without overlap. Empty if none is found."""
    fewest_first = sorted(range(len(choices)), key=lambda ship: len(choices[ship]))
    for _ in range(tries):
        chosen, taken = {}, 0
        for ship in fewest_first:
            berths = grid.berths(len(choices[ship][0]))
            run = chance.pick(choices[ship])
            if berths[run] & taken:  # a second pick is cheaper than a search
                run = chance.pick(choices[ship])
            if berths[run] & taken:
                if not (free := [each for each in choices[ship] if not berths[each] & taken]):
                    break
                run = chance.pick(free)
            chosen[ship], taken = run, taken | berths[run]
        else:
            return [chosen[ship] for ship in range(len(choices))]
    return []
