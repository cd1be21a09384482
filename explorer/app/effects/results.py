"""A result's figure above the app, in which a click on any game opens it on the board."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.app import Explorer
from explorer.app.plot import Plot
from explorer.lab.charts.runs import marked_game
from explorer.lab.comparison import Comparison
from explorer.lab.run import Run
from explorer.record.ruleset import RuleSet


class ResultExplorer(w.VBox):
    """`rules` and `game` are what the app beneath the figure shows now."""

    def __init__(self, result: Any, show: Any, games: Mapping[str, RuleSet]) -> None:
        self._runs: list[Run] = result._runs
        self._baseline: RuleSet = result._baseline
        self._app = Explorer(self._runs[0].game(0), None, None, show, games, self._baseline)
        options = {"metric": "rounds"} if isinstance(result, Comparison) else {}
        plot = Plot("300px", self._app._session.action(self._open))
        plot.show(result._spec(**options))
        hint = kit.html("Click a game to open it on the board below.")
        super().__init__([kit.styled(plot, "rx-result"), hint, self._app])

    @property
    def rules(self) -> Any:
        return self._app.rules

    @property
    def game(self) -> Any:
        return self._app.game

    def close(self) -> None:
        if getattr(self, "comm", None):
            self._app.close()
            for child in self.children[:-1]:
                kit.dispose(child)
        super().close()

    def _open(self, point: Any) -> None:
        if place := marked_game(point):
            game, news = self._runs[place[0]].game(place[1]), f"This is simulated game {place[1]}."
            self._app._session.watch(game, news, self._baseline)
