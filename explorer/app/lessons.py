"""A result's `.widget()`: one teaching tool, beside the few rules that bear on it."""

from collections.abc import Sequence
from typing import cast

import ipywidgets as w

from explorer.app import kit
from explorer.app import lesson_panels as panels
from explorer.app.app import Styles
from explorer.app.full_screen import FullScreen
from explorer.app.page import Page
from explorer.app.rule_panel import RulePanel
from explorer.app.session import Session
from explorer.draw.stills import show_still, unattended
from explorer.odds.combat.rules import COMBAT_PARAMS
from explorer.odds.results import Result
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet


class Bench(Session):
    """A session whose rules move with no game to replay."""

    def __init__(self, rules: RuleSet) -> None:
        super().__init__(Game(rules, seed=0))
        self._rules = rules

    @property
    def rules(self) -> RuleSet:
        return self._rules

    def set_rules(self, rules: RuleSet) -> None:
        self._rules = rules
        self.publish("rules")


class Tool(w.Box):
    """A teaching tool. `rules` is what it shows now, for the next cell to carry on from."""

    def __init__(self, result: Result, show: Sequence[str] | None) -> None:
        session = self._session = Bench(cast("RuleSet", result._rules))
        self._panel = panels.lessons_for(session.rules)[type(result)](session, result)
        show = (self._panel.about or _rules_of_combat(result)) if show is None else show
        self._message = kit.html(css="rx-message")
        body = [kit.styled(self._panel.widget, "rx-page")]
        if show:
            rule_panel = RulePanel(session, show)
            rule_panel.lay_out()
            body.insert(0, rule_panel.widget)
        session.listen("message", self._say)
        session.listen("rules", self._panel.update)
        self._panel.widget.children[0].children += (FullScreen(),)
        parts = Styles(session), kit.row(*body, css="rx-body"), self._message, Page(session)
        super().__init__(parts, _dom_classes=("rx-app", "rx-tool"))
        self._panel.update()

    @property
    def rules(self) -> RuleSet:
        return self._session.rules

    def close(self) -> None:
        if getattr(self, "comm", None):
            for child in self.children:
                kit.dispose(child)
        super().close()

    def _ipython_display_(self) -> None:
        if not unattended():
            raise NotImplementedError  # IPython then shows the widget
        show_still(*self._panel.still())

    def __repr__(self) -> str:
        return f"{self._panel.title}, on {self.rules!r}. Run this in JupyterLab to use it."

    def _say(self) -> None:
        words = kit.safe(self._session.message)
        self._message.value = f'<div role="alert">{words}</div>' if words else ""


def _rules_of_combat(result: Result) -> list[str]:
    declared = result._rules.design.params
    first = ["ties", "defense_dice", "attack_dice", "combat"]
    names = [param.name for param in declared.values() if param.own] + first
    return [n for n in dict.fromkeys([*names, *(p.name for p in COMBAT_PARAMS)]) if n in declared]
