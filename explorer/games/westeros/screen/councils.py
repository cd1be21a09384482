"""Diplomacy, spending, and crewing ships."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.controls import Control
from explorer.core.errors import IllegalMove, RulesError
from explorer.core.words import counted, listed, percent
from explorer.draw.scene import Mark

from ..alliances import NOTICE, PROPOSE, term_in_words
from ..offers import chance_in_words, winning_faces
from ..sea_odds import chance_to_hold
from ..spending import GOODS, TREACHERY
from ..state import pair
from ..treachery_odds import bribes_in_words
from ..words import house

_BERTHS = "crew", "knights", "catapults", "passengers"
_TERMS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20)


class Diplomacy(Control):
    def hint(self) -> str:
        realm, seat = self.view.westeros, self.question.seat
        ends = {ally: realm.alliances[pair(seat, ally)][1] for ally in sorted(realm.allies(seat))}
        allies = listed(
            house(self.view, ally) + (f" (until round {end})" if end else "")
            for ally, end in ends.items()
        )
        return f"You are allied with {allies}." if allies else "You have no allies."

    def widgets(self) -> Sequence[Any]:
        overtures = [option for option in self.question.options if option]
        done = self.option(None, primary=True)
        if not overtures:
            return [done]
        others = dict.fromkeys(other for _, other in overtures)
        whom = kit.styled(kit.dropdown((self.view.name(each), each) for each in others), "rx-house")
        term = kit.dropdown((term_in_words(rounds), rounds) for rounds in _TERMS)
        offer = self.button(
            "Offer alliance", lambda: self.answer((PROPOSE, whom.value, term.value))
        )
        if all(action == PROPOSE for action, _ in overtures):
            return [whom, term, offer, done]
        notice = self.button("Give notice", lambda: self.answer((NOTICE, whom.value)))
        return [whom, term, offer, notice, done]


class Spend(Control):
    """Pick what to buy, then click where. Treachery shows its odds before anything is paid."""

    def start(self) -> None:
        self.offers = [option for option in self.question.options if option]
        self.items = list(dict.fromkeys(item for item, _ in self.offers))
        # What was chosen stays chosen, or else nothing is: a click never buys something else.
        turn, wanted = self.kept.get("item", (None, None))
        self.wanted = wanted if turn == self.view.core.turns else None
        self.item = self.wanted if self.wanted in self.items else None
        self.target: str | None = None
        self.amount = 1

    def places(self) -> list[str]:
        return [place for item, place in self.offers if item == self.item]

    def odds(self, target: str, gold: int | None) -> str:
        bribes = self.question.check((TREACHERY, target, gold))[2]
        return chance_in_words(self.view.rule_set, bribes)

    def hint(self) -> str:
        if self.target:
            bribes = self.question.check((TREACHERY, self.target, self.amount))[2]
            odds = self.odds(self.target, self.amount)
            return f"{self.target}, with {bribes_in_words(bribes)}: {odds}."
        if self.item == TREACHERY:
            return "Click a lit garrison to tempt."
        if self.item:
            return f"Click a lit territory to put a {self.item} there."
        return self.nothing_chosen() if self.items else ""

    def nothing_chosen(self) -> str:
        if not self.wanted:
            return "Choose what to buy, then click where."
        what = "more treachery" if self.wanted == TREACHERY else f"another {self.wanted}"
        return f"You cannot buy {what}. Choose something else, or stop spending."

    def marks(self, board: str) -> Mapping[Any, Mark]:
        if self.target:
            return {self.target: Mark(self.odds(self.target, self.amount), chosen=True)}
        tempting = self.item == TREACHERY
        return {each: Mark(self.odds(each, None) if tempting else "") for each in self.places()}

    def click(self, board: str, place: Any) -> None:
        if self.item == TREACHERY:
            self.amount = self.most_gold = sum(self.question.check((TREACHERY, place))[2])
            self.target = place
            self.redraw()
        elif self.item:
            self.answer((self.item, place, self.amount))
        else:
            raise IllegalMove(self.nothing_chosen() if self.items else "You can buy nothing more.")

    def pick(self, item: str) -> None:
        self.item, self.kept["item"] = item, (self.view.core.turns, item)
        self.target, self.amount = None, 1
        self.redraw()

    def set_amount(self, amount: int) -> None:
        self.amount = amount
        self.redraw(widgets=False)

    def widgets(self) -> Sequence[Any]:
        view, realm = self.view, self.view.westeros
        if target := self.target:
            least = realm.heads(target) * min(winning_faces(view.rule_set))
            ally = realm.allied(self.question.seat, realm.owner[target])
            label = "Betray, pay and roll" if ally else "Pay and roll"
            return [
                self.watch(kit.slider("Gold", self.amount, least, self.most_gold), self.set_amount),
                self.button(label, lambda: self.answer((TREACHERY, target, self.amount)), True),
                self.button("Cancel", partial(self.pick, TREACHERY)),
            ]
        keys = []
        for item in (*GOODS, TREACHERY):
            price = "" if item == TREACHERY else f" ({view.rules.price(view.params, item)} gold)"
            keys.append(
                self.button(item.title() + price, partial(self.pick, item), item == self.item)
            )
            keys[-1].disabled = item not in self.items
        most = self.question.limit(self.item, self.places()[0])[0] if self.item in GOODS else 1
        if most > 1:
            keys.append(self.watch(kit.slider("How many", 1, 1, most), self.set_amount))
        return [*keys, self.option(None)]


class Crew(Control):
    """The usual ways to crew the ships as buttons, and a table for any other."""

    def start(self) -> None:
        self.by_hand = False
        self.fleets = self.question.options[:3]

    def hint(self) -> str:
        question = self.question
        if not question.enemy:
            return ""
        try:
            chances = [
                f"{percent(chance_to_hold(self.view, question.port, question.enemy, fleet or ()))} "
                + (f"with {counted(len(fleet), 'ship')}" if fleet else "ashore")
                for fleet in self.fleets
            ]
        except RulesError:  # a rule of the user's keeps the odds from being exact
            return ""
        return f"Your chance to hold it in a fight to the end, in the field: {listed(chances)}."

    def marks(self, board: str) -> Mapping[Any, Mark]:
        return {self.question.port: Mark(chosen=True)}

    def arrange(self) -> None:
        self.by_hand, self.fleets = not self.by_hand, self.question.options[:3]
        self.redraw()

    def widgets(self) -> Sequence[Any]:
        if not self.by_hand:
            usual = [self.option(each) for each in self.fleets]
            return [*usual, self.button("Arrange each ship", self.arrange)]
        limits = [self.view.params[f"ship_{berth}"] for berth in _BERTHS]
        ships = [
            [w.BoundedIntText(number, max=most) for number, most in zip(ship, limits, strict=True)]
            for ship in next(filter(None, self.question.options))
        ]

        def arranged() -> Any:
            fleet = [tuple(box.value for box in ship) for ship in ships]
            return [ship for ship in fleet if any(ship)] or None

        def weigh(_: int) -> None:
            self.fleets = [None]
            with suppress(IllegalMove):  # half arranged; Put to sea says what is wrong
                self.fleets += filter(None, [self.question.check(arranged())])
            self.redraw(widgets=False)

        for box in chain(*ships):
            self.watch(box, weigh)
        headings = [kit.html(berth.title()) for berth in _BERTHS]
        return [
            *(kit.row(*cells, css="rx-ship") for cells in (headings, *ships)),
            self.button("Put to sea", lambda: self.answer(arranged()), primary=True),
            self.button("Cancel", self.arrange),
        ]
