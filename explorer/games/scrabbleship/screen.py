"""Playing Scrabbleship: hide a fleet by clicking, and type a word and place it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import anywidget
import ipywidgets as w

from explorer.app import kit
from explorer.app.controls import Control
from explorer.app.screen import Screen
from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove
from explorer.core.words import counted, listed
from explorer.draw.scene import Mark

from .goal import GOAL
from .grid import ACROSS, DOWN, EMPTY, Grid
from .picture import Trial
from .plays import Play, legal_play
from .questions import EXCHANGE, berths_of

BOARD = "scrabbleship"


class EnterKey(anywidget.AnyWidget):  # type: ignore[misc]
    """Reports Enter in the box beside it, with the box's text as it then stands. The box's own
    value can lag behind quick typing, which would lay only the start of a word."""

    _esm = """export default { render({ model, el }) {
        el.style.display = "none";
        const pressed = ({ key, repeat, target }) => {
            const beside = el.parentElement?.contains(target) && target.matches(".rx-word input");
            if (key === "Enter" && !repeat && beside) model.send(target.value);
        };
        document.addEventListener("keydown", pressed, true);
        return () => document.removeEventListener("keydown", pressed, true);
    } }"""

    def __init__(self, control: Control, on_enter: Callable[[str], object]) -> None:
        super().__init__()
        self.on_msg(control.session.gesture(lambda _, typed, buffers: on_enter(typed)))


class OnTheGrid(Control):
    """Something is put on the word board, across or down."""

    board = BOARD
    direction = ACROSS

    @property
    def grid(self) -> Grid:
        grid: Grid = self.view.scrabbleship.grid
        return grid

    def marks(self, board: str) -> Mapping[Any, Mark]:
        return {}

    def direction_menu(self) -> Any:
        menu = kit.dropdown([("Across →", ACROSS), ("Down ↓", DOWN)], self.direction)
        return self.watch(kit.styled(menu, "rx-direction"), self.turn)

    def turn(self, direction: str) -> None:
        self.direction = direction
        self.redraw(widgets=False)


class HideFleet(OnTheGrid):
    def start(self) -> None:
        self.layout: list[tuple[str, str]] = []
        self.chance = Stream(self.session.game.seed, self.question.seat, "scattered fleets")

    def waiting(self) -> list[tuple[str, int]]:
        return list(self.question.ships.items())[len(self.layout) :]

    def hint(self) -> str:
        for kind, length in self.waiting():
            return f"Click the first square of the {kind}, which is {length} long."
        return "All are placed."

    def widgets(self) -> Sequence[Any]:
        done = self.button("Hide them here", lambda: self.answer(self.layout), primary=True)
        back = self.button("Take one back", lambda: self.show(self.layout[:-1]))
        scatter = self.button("Scatter", lambda: self.show(self.question.sample(self.chance)))
        done.disabled, back.disabled = bool(self.waiting()), not self.layout
        return [self.direction_menu(), scatter, back, done]

    def click(self, board: str, place: Any) -> None:
        if board == BOARD:
            if not self.waiting():
                raise IllegalMove("Every ship is placed. Hide them here, or take one back.")
            self.show([*self.layout, (place, self.direction)])

    def show(self, layout: Sequence[tuple[str, str]]) -> None:
        berths_of(self.view.params, layout)
        self.layout = list(layout)
        self.redraw()

    def extra(self, board: str) -> Trial | None:
        ships = list(berths_of(self.view.params, self.layout).values())
        return Trial(ships=ships) if board == BOARD else None


class LayWord(OnTheGrid):
    def start(self) -> None:
        self.word = ""
        self.square: str | None = None
        self.box: Any = None

    def play(self) -> Play:
        if not self.word:
            raise IllegalMove("Type a word, and click its first square.")
        if not self.square:
            raise IllegalMove("Click the word's first square.")
        return legal_play(self.view, self.question.seat, self.word, self.square, self.direction)

    def hint(self) -> str:
        try:
            play = self.play()
        except IllegalMove as refusal:
            return str(refusal)
        return f"{listed(play.words)}: {counted(self.question.points(play), 'point')}."

    def widgets(self) -> Sequence[Any]:
        self.menu = self.direction_menu()
        self.box = box = w.Text(self.word, placeholder="Word or tiles", layout={"width": "150px"})
        exchange = self.button("Exchange", self.exchange)
        exchange.disabled = not self.question.most_exchanged
        return [
            self.watch(kit.styled(box, "rx-word"), self.type),
            self.menu,
            self.button("Lay word", lambda: self.lay(self.word), True),
            self.button("Suggest", self.suggest),
            exchange,
            self.option(None),
            EnterKey(self, self.lay),
        ]

    def lay(self, word: str) -> None:
        self.word = word.strip()
        self.answer(self.play().answer(self.grid))

    def type(self, word: str) -> None:
        self.word = word.strip()
        self.redraw(widgets=False)

    def click(self, board: str, place: Any) -> None:
        """A second click on the same square turns the word."""
        if board == BOARD:
            if place == self.square:
                self.direction = DOWN if self.direction == ACROSS else ACROSS
            self.square = self.grid.names[self.grid.square(place)]
            if self.box:
                kit.set_value(self.menu, self.direction)
                self.box.focus()  # so that typing, and Enter, can follow the click
            self.redraw(widgets=False)

    def exchange(self) -> None:
        if not self.word:
            raise IllegalMove("Type the tiles to exchange into the box first, with ? for a blank.")
        self.answer((EXCHANGE, self.word))

    def suggest(self) -> None:
        match self.session.game.suggestion():
            case (word, square, direction):
                self.word, self.square, self.direction = word, square, direction
            case (_, tiles):
                self.word, self.square = tiles, None
                self.session.say(f"The bot would exchange {listed(tiles)}.")
            case _:
                self.session.say("The bot finds no word, and would pass.")
        self.redraw()

    def extra(self, board: str) -> Trial | None:
        if board != BOARD or not self.square:
            return None
        grid, start = self.grid, self.grid.squares[self.square]
        line = grid.line(start, grid.steps[self.direction])
        cursor = line[line.index(start) :]
        try:
            return Trial(self.play().tiles, cursor=cursor)
        except IllegalMove:
            typed = [letter for letter in self.word.upper() if letter.isalpha()]
            lying = self.view.scrabbleship.letters
            tiles = {s: a for s, a in zip(cursor, typed, strict=False) if lying[s] == EMPTY}
            return Trial(tiles, legal=False, cursor=cursor)


SCREEN = Screen(
    goal=GOAL,
    controls={"hide_fleet": HideFleet, "lay_word": LayWord},
)
