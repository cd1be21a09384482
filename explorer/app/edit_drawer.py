"""The drawer that edits owners, armies and cash at the step on the board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.effects.feed import Feed
from explorer.app.effects.study import study_of
from explorer.app.session import Session
from explorer.core.words import humanised
from explorer.record.edits import EDITED, holdings, purses

if TYPE_CHECKING:
    from explorer.lab.playouts import WinChances

_NOBODY = -1
_PLAYOUTS, _SECONDS = 400, 10.0  # the most for the chances of winning


class Editor(w.Box):
    """Its fields follow the position, and a click on the board picks a territory."""

    def __init__(self, session: Session) -> None:
        self._session = session
        fail = partial(session.say, failed=True)
        self._feed: Feed[WinChances] = Feed(
            study_of(session).loop, session, self._tell_chances, fail
        )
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
        chances = kit.button(session, "Win chances", self._ask_chances)
        parts = self._land, self._money, self._undo, chances
        super().__init__(parts, _dom_classes=("rx-row", "rx-editor"))
        self._follow()
        session.listen("position", self._follow)
        session.listen("position", self._drop_chances)
        session.picker = self._pick

    def close(self) -> None:
        self._feed.stop()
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

    def _ask_chances(self) -> None:
        from explorer.app.effects.one_game import playing_out

        game = self._session.game.copy()
        self._session.say("Playing this position out…")
        self._feed.start(partial(playing_out, game, [game.position], _PLAYOUTS, _SECONDS))

    def _drop_chances(self) -> None:
        self._feed.stop()

    def _tell_chances(self, report: WinChances) -> None:
        if self._session.failed:  # a refusal since then must stay in sight
            return
        found = {name: report._chance(0, seat) for seat, name in enumerate(report._seating.names)}
        chances = ", ".join(
            f"{n} {c.value:.0%} ({c.low:.0%}–{c.high:.0%})" for n, c in found.items()
        )
        self._session.say(
            f"Chances of winning from here, with 95% intervals: {chances}. {report._sentences()[1]}"
        )


def edit_drawer(session: Session, close: Callable[[], None]) -> Sequence[Any]:
    return [Editor(session)]
