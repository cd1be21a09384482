"""The drawer that edits owners, armies and cash at the step on the board."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.session import Session
from explorer.core.words import humanised
from explorer.record.edits import EDITED, holdings, purses

_NOBODY = -1
_SECONDS_FOR_CHANCES = 4
_MOST_PLAYOUTS = 400


class Editor(w.Box):
    """Its fields follow the position, and a click on the board picks a territory."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._place = kit.watch(session, w.Dropdown(), lambda _: self._follow())
        self._owner, self._armies = w.Dropdown(description="Owner"), w.IntText(description="Armies")
        self._seat = kit.watch(session, w.Dropdown(), lambda _: self._follow())
        self._cash = w.IntText(description="Cash")
        self._land = kit.row(
            kit.styled(self._place, "rx-place"),
            kit.styled(self._owner, "rx-owner"),
            kit.styled(self._armies, "rx-armies"),
            kit.button(session, "Set place", self._set_place, primary=True),
        )
        self._money = kit.row(
            kit.styled(self._seat, "rx-payee"),
            kit.styled(self._cash, "rx-cash"),
            kit.button(session, "Set cash", self._set_cash, primary=True),
        )
        self._undo = kit.button(session, "Undo edit", session.undo)
        chances = kit.button(session, "Win chances", self._chances)
        parts = self._land, self._money, self._undo, chances
        super().__init__(parts, _dom_classes=("rx-row", "rx-editor"))
        self._follow()
        session.listen("position", self._follow)
        session.picker = self._pick

    def close(self) -> None:
        self._session.forget(self)
        if self._session.picker == self._pick:
            self._session.picker = None
        super().close()

    def _follow(self) -> None:
        game = self._session.game
        view = game.whole_view()
        places, cash = holdings(view), purses(view)
        seats = [(view.name(seat), seat) for seat in view.seats]
        kit.offer(self._place, [(name, name) for name in sorted(places)])
        kit.offer(self._seat, seats)
        if places:
            owner, armies, nobody = places[self._place.value]
            kit.offer(self._owner, [*seats, (humanised(nobody), _NOBODY)])
            self._owner.value, self._armies.value = _NOBODY if owner is None else owner, armies or 0
            kit.show(self._armies, armies is not None)
        if cash:
            self._cash.value = cash[self._seat.value]
        kit.show(self._land, bool(places))
        kit.show(self._money, bool(cash))
        self._undo.disabled = game.log[game.position].kind != EDITED

    def _pick(self, place: Any) -> None:
        if (place, place) in self._place.options:
            self._place.value = place

    def _set_place(self) -> None:
        game, name = self._session.game, self._place.value
        before = holdings(game.whole_view())[name]
        owner = None if self._owner.value == _NOBODY else self._owner.value
        recounted = before.armies not in (None, self._armies.value)
        self._edit(
            owners={name: owner} if owner != before.owner or not recounted else None,
            armies={name: self._armies.value} if recounted else None,
        )

    def _set_cash(self) -> None:
        self._edit(cash={self._seat.value: self._cash.value})

    def _edit(self, **changes: Any) -> None:
        self._session.edit(**changes)
        self._session.publish("board")

    def _chances(self) -> None:
        """As many play-outs as take a few seconds."""
        from explorer.lab.playouts import win_chances

        game = self._session.game

        def played(playouts: int) -> Any:
            return win_chances(game, playouts, game.position, workers=1, progress=False).table

        began, playouts = time.perf_counter(), 4
        table = played(playouts)
        affordable = int(playouts * _SECONDS_FOR_CHANCES / (time.perf_counter() - began))
        if affordable > playouts:
            table = played(playouts := min(affordable, _MOST_PLAYOUTS))
        chances = ", ".join(
            f"{row.name} {row.chance:.0%} ({row.low:.0%}–{row.high:.0%})"
            for row in table.itertuples()
        )
        self._session.say(
            f"Chances of winning from here, with 95% intervals: {chances}. The seats' bots played "
            f"it out {playouts} times, {table.unfinished.iloc[0]} unfinished."
        )


def edit_drawer(session: Session, close: Callable[[], None]) -> Sequence[Any]:
    return [Editor(session)]
