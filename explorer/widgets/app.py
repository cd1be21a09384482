"""The app: move a rule's slider, and see what that does."""

from collections.abc import Sequence
from importlib.resources import files

import ipywidgets as w

from explorer import games
from explorer.engine.errors import RulesError
from explorer.engine.game import Game
from explorer.engine.ruleset import RuleSet, checked_rules
from explorer.engine.seating import Players
from explorer.widgets import kit
from explorer.widgets.cautions import Cautions
from explorer.widgets.effects import EffectStrip
from explorer.widgets.effects.study import study_of
from explorer.widgets.header import Header
from explorer.widgets.rule_panel import RulePanel
from explorer.widgets.session import Session
from explorer.widgets.sweeper import Sweeper
from explorer.widgets.tabs import Tabs

_DEFAULT_SEED = 9  # on which every game runs for some rounds; Riskopoly can end in its first


def style_sheet() -> object:
    """The app's styles, as a hidden widget: the shell's sheet, then every other in this package."""
    folder = files("explorer.widgets")
    sheets = [
        sheet
        for place in (folder, *(each for each in folder.iterdir() if each.is_dir()))
        for sheet in place.iterdir()
        if sheet.name.endswith(".css")
    ]
    sheets.sort(key=lambda sheet: (sheet.name != "app.css", sheet.name))
    css = "".join(sheet.read_text("utf-8") for sheet in sheets)
    return w.HTML(f"<style>{css}</style>", layout={"display": "none"})


class Explorer(w.Box):
    """The app. `rules` and `game` are what it shows now, for the next cell to carry on from."""

    def __init__(
        self,
        subject: RuleSet | Game | str | None,
        players: Players,
        seed: int | None,
        show: Sequence[str] | None,
    ) -> None:
        session = self._session = Session(_first_game(subject, players, seed))
        self._strip = EffectStrip(session)  # first to listen, so exact odds are first to change
        study_of(session).wait_for_page()
        header, panel, tabs = Header(session), RulePanel(session, show), Tabs(session)
        self._board, self._message = tabs.board, kit.html(css="rx-message")
        session.listen("message", self._say)
        body = kit.row(panel.widget, tabs.widget, css="rx-body")
        above = style_sheet(), header.widget, header.drawer, Cautions(session).widget
        super().__init__(
            (*above, body, self._message, self._strip.widget), _dom_classes=("rx-app",)
        )
        self._sweeper = Sweeper(self)
        with session.lock:
            panel.lay_out()
            session.publish("players", "rules")
            session.look_ahead()
            session.publish("position")

    @property
    def rules(self) -> RuleSet:
        return self._session.rules

    @property
    def game(self) -> Game:
        return self._session.game

    def close(self) -> None:
        if getattr(self, "comm", None):
            self._strip.close()
            self._board.close()
            for child in (*self.children, self.layout, self._sweeper):
                kit.dispose(child)
        super().close()

    def __repr__(self) -> str:
        return f"Rules Explorer on {self.rules!r}. Run this in JupyterLab to use it."

    def _say(self) -> None:
        kind = "alert" if self._session.failed else "status"
        text = kit.safe(self._session.message)
        self._message.value = f'<div role="{kind}">{text}</div>' if text else ""


def _first_game(subject: RuleSet | Game | str | None, players: Players, seed: int | None) -> Game:
    if isinstance(subject, Game):
        if players is not None or seed is not None:
            raise RulesError("A game has its players and seed already. Leave those arguments out.")
        # A copy, so that the app never changes a game that a cell holds.
        return subject._copy()
    subject = games.FLAGSHIP if subject is None else subject
    rules = games.as_written(subject) if isinstance(subject, str) else checked_rules(subject)
    game = Game(rules, players, _DEFAULT_SEED if seed is None else seed)
    return game.play() if game._seating.people else game
