"""The tabs. Only the one in sight does any work, and each is made when first opened."""

from collections.abc import Callable

import ipywidgets as w

from explorer.app import kit
from explorer.app.board_tab import BoardTab
from explorer.app.effects import EffectsTab
from explorer.app.odds_tab import OddsTab, Panel
from explorer.app.screen import screens
from explorer.app.session import Session


class RulebookTab:
    title = "Rulebook"

    def __init__(self, session: Session) -> None:
        self._session = session
        self.widget = kit.html(css="rx-scroll")

    def update(self) -> None:
        book = self._session.rules.rulebook(changes_from=self._session.baseline)
        self.widget.value = book._repr_html_()


class Tabs:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.board = BoardTab(session)
        self._panels: dict[int, Panel] = {}
        self._shown: tuple[object, ...] = ()
        self.widget = kit.styled(w.Tab([self.board.widget]), "rx-tabs")
        self._lay_out()
        # The page also reports the changes that the app made, so these keep the message.
        self.widget.observe(session.action(lambda _: self._update(), False), "selected_index")
        session.listen("design", self._lay_out)
        for topic in ("players", "rules", "position"):
            session.listen(topic, self._update)
        session.listen("board", self._show_board)

    def _lay_out(self) -> None:
        self._kinds: list[Callable[[Session], Panel]] = [OddsTab, EffectsTab, RulebookTab]
        for screen in screens(self._session.rules):
            self._kinds += screen.tabs
        for panel in self._panels.values():
            self._session.forget(panel)
        self._panels, self._shown = {}, ()
        selected = min(self.widget.selected_index or 0, len(self._kinds))
        titles = [getattr(kind, "title", "") for kind in self._kinds]
        with self.widget.hold_trait_notifications():
            kit.refill(
                self.widget, [self.board.widget, *(kit.column(css="rx-page") for _ in titles)]
            )
            self.widget.titles = (self.board.title, *titles)
            self.widget.selected_index = selected

    def _update(self) -> None:
        index, session = self.widget.selected_index, self._session
        game = session.game
        showing = index, game.rules, game.seating, game, game.position, game.viewer
        if index and showing != self._shown:
            self._shown = showing
            if index not in self._panels:
                self._panels[index] = self._kinds[index - 1](session)
                self.widget.children[index].children = [self._panels[index].widget]
            self._panels[index].update()

    def _show_board(self) -> None:
        self.widget.selected_index = 0
