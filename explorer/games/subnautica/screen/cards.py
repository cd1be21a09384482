"""The Creatures tab: a card for each species, under the rules as they stand."""

from explorer.app import kit
from explorer.app.session import Session
from explorer.core.rules import Rules
from explorer.core.words import humanised

from ..bestiary import bestiary
from ..symbols import SYMBOLS, figures, powers, source


class CreaturesTab:
    title = "Creatures"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._cards = kit.html(css="rx-scroll rx-creatures")
        self.widget = kit.column(self._cards, css="rx-page")

    def update(self) -> None:
        rules = self._session.rules
        self._cards.value = "".join(_card(rules, name) for name in bestiary(rules).species)


def _card(rules: Rules, species: str) -> str:
    corners = " ".join(f"{x},{-y}" for x, y in SYMBOLS.get(species, ()))
    symbol = f'<svg viewBox="-11 -8 22 16"><polygon points="{corners}"/></svg>' * bool(corners)
    parts = (
        f"<b>{kit.safe(humanised(species))}</b>",
        kit.safe(figures(rules, species)),
        f"<i>{kit.safe(' '.join(powers(rules, species)))}</i>",
        f"<small>{kit.safe(source(rules, species))}</small>",
    )
    return f"<section>{symbol}{''.join(f'<div>{part}</div>' for part in parts)}</section>"
