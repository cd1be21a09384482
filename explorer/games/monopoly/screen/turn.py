"""A person's Monopoly turn: rolling, the business of their deeds, buying, bidding and deals."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.controls import Control
from explorer.core.errors import IllegalMove
from explorer.draw.scene import Mark

from ..deals import OfferDeal, offers_made
from ..menu import ROLL, DeedAction
from .composer import Composer


class Business(Control):
    """Any menu: its plain answers as buttons, a clicked deed's own actions, and the composer."""

    def start(self) -> None:
        self.composer: Composer | None = None
        self.options = self.question.options
        if self.question.debt:
            self.board = "monopoly"  # a debt can fall due in another board's turn
        on_deeds = [each.name for each in self.question.actions if isinstance(each, DeedAction)]
        self.by_deed: dict[str, list[Any]] = {}
        for option in self.options:
            if option[0] in on_deeds:
                self.by_deed.setdefault(option[1], []).append(option)
        turn, deed = self.kept.get("deed", (None, None))
        self.deed: str | None = (
            deed if turn == self.view.core.turns and deed in self.by_deed else None
        )

    def hint(self) -> str:
        if self.composer:
            return "Click places on the board to add them."
        if not self.deed:
            return "Click a lit deed to manage it." if self.by_deed else ""
        if self.question.debt:
            return "" if self.deed in self.by_deed else self.why_not("mortgage")
        return self.why_not("build") if self.view.monopoly.track.deeds[self.deed].house_cost else ""

    def why_not(self, action: str) -> str:
        try:
            self.question.check((action, self.deed))
        except IllegalMove as reason:
            return str(reason)
        return ""

    def widgets(self) -> Sequence[Any]:
        if self.composer:
            offer = self.button("Make the offer", self.composer.offer, primary=True)
            return [*self.composer.widgets(), offer, self.button("Back", self.go_back)]
        default = self.question.default
        plain = [each for each in self.options if isinstance(each, str) or each[0] == ROLL]
        of_deed = self.by_deed.get(self.deed or "", [])
        if self.question.debt and self.deed:
            default = of_deed[0] if of_deed else None  # never another deed than the one picked
        elif default not in plain:
            plain.insert(0, default)
        first, last = (
            [self.option(each, primary=each == default) for each in options]
            for options in (plain, of_deed)
        )
        if self.question.debt:
            first, last = last, first
        return [*first, *self.further(), *last]

    def further(self) -> list[Any]:
        """Buttons for what needs more than a click."""
        offers_left = offers_made(self.view, self.question.seat) < self.view.params.max_offers
        can_deal = offers_left and OfferDeal.name in self.question.by_name
        return [self.button("Offer a deal…", self.compose)] if can_deal else []

    def compose(self) -> None:
        self.composer, self.deed = Composer(self), None
        self.redraw()

    def go_back(self) -> None:
        self.composer = None
        self.redraw()

    def marks(self, board: str) -> Mapping[Any, Mark]:
        if self.composer:
            return dict.fromkeys(self.composer.places(), Mark(chosen=True))
        if board != "monopoly":
            return {}
        return {deed: Mark(chosen=deed == self.deed) for deed in self.by_deed}

    def extra(self, board: str) -> Any:
        return self.deed if board == "monopoly" else None

    def click(self, board: str, place: Any) -> None:
        if self.composer:
            self.composer.click(place)
        elif board == "monopoly" and place in self.view.monopoly.track.deeds:
            self.deed = None if place == self.deed else place
            self.kept["deed"] = self.view.core.turns, self.deed
        self.redraw()


class DeedQuestion(Control):
    """A question about one deed, whose terms are shown in the middle of the board."""

    board = "monopoly"

    def widgets(self) -> Sequence[Any]:
        return [self.option(each, each == self.question.default) for each in self.question.options]

    def marks(self, board: str) -> Mapping[Any, Mark]:
        return {self.question.deed: Mark(chosen=True)} if board == "monopoly" else {}

    def extra(self, board: str) -> Any:
        return self.question.deed if board == "monopoly" else None


class Bidding(DeedQuestion):
    def widgets(self) -> Sequence[Any]:
        bid = w.IntText(self.question.low, description="Or", continuous_update=True)
        own = kit.row(bid, self.button("Bid this", lambda: self.answer(bid.value)), css="rx-bid")
        return [*map(self.option, self.question.options), own]


class Considering(Control):
    def start(self) -> None:
        self.goods = {*self.question.give, *self.question.take}
        if "deeds" in self.goods:
            self.board = "monopoly"

    def widgets(self) -> Sequence[Any]:
        return [self.option(True, primary=True), self.option(False)]

    def marks(self, board: str) -> Mapping[Any, Mark]:
        values = [*self.question.give.values(), *self.question.take.values()]
        places = [each for value in values if isinstance(value, tuple) for each in value]
        return {place: Mark(chosen=True) for place in places if isinstance(place, str)}
