"""The timeline's buttons and scrubber: by step, turn or round, both ways, or playing by itself."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.screen import outsiders
from explorer.app.session import Session
from explorer.record.game import Game

_TURN = ("turn_ended", "game_started")
_ROUND = ("round_ended", "game_started")
_PACES = {"Slow": 1500, "Normal": 600, "Fast": 120}  # milliseconds a step


def _ends_a_turn(game: Game, step: int) -> bool:
    """A seat's turn, or that of the outsiders, which has no event of its own to end it."""
    if game.log[step].kind in _TURN:
        return True
    last_of_round = step < game.steps and game.log[step + 1].kind == "round_started"
    return last_of_round and bool(outsiders(game.view(step)))


def _ends_a_round(game: Game, step: int) -> bool:
    return game.log[step].kind in _ROUND


def _next_turn(game: Game) -> None:
    while game.step() and not _ends_a_turn(game, game.position):
        pass


def _back(stops: Callable[[Game, int], bool] | None) -> Callable[[Game], None]:
    def go(game: Game) -> None:
        position = max(game.position - 1, 0)
        while stops and position and not stops(game, position):
            position -= 1
        game.goto(position)

    return go


class Transport:
    def __init__(self, session: Session) -> None:
        self._session = session

        def key(tooltip: str, move: Callable[[Game], object], icon: str) -> Any:
            return kit.button(session, "", lambda: session.move(move), icon=icon, tooltip=tooltip)

        # The clock ticks in the page, so it stops with the page and never races with a cell.
        self._clock = w.Play(max=10**9, interval=_PACES["Normal"], layout={"display": "none"})
        kit.watch(session, self._clock, lambda _: self._tick())
        self._play = kit.button(
            session, "Play", self._toggle, primary=True, tooltip="Play or pause"
        )
        self._scrubber = kit.styled(w.IntSlider(readout=False), "rx-scrubber")
        kit.watch(session, self._scrubber, lambda to: session.move(lambda game: game.goto(to)))
        pace = kit.dropdown(_PACES.items(), _PACES["Normal"])
        kit.watch(session, pace, lambda interval: setattr(self._clock, "interval", interval))
        self._where = kit.html(css="rx-where")
        self._onward = [
            self._play,
            key("Next step", Game.step, "angle-right"),
            key("Next turn", _next_turn, "angle-double-right"),
            key("Next round", lambda game: game.step_until(_ROUND), "forward"),
            key("To the end", Game.play, "fast-forward"),
        ]
        self.widget = kit.row(
            key("To the start", lambda game: game.goto(0), "fast-backward"),
            key("Back a round", _back(_ends_a_round), "backward"),
            key("Back a turn", _back(_ends_a_turn), "angle-double-left"),
            key("Back a step", _back(None), "angle-left"),
            *self._onward,
            pace,
            self._scrubber,
            self._where,
            self._clock,
            css="rx-transport",
        )

    def update(self) -> None:
        game = self._session.game
        # Two messages: given both at once, the page clamps the value to the old maximum.
        with kit.quietly(self._scrubber) as scrubber:
            scrubber.max, scrubber.value = max(game.steps, 1), game.position
            scrubber.disabled = not game.steps
        halted = game.position == game.steps and bool(game.question or game.outcome)
        for button in self._onward:
            button.disabled = halted
        if halted:
            self._toggle(playing=False)
        stage = f"Round {game.round}" if game.round else "Set-up"
        self._where.value = f"<b>{stage}</b>, step {game.position:,}"

    def _toggle(self, playing: bool | None = None) -> None:
        self._clock.playing = not self._clock.playing if playing is None else playing
        self._play.description = "Pause" if self._clock.playing else "Play"

    def _tick(self) -> None:
        before = self._session.game.position
        try:
            if self._clock.playing:
                self._session.move(Game.step)
        finally:
            if self._session.game.position == before:
                self._toggle(playing=False)
