"""The drawer that lists every game that has been on the board."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.archive import Card
from explorer.app.hub import Offer
from explorer.app.session import Session


def _dated(card: Card) -> str:
    return f"{time.strftime('%d %b %H:%M', time.localtime(card.when))} · {card.label}"


class HistoryList(w.Box):
    def __init__(self, session: Session, close: Callable[[], None]) -> None:
        self._session, self._done = session, close
        self._menu = w.Select(rows=5)
        self._go = kit.button(session, "Go back to this game", self._reopen, primary=True)
        self._none = kit.html("The games that you leave will be listed here.")
        super().__init__(
            (self._none, self._menu, self._go), _dom_classes=("rx-row", "rx-games-list")
        )
        self._entry: object = None
        self._follow()
        session.listen("position", self._follow)

    def close(self) -> None:
        self._session.forget(self)
        super().close()

    def _follow(self) -> None:
        entry = self._session.entry
        if entry is not self._entry:
            self._entry = entry
            cards = [card for card in self._session.history.cards() if card.id != entry.id]
            self._menu.options = [(_dated(card), card) for card in cards]
            self._menu.index = 0 if cards else None
            for widget in self.children:
                kit.show(widget, bool(cards) != (widget is self._none))

    def _reopen(self) -> None:
        self._session.reopen(self._menu.value)
        self._done()


def history_drawer(session: Session, close: Callable[[], None]) -> Sequence[Any]:
    return [HistoryList(session, close)]


def offer_last_game(session: Session) -> None:
    if card := session.history.left_off():
        offer = Offer(f"You left off at {_dated(card)}", "Carry on", lambda: session.reopen(card))
        session.say(session.message, session.failed, offer)
