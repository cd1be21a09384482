"""The Map tab: the map's report, with the bonuses in force."""

from explorer.app import kit
from explorer.app.plot import Plot
from explorer.app.session import Session


class MapTab:
    title = "Map report"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._words, self._traffic, self._bonuses = kit.html(), Plot(), Plot()
        charts = kit.row(self._traffic, self._bonuses, css="rx-charts rx-map-report")
        self.widget = kit.column(self._words, charts)

    def update(self) -> None:
        rules = self._session.rules
        report = rules.design.board.report(rules)
        title, *rest = map(kit.safe, report._sentences())
        self._words.value = f'<div class="rx-map-words"><b>{title}.</b> {" ".join(rest)}</div>'
        for plot, spec in zip((self._traffic, self._bonuses), report._charts(), strict=True):
            plot.show(spec)
