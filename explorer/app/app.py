"""The app: move a rule's slider, and see what that does."""

import os
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

import ipywidgets as w

from explorer.app import kit
from explorer.app.archive import Archive, default_folder
from explorer.app.cautions import Cautions
from explorer.app.cells import Cells
from explorer.app.effects import EffectStrip
from explorer.app.effects.feed import running_loop
from explorer.app.effects.study import study_of
from explorer.app.header import Header
from explorer.app.history_drawer import offer_last_game
from explorer.app.message import MessageLine
from explorer.app.page import Page
from explorer.app.rule_panel import RulePanel
from explorer.app.screen import screens
from explorer.app.session import Session
from explorer.app.starting import as_written
from explorer.app.sweeper import Sweeper
from explorer.app.tabs import Tabs
from explorer.app.tutor import Tutor
from explorer.bots.lessons import learning_elsewhere
from explorer.core.errors import RulesError
from explorer.core.seating import Players
from explorer.draw.stills import show_still, unattended
from explorer.pages.page import house_rules
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

_DEFAULT_SEED = 9  # on which every game runs for some rounds; Riskopoly can end in its first


def style_sheet(rules: RuleSet) -> str:
    """The app's styles: the shell's sheet, every other in this package, then the game's."""
    folder = files("explorer.app")
    sheets = [
        sheet
        for place in (folder, *(each for each in folder.iterdir() if each.is_dir()))
        for sheet in place.iterdir()
        if sheet.name.endswith(".css")
    ]
    sheets.sort(key=lambda sheet: (sheet.name != "app.css", sheet.name))
    css = "".join(sheet.read_text("utf-8") for sheet in sheets)
    return f"<style>{css}{''.join(screen.style for screen in screens(rules))}</style>"


class Styles(w.HTML):
    """A hidden widget that holds the styles of the game on the board."""

    def __init__(self, session: Session) -> None:
        super().__init__(style_sheet(session.rules), layout={"display": "none"})
        session.listen("design", lambda: setattr(self, "value", style_sheet(session.rules)))


class Explorer(w.Box):
    """The app. `rules` and `game` are what it shows now, for the next cell to carry on from."""

    def __init__(
        self,
        subject: RuleSet | Game,
        players: Players,
        seed: int | None,
        show: Sequence[str] | None,
        games: Mapping[str, RuleSet],
        baseline: RuleSet | None = None,
    ) -> None:
        with learning_elsewhere(lambda rules, seats: bool(running_loop())):
            game, folder = _first_game(subject, players, seed), default_folder()
            if isinstance(subject, Game):
                baseline = baseline or as_written(game.rules_after(-1))
            notebook = Path.cwd() / Path(os.environ.get("JPY_SESSION_NAME", "")).name
            archive, origin = Archive(folder) if folder else None, f"{notebook} {game.rules.name}"
            session = self._session = Session(game, games, baseline, archive, origin)
        self._strip = EffectStrip(session)  # first to listen, so exact odds are first to change
        study_of(session).wait_for_page()
        Tutor(session)
        header, panel, tabs = Header(session), RulePanel(session, show), Tabs(session)
        self._board = tabs.board
        body = kit.row(panel.widget, tabs.widget, css="rx-body")
        above = Styles(session), header.widget, header.drawer, Cautions(session).widget
        below = MessageLine(session).widget, self._strip.widget, Page(session)
        super().__init__((*above, body, *below), _dom_classes=("rx-app",))
        self._sweeper = Sweeper(self)
        with session.lock:
            panel.lay_out()
            session.publish("players", "rules")
            session.look_ahead()
            session.publish("position")
            offer_last_game(session)
            self._cells = Cells(session)

    @property
    def rules(self) -> RuleSet:
        return self._session.rules

    @property
    def game(self) -> Game:
        return self._session.game

    def close(self) -> None:
        if getattr(self, "comm", None):
            self._cells.close()
            self._strip.close()
            self._board.close()
            for child in (*self.children, self.layout, self._sweeper):
                kit.dispose(child)
        super().close()

    def _ipython_display_(self) -> None:
        if not unattended():
            raise NotImplementedError  # IPython then shows the widget
        heading = ". ".join(filter(None, (self.rules.design.title, house_rules(self.rules))))
        show_still(f"<b>{kit.safe(heading)}</b>", self.game.figure(), self.game)

    def __repr__(self) -> str:
        return f"Rules Explorer on {self.rules!r}. Run this in JupyterLab to use it."


def _first_game(subject: RuleSet | Game, players: Players, seed: int | None) -> Game:
    if isinstance(subject, Game):
        if players is not None or seed is not None:
            raise RulesError("A game has its players and seed already. Leave those arguments out.")
        # A copy, so that the app never changes a game that a cell holds.
        return subject.copy()
    game = Game(subject, players, _DEFAULT_SEED if seed is None else seed)
    return game.play() if game.seating.people else game
