"""The Odds tab's page on treachery."""

from contextlib import suppress

from explorer.app import kit
from explorer.app.plot import Plot
from explorer.app.session import Session
from explorer.core.errors import RulesError
from explorer.core.words import percent
from explorer.draw.spec import board

from ..treachery_odds import bribes_in_words, treachery, treachery_spec, value_spec


class TreacheryPanel:
    title = "Treachery"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._inputs = [
            kit.watch(session, kit.slider(*each), lambda _: self.update())
            for each in (("Troops", 3, 1, 12), ("Knights", 0, 0, 8), ("Gold", 7, 1, 60))
        ]
        self._headline = kit.html(css="rx-headline")
        pick = session.action(lambda gold: setattr(self._inputs[2], "value", gold))
        self._chances, self._values = Plot(on_click=pick), Plot(on_click=pick)
        charts = kit.row(self._chances, self._values, css="rx-charts")
        self.widget = kit.column(kit.row(*self._inputs, css="rx-inputs"), self._headline, charts)

    def update(self) -> None:
        troops, knights, gold = (each.value for each in self._inputs)
        try:
            result = treachery(self._session.rules, troops, knights, gold=gold)
        except RulesError as error:
            self._headline.value = kit.safe(error)
            for plot in (self._chances, self._values):
                plot.show(board([], (0, 1), (0, 1)))
            return
        now = kit.safe(percent(result.win))
        before = now
        with suppress(RulesError):
            earlier = treachery(self._session.baseline, troops, knights, gold=gold)
            before = kit.safe(percent(earlier.win))
        was = f" (it was {before})" if before != now else ""
        advice = f"Everyone must be paid, which takes {result.offers[0].gold} gold or more."
        if result.bribes:
            advice = f"The best offer is {bribes_in_words(result.bribes)}, for {result.cost} gold."
        self._headline.value = (
            f"<big>With {gold} gold, a garrison of {result.pieces} changes sides <b>{now}</b> of "
            f"the time{was}.</big> {advice}"
        )
        self._chances.show(treachery_spec(result))
        self._values.show(value_spec(result))
