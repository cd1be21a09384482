"""What a deal can hold.

A game adds a kind of goods by subclassing `Goods` and wrapping the rule `goods`. Its `fields` give
the checks, the random offers and the app's composer; its other methods give the rest.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.forms import amount, is_comparable
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import listed

Bundle = Mapping[str, Any]  # what one player hands over, by the name of each kind of goods


@dataclass(slots=True)
class Side:
    """A deal, seen in one direction."""

    giver: int
    taker: int
    gives: Bundle
    gets: Bundle

    @property
    def other(self) -> "Side":
        return Side(self.taker, self.giver, self.gets, self.gives)


@dataclass(frozen=True)
class Amount:
    """A whole number from 1 to `most`."""

    label: str
    most: int
    unit: str = ""  # shown after the number, if the title of the goods does not say it

    @property
    def is_empty(self) -> bool:
        return self.most < 1

    def check(self, value: object) -> int:
        return amount(value, 1, self.most, self.label)

    def sample(self, chance: Stream) -> int:
        return chance.roll(chance.roll(self.most))


@dataclass(frozen=True)
class One:
    """One of the `options`, which map plain values to their labels."""

    label: str
    options: Mapping[Any, str]
    why_not: Callable[[Any], str] | None = None  # explains a value that is no option

    @property
    def is_empty(self) -> bool:
        return not self.options

    def check(self, value: object) -> Any:
        for option in self.options if is_comparable(value) else ():
            if option == value:
                return option
        if self.why_not:
            raise IllegalMove(self.why_not(value))
        hint = suggest(value, map(str, self.options))
        raise IllegalMove(f"{self.label}: {value!r} cannot be chosen. {hint}")

    def sample(self, chance: Stream) -> Any:
        return chance.pick(list(self.options))


class Several(One):
    """One or more of the `options`, as a tuple."""

    def check(self, value: object) -> tuple[Any, ...]:
        items = value if isinstance(value, tuple | list) else [value]
        return tuple(dict.fromkeys(One.check(self, item) for item in items))

    def sample(self, chance: Stream) -> tuple[Any, ...]:
        return (super().sample(chance),)


@dataclass(frozen=True)
class Text:
    label: str
    longest: int = 200
    is_empty = False

    def check(self, value: object) -> str:
        if isinstance(value, str) and 0 < len(text := " ".join(value.split())) <= self.longest:
            return text
        raise IllegalMove(f"{self.label} must be text of 1 to {self.longest} characters.")

    def sample(self, chance: Stream) -> str:
        return "A favour"


Field = Amount | One | Text


class Goods:
    """A kind of thing that changes hands. Its value in a bundle is that of its one field, or a
    tuple with one value for each of its fields."""

    name: str  # its key in a bundle
    title: str
    # What a bot says when its `doubt` stops a deal: as the giver, and as the taker.
    loath = "I would be giving up more than it seems."
    wary = "What you offer may come to less than it seems."

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        """What the giver could hand over. Use only what both can see: count secret things."""
        raise NotImplementedError

    def words(self, view: View, value: Any) -> str:
        """The value as a noun phrase, which must read the same before and after the deal."""
        raise NotImplementedError

    def worth(self, view: View, side: Side, seat: int) -> float:
        """What bots think, in dollars, that `seat` gains as the taker or loses as the giver."""
        raise NotImplementedError

    def doubt(self, view: View, side: Side, seat: int) -> float:
        """How many dollars worse than its `worth` this may turn out for a seat that is offered it
        or asked for it. Whoever chose the terms may know better, or may not mean to keep them."""
        return 0

    def verify(self, view: View, side: Side) -> None:
        """Raise `IllegalMove` if this part does not go with the rest of the deal."""

    def pick(self, table: Table, side: Side) -> Any:
        """After acceptance, ask which ones, changing nothing. `transfer` gets the result."""
        return side.gives[self.name]

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        """Change the state. Ask and emit nothing, since the deal is only partly done."""
        raise NotImplementedError

    def settle(self, table: Table, side: Side) -> None:
        """Do what follows from the deal, once all of it is done and announced."""

    def is_on_offer(self, view: View, giver: int, taker: int) -> bool:
        return not any(field.is_empty for field in self.fields(view, giver, taker))

    def check(self, view: View, giver: int, taker: int, value: object) -> Any:
        fields = self.fields(view, giver, taker)
        for field in fields:
            if field.is_empty and not getattr(field, "why_not", None):
                raise IllegalMove(f"{view.name(giver)} has no {self.title.lower()} to give.")
        if len(fields) == 1:
            return fields[0].check(value)
        names = [field.label.lower() for field in fields]
        if isinstance(value, Mapping) and value.keys() == {*names}:
            value = [value[name] for name in names]
        if not isinstance(value, tuple | list) or len(value) != len(names):
            raise IllegalMove(f"Answer with ({', '.join(names)}); not {value!r}.")
        return tuple(field.check(each) for field, each in zip(fields, value, strict=True))

    def sample(self, view: View, giver: int, taker: int, chance: Stream) -> Any:
        values = tuple(field.sample(chance) for field in self.fields(view, giver, taker))
        return values if len(values) > 1 else values[0]


def kinds_of_goods(view: View) -> Mapping[str, Goods]:
    memo = view.rule_set.memo
    if "goods" not in memo:
        memo["goods"] = {goods.name: goods for goods in view.rules.goods(view)}
    found: Mapping[str, Goods] = memo["goods"]
    return found


def bundle_in_words(view: View, bundle: Bundle) -> str:
    kinds = kinds_of_goods(view)
    return listed(kinds[name].words(view, value) for name, value in bundle.items()) or "nothing"


def gains(view: View, side: Side) -> tuple[float, float]:
    """What bots think that a deal is worth, in dollars, to this side's giver and to its taker."""
    kinds, other, giver, taker = kinds_of_goods(view), side.other, side.giver, side.taker
    to_giver = to_taker = 0.0
    for name in side.gets:
        to_giver += kinds[name].worth(view, other, giver)
        to_taker -= kinds[name].worth(view, other, taker)
    for name in side.gives:
        to_giver -= kinds[name].worth(view, side, giver)
        to_taker += kinds[name].worth(view, side, taker)
    return to_giver, to_taker


def doubt(view: View, offer: Side) -> float:
    """What the taker of an offer holds against it, in dollars."""
    kinds, other, seat, total = kinds_of_goods(view), offer.other, offer.taker, 0.0
    for name in offer.gives:
        total += kinds[name].doubt(view, offer, seat)
    for name in offer.gets:
        total += kinds[name].doubt(view, other, seat)
    return total


def greatest_doubt(view: View, offer: Side) -> tuple[float, str]:
    """The largest part of `doubt`, in dollars and in words."""
    kinds, other, seat = kinds_of_goods(view), offer.other, offer.taker
    found = [(kinds[name].doubt(view, offer, seat), kinds[name].wary) for name in offer.gives]
    found += [(kinds[name].doubt(view, other, seat), kinds[name].loath) for name in offer.gets]
    return max(found)
