"""Composing a deal. It knows no kind of goods: all that it shows comes from their fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.controls import Control
from explorer.core.errors import IllegalMove

from ..deals import OfferDeal, partners
from ..goods import Amount, Field, One, Several, kinds_of_goods

_FIRST_AMOUNT = 100  # where the most is larger than this, it is a sum of money


@dataclass(eq=False)
class Line:
    """One thing in the deal, with a value for each field. Of `Several`, a line holds one."""

    giving: bool
    goods: str
    values: list[Any]


class Composer:
    """A draft. It lasts until a deal is made or the turn ends, so that Back loses nothing and a
    refused offer can be improved."""

    def __init__(self, control: Control) -> None:
        self.lines: list[Line] = []
        self._control, self._view, self._seat = control, control.view, control.question.seat
        self._kinds, self._partners = kinds_of_goods(self._view), partners(self._view, self._seat)
        self._occasion = self._view.core.turns, self._view.monopoly.deals.get(self._seat, 0)
        self.partner: int = self._partners[0]
        old: Composer | None = control.kept.get("deal")
        if old and old._occasion == self._occasion and old.partner in self._partners:
            self.lines = old.lines
            self._deal_with(old.partner)
        control.kept["deal"] = self

    def _fields(self, giving: bool, goods: str, partner: int | None = None) -> Sequence[Field]:
        pair = self._seat, self.partner if partner is None else partner
        return self._kinds[goods].fields(self._view, *(pair if giving else pair[::-1]))

    def _drop_what_is_gone(self) -> None:
        def still_stands(line: Line) -> bool:
            pairs = zip(self._fields(line.giving, line.goods), line.values, strict=True)
            return all(
                value in field.options if isinstance(field, One) else not field.is_empty
                for field, value in pairs
            )

        self.lines = [
            line for line in self.lines if line.goods in self._kinds and still_stands(line)
        ]

    def places(self) -> list[Any]:
        return [line.values[0] for line in self.lines if self._is_list(line.giving, line.goods)]

    def _is_list(self, giving: bool, goods: str) -> bool:
        return isinstance(self._fields(giving, goods)[0], Several)

    def click(self, place: Any) -> None:
        """Put a place into the deal, or take it out. Its owner becomes the partner."""
        if place in self.places():
            self.lines = [line for line in self.lines if line.values != [place]]
            return
        holders = [(True, self.partner), *((False, each) for each in self._partners)]
        for giving, partner in holders:
            for goods in self._kinds:
                field = self._fields(giving, goods, partner)[0]
                if isinstance(field, Several) and place in field.options:
                    self._deal_with(partner)
                    self.lines.append(Line(giving, goods, [place]))
                    return
        raise IllegalMove(
            f"{place or 'That'} cannot be traded: it needs an owner, and no buildings in its group."
        )

    def _deal_with(self, partner: int) -> None:
        self.partner = partner
        self._drop_what_is_gone()

    def widgets(self) -> list[Any]:
        names = ((self._view.name(each), each) for each in self._partners)
        partner = kit.styled(kit.dropdown(names, self.partner, "With"), "rx-partner")
        self._control.watch(partner, partial(self._change, self._deal_with))
        return [kit.column(partner, self._side(True), self._side(False), css="rx-composer")]

    def _change(self, change: Any, *args: Any) -> None:
        change(*args)
        self._control.redraw()

    def _side(self, giving: bool) -> Any:
        addable = [
            (kind.title, name)
            for name, kind in self._kinds.items()
            if self._next_line(giving, name)
        ]
        add = kit.dropdown([("Add…", ""), *addable], "", "You give" if giving else "You get")
        self._control.watch(add, lambda goods: self._change(self.add, giving, goods))
        lines = [self._line(line) for line in self.lines if line.giving == giving]
        return kit.column(kit.styled(add, "rx-add"), *lines, css="rx-give" if giving else "rx-take")

    def _next_line(self, giving: bool, goods: str) -> Line | None:
        """A further line of these goods, if the deal has room for one."""
        fields = self._fields(giving, goods)
        used = [
            line.values[0] for line in self.lines if (line.giving, line.goods) == (giving, goods)
        ]
        if isinstance(fields[0], Several):
            free = [option for option in fields[0].options if option not in used]
            return Line(giving, goods, free[:1]) if free else None
        if used or any(field.is_empty for field in fields):
            return None
        return Line(giving, goods, [_first_value(field) for field in fields])

    def add(self, giving: bool, goods: str) -> None:
        if goods and (line := self._next_line(giving, goods)):
            self.lines.append(line)

    def _line(self, line: Line) -> Any:
        fields, inputs = self._fields(line.giving, line.goods), []
        for index, field in enumerate(fields):
            entry = self._control.watch(
                _input(field, line.values[index]), partial(self._set, line, index)
            )
            inputs += [
                entry,
                *([kit.html(field.unit)] if isinstance(field, Amount) and field.unit else []),
            ]
        title = (
            []
            if isinstance(fields[0], Several)
            else [kit.html(kit.safe(self._kinds[line.goods].title))]
        )
        remove = kit.button(
            self._control.session,
            "✕",
            partial(self._change, self.lines.remove, line),
            tooltip="Remove",
        )
        return kit.row(*title, *inputs, remove, css=f"rx-deal-line rx-goods-{line.goods}")

    def _set(self, line: Line, index: int, value: Any) -> None:
        line.values[index] = value
        self._control.redraw(widgets=False)

    def offer(self) -> None:
        give: dict[str, Any] = {}
        take: dict[str, Any] = {}
        for line in self.lines:
            bundle, values = give if line.giving else take, tuple(line.values)
            if self._is_list(line.giving, line.goods):
                bundle[line.goods] = (*bundle.get(line.goods, ()), *values)
            else:
                bundle[line.goods] = values if len(values) > 1 else values[0]
        self._control.answer((OfferDeal.name, self.partner, give, take))


def _first_value(field: Field) -> Any:
    if isinstance(field, Amount):
        return _FIRST_AMOUNT if field.most > _FIRST_AMOUNT else 1
    return next(iter(field.options)) if isinstance(field, One) else ""


def _input(field: Field, value: Any) -> Any:
    if isinstance(field, Amount):
        return w.IntText(value, continuous_update=True, tooltip=f"{field.label}: 1 to {field.most}")
    if isinstance(field, One):
        return kit.dropdown(((label, option) for option, label in field.options.items()), value)
    return w.Textarea(value, placeholder=f"{field.label}: up to {field.longest} characters", rows=4)
