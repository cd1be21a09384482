"""What a Scrabbleship player is asked, and which answers are legal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, RulesError
from explorer.core.forms import Form, filled
from explorer.core.params import Params
from explorer.core.questions import Free
from explorer.core.words import counted, listed

from .finder import Finder
from .grid import ACROSS, grid_of
from .params import fleet
from .plays import Play, WordAnswer, legal_play
from .state import scatter

EXCHANGE = "exchange"
Exchange = tuple[str, str]  # EXCHANGE, then the tiles
Layout = tuple[tuple[str, str], ...]  # each ship's first square and direction

_HIDING_TRIES = 200


def random_layout(params: Params, chance: Stream) -> Layout:
    grid = grid_of(params.grid_size)
    choices = [list(grid.berths(length)) for length in fleet(params).values()]
    runs = scatter(grid, choices, chance, _HIDING_TRIES)
    if not runs:
        raise RulesError("No way to hide this fleet was found. Use fewer or shorter ships.")
    return tuple(map(grid.place, runs))


def berths_of(params: Params, layout: Sequence[Any]) -> dict[str, range]:
    """The squares of a fleet's first ships, or `IllegalMove` if they cannot lie so."""
    grid = grid_of(params.grid_size)
    berths: dict[str, range] = {}
    kind_on: dict[int, str] = {}
    for (kind, length), place in zip(fleet(params).items(), layout, strict=False):
        square, direction = filled(_place, place)
        run = grid.run(square, direction, length, f"The {kind}")
        for each in run:
            if (other := kind_on.setdefault(each, kind)) != kind:
                shared = [grid.names[taken] for taken in run if taken in berths[other]]
                raise IllegalMove(f"The {kind} would overlap the {other} on {listed(shared)}.")
        berths[kind] = run
    return berths


def _place(form: Form) -> tuple[Any, Any]:
    return form.free("square"), form.free("direction")


class HideFleet(Free):
    """Answer None to leave it to chance, or give each ship's first square and direction.

    The ships go in the order of `ships`, as [("A1", "across"), ...], or by name.
    """

    kind = "hide_fleet"

    @property
    def ships(self) -> dict[str, int]:
        return fleet(self.view.params)

    @property
    def text(self) -> str:
        ships = listed(f"{kind} ({length})" for kind, length in self.ships.items())
        return f"Hide your fleet: {ships}."

    @property
    def options(self) -> Sequence[None]:
        return [None]

    def label(self, option: Any) -> str:
        return listed(" ".join(place) for place in option) if option else "Hide it at random"

    def check(self, answer: Any) -> Layout | None:
        if answer is None:
            return None
        ships, params = self.ships, self.view.params
        if isinstance(answer, Mapping) and set(answer) == set(ships):
            answer = [answer[kind] for kind in ships]
        if not isinstance(answer, tuple | list) or len(answer) != len(ships):
            raise IllegalMove(
                f"Give a first square and a direction, such as ('A1', 'across'), for each of your "
                f"{len(ships)} ships: {listed(ships)}. Or answer None to hide them at random."
            )
        return tuple(map(grid_of(params.grid_size).place, berths_of(params, answer).values()))

    def sample(self, chance: Stream) -> Layout:
        return random_layout(self.view.params, chance)


class LayWord(Free):
    """Answer (word, square, direction), or ("exchange", tiles), or None to pass.

    Spell the word with the tiles that are already on the board. Blanks fill in for letters that
    the rack lacks; to place one yourself, put its letter in brackets: ("[A]T", "H8", "across").
    The options hold only one word for each row and column.
    """

    kind = "lay_word"

    @property
    def rack(self) -> Sequence[str]:
        rack: Sequence[str] = self.view.scrabbleship.racks[self.seat]
        return rack

    @property
    def text(self) -> str:
        rack = " ".join(sorted(self.rack)) or "an empty rack"
        return f"Lay a word from {rack}{', exchange' if self.most_exchanged else ''} or pass."

    def parts_of(self, answer: Any) -> dict[str, Any]:
        names = ("word", "square", "direction") if len(answer) == 3 else ("answer", "tiles")
        return dict(zip(names, answer, strict=True))

    @property
    def most_exchanged(self) -> int:
        """How many tiles may be exchanged now."""
        bag = len(self.view.scrabbleship.bag)
        return min(len(self.rack), bag) if bag >= self.view.params.exchange_minimum else 0

    @cached_property
    def options(self) -> Sequence[WordAnswer | Exchange | None]:
        finder, plays = Finder(self.view, self.rack), []
        for line in finder.grid.lines:
            for slot in sorted(finder.slots(line), key=len, reverse=True):
                if word := next(finder.words(slot), None):
                    plays.append(finder.play(word, slot))
                    break
        plays.sort(key=self.points, reverse=True)
        tiles = "".join(sorted(self.rack)[: self.most_exchanged])
        exchanges = [(EXCHANGE, tiles)] if tiles else []
        return [*(play.answer(finder.grid) for play in plays), *exchanges, None]

    @property
    def default(self) -> None:
        return None

    def points(self, play: Play) -> int:
        points: int = self.view.rules.word_points(self.view, play)
        return points

    def label(self, option: Any) -> str:
        if option is None:
            return "Pass"
        if len(option) == 2:
            return f"Exchange {' '.join(option[1])}"
        points = counted(self.points(legal_play(self.view, self.seat, *option)), "point")
        return f"{option[0]} at {option[1]} {option[2]} ({points})"

    def check(self, answer: Any) -> WordAnswer | Exchange | None:
        match answer:
            case None:
                return None
            case str() if answer.strip().lower() == "pass":
                return None
            case [str(first), tiles] if first == EXCHANGE:
                return self._exchange(tiles)
            case {"exchange": tiles, **rest} if not rest:
                return self._exchange(tiles)
        play = legal_play(self.view, self.seat, *filled(_word, answer))
        return play.answer(self.view.scrabbleship.grid)

    def _exchange(self, given: object) -> Exchange:
        bag = len(self.view.scrabbleship.bag)
        if bag < self.view.params.exchange_minimum:
            needed = counted(self.view.params.exchange_minimum, "tile")
            raise IllegalMove(f"Exchanging needs {needed} in the bag, and it holds {bag}.")
        tiles = own_tiles(given, self.rack)
        if len(tiles) > bag:
            raise IllegalMove(f"The bag holds only {counted(bag, 'tile')}. Exchange fewer.")
        return EXCHANGE, tiles

    def sample(self, chance: Stream) -> WordAnswer | Exchange | None:
        """Mostly a word on a line taken at random; now and then an exchange or a pass."""
        finder = Finder(self.view, self.rack)
        lines = list(finder.grid.lines)
        chance.shuffle(lines)
        for line in lines if chance.below(10) else ():
            slots = finder.slots(line)
            chance.shuffle(slots)
            for slot in slots:
                if words := list(finder.words(slot)):
                    return finder.answer(chance.pick(words), slot)
        tiles = "".join(self.rack[: chance.below(self.most_exchanged + 1)])
        return (EXCHANGE, tiles) if tiles else None


def _word(form: Form) -> tuple[Any, Any, Any]:
    return form.free("word"), form.free("square"), form.free("direction", usual=ACROSS)


def own_tiles(given: object, rack: Sequence[str]) -> str:
    """Tiles of the rack that an answer names, as text or as a list, sorted and in capitals."""
    if isinstance(given, list | tuple) and all(isinstance(tile, str) for tile in given):
        given = "".join(given)
    if not (named := given.replace(",", " ").split() if isinstance(given, str) else []):
        raise IllegalMove(f"Name the tiles, such as 'QV?' with ? for a blank; not {given!r}.")
    tiles = "".join(sorted("".join(named).upper()))
    if lacking := Counter(tiles) - Counter(rack):
        missing = listed(list(lacking.elements())[:10])
        raise IllegalMove(f"Your rack, {' '.join(sorted(rack))}, lacks {missing}.")
    return tiles
