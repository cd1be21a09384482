"""The effect strip and the Effects tab: what a change of rules does."""

from explorer.engine.words import percent
from explorer.odds.battles import battle, has_battles
from explorer.widgets import kit
from explorer.widgets.session import Session


class EffectStrip:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.widget = kit.html(css="rx-strip")
        session.listen("rules", self.update)

    def update(self) -> None:
        pair = self._session.baseline, self._session.rules
        odds = [percent(battle(rules, 10, 10).win) for rules in pair if has_battles(rules)]
        self.widget.value = kit.safe(f"10 v 10: {' → '.join(odds)}" if odds else "")

    def close(self) -> None:
        """Stop any work that is under way."""


class EffectsTab:
    title = "Effects"

    def __init__(self, session: Session) -> None:
        self.widget = kit.html()

    def update(self) -> None:
        pass
