"""The Odds tab: exact figures that follow the rules. A game adds its own panels to the battle's."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

import ipywidgets as w

from explorer.app import kit
from explorer.app.lesson_panels import lessons_for
from explorer.app.plot import Plot
from explorer.app.screen import screens
from explorer.app.session import Session
from explorer.core.errors import RulesError
from explorer.core.params import Param
from explorer.draw.spec import board
from explorer.odds.battles import battle, checked_fight, has_battles, may_break_off, roll
from explorer.odds.charts import conquest_spec, roll_spec
from explorer.odds.combat.fight import MOST_ARMIES

_TABLE_SIZE = 10
_SLIDER_ARMIES = 100
_MOST_SUPPORT = 12  # on a slider; the API takes more
_PLAN = {
    "stop_at": ("Break off at", "The attacker stops with this many armies or fewer."),
    "until_defenders": ("Wear down to", "The aim is to leave this many defenders or fewer."),
}
_NO_ODDS = "This game leaves nothing to exact odds. The Effects tab shows what its rules do."


def _slidable(param: Param) -> Param:
    return replace(param, high=min(param.high, _MOST_SUPPORT)) if param.high else param


def _armies(session: Session, label: str) -> tuple[Any, Any]:
    """A slider for the usual armies, and a box that takes any number and holds the value."""
    slider, box = kit.slider(label, 10, 1, _SLIDER_ARMIES), w.BoundedIntText(10, 1, MOST_ARMIES)
    slider.readout, box.tooltip = False, f"{label}: 1 to {MOST_ARMIES:,}"

    def follow(armies: int) -> None:
        with kit.quietly(slider):
            slider.max, slider.value = max(armies, slider.max), armies

    kit.watch(session, slider, partial(setattr, box, "value"))
    return slider, kit.watch(session, kit.styled(box, "rx-armies"), follow)


class Panel(Protocol):
    """A tab, or a page of the Odds tab. It is made when first shown, with the session."""

    title: str
    widget: Any

    def update(self) -> None:
        """Follow the session's rules and game. It is called only while the panel is in sight."""


class BattlePanel:
    title = "Battle"

    def __init__(self, session: Session) -> None:
        self._session = session
        attack, defence = _armies(session, "Attackers"), _armies(session, "Defenders")
        self._armies = [attack[1], defence[1]]
        self._support = {
            name: kit.param_input(_slidable(param), param.default, param.title)
            for name, param in session.rules.design.support.items()
        }
        self._plan = {
            name: w.BoundedIntText(0, 0, MOST_ARMIES, description=label, tooltip=tip)
            for name, (label, tip) in _PLAN.items()
        }
        plan = [kit.styled(each, "rx-plan") for each in self._plan.values()]
        inputs = [*attack, *defence, *plan, *self._support.values()]
        for each in (*self._armies, *plan, *self._support.values()):
            kit.watch(session, each, lambda _: self.update())
        self._headline = kit.html(css="rx-headline")
        self._endings, self._roll = Plot(), Plot()
        self._table = Plot(on_click=session.action(self._pick))
        charts = kit.row(kit.column(self._endings, self._roll), self._table, css="rx-charts")
        self.widget = kit.column(kit.row(*inputs, css="rx-inputs"), self._headline, charts)

    def update(self) -> None:
        rules, baseline = self._session.rules, self._session.baseline
        attackers, defenders = (each.value for each in self._armies)
        support = {name: each.value for name, each in self._support.items()}
        for each in self._plan.values():
            kit.show(each, may_break_off(rules))
        plan = {name: each.value * may_break_off(rules) for name, each in self._plan.items()}
        try:
            result = battle(rules, attackers, defenders, **plan, **support)
            table = checked_fight(rules, support).chain(_TABLE_SIZE, _TABLE_SIZE).conquests()
        except RulesError as error:
            self._headline.value = kit.safe(error)
            for plot in (self._endings, self._roll, self._table):
                plot.show(board([], (0, 1), (0, 1)))
            return
        before = now = result._win_in_words()
        if baseline != rules:
            with suppress(RulesError):
                before = battle(baseline, attackers, defenders, **plan, **support)._win_in_words()
        was = f" (it was {kit.safe(before)})" if before != now else ""
        often = " of the time" if result.until_defenders else ""
        self._headline.value = (
            f"<big>{result._question()} <b>{kit.safe(now)}"
            f"</b>{often}{was}.</big> Expected losses: attacker {result.attacker_losses:.2f}, "
            f"defender {result.defender_losses:.2f}. The army that stays behind is not counted."
        )
        self._endings.show(result._spec())
        self._roll.show(roll_spec(roll(rules, attackers, defenders, **support)))
        self._table.show(conquest_spec(table[1:, 1:].tolist()))

    def _pick(self, cell: tuple[int, int]) -> None:
        self._armies[1].value, self._armies[0].value = cell


class OddsTab:
    title = "Odds"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._kinds: list[Callable[[Session], Panel]] = (
            [BattlePanel] if has_battles(session.rules) else []
        )
        for screen in screens(session.rules):
            self._kinds += screen.odds
        self._kinds += lessons_for(session.rules).values()
        self._panels: dict[int, Panel] = {}
        self._chosen = 0
        self._keys = [
            kit.button(session, getattr(kind, "title", ""), partial(self._choose, index))
            for index, kind in enumerate(self._kinds)
        ]
        self._menu = kit.row(*self._keys, css="rx-pages")
        kit.show(self._menu, len(self._kinds) > 1)
        self.widget = kit.column(self._menu, css="rx-odds")

    def update(self) -> None:
        if not self._kinds:
            kit.refill(self.widget, [kit.html(_NO_ODDS, css="rx-headline")])
            return
        if self._chosen not in self._panels:
            panel = self._panels[self._chosen] = self._kinds[self._chosen](self._session)
            self.widget.children += (kit.styled(panel.widget, "rx-page"),)
        for index, key in enumerate(self._keys):
            key.button_style = "primary" if index == self._chosen else ""
        for index, panel in self._panels.items():
            kit.show(panel.widget, index == self._chosen)
        self._panels[self._chosen].update()

    def _choose(self, index: int) -> None:
        self._chosen = index
        self.update()
