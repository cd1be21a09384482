"""Risk cards: earning them, and trading sets for armies."""

from collections.abc import Sequence
from itertools import combinations, repeat
from typing import Any

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove
from explorer.core.questions import Choice, Question
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted

from .params import FIXED_VALUES, SET_VALUES
from .state import RiskState

WILD = "wild"
CardSet = tuple[str, ...]

chapter = Chapter("Cards")


def symbols(view: View) -> dict[str, str]:
    """The symbol on each territory's card. A card that is not here is wild."""
    memo = view.rule_set.memo
    if "card symbols" not in memo:
        memo["card symbols"] = {name: place["card"] for name, place in view.board.places.items()}
    found: dict[str, str] = memo["card symbols"]
    return found


def card_name(view: View, card: str) -> str:
    return f"{card} ({symbols(view)[card]})" if card in symbols(view) else "a wild card"


def new_deck(table: Table) -> list[str]:
    wilds = [f"Wild card #{number + 1}" for number in range(table.params.wild_cards)]
    deck = [*table.board.territories, *wilds]
    table.chance["cards"].shuffle(deck)
    return deck


class Trade(Question):
    """Answer with three cards that make a set, or with None to keep them unless `forced`."""

    kind = "trade_cards"

    def __init__(self, sets: list[CardSet], forced: bool) -> None:
        self.sets, self.forced = sets, forced

    @property
    def text(self) -> str:
        return "You must trade a set of cards." if self.forced else "Trade a set of cards?"

    @property
    def options(self) -> Sequence[CardSet | None]:
        return self.sets if self.forced else [*self.sets, None]

    def label(self, option: Any) -> str:
        if option is None:
            return "Keep the cards"
        armies = counted(self.view.rules.set_value(self.view, option), "army")
        return f"{armies} for {', '.join(card_name(self.view, card) for card in option)}"

    def check(self, answer: Any) -> CardSet | None:
        if answer is None and self.forced:
            raise IllegalMove("You hold too many cards to keep them. Trade a set.")
        if answer is None:
            return None
        if isinstance(answer, tuple | list):
            for cards in self.sets:
                if cards is answer or sorted(cards) == sorted(map(str, answer)):
                    return cards
        raise IllegalMove(f"{answer!r} is no set in your hand. One that you hold: {self.sets[0]}.")


@chapter.rule("R5")
def uses_cards(view: View, seat: int) -> bool:
    """[cards=none] There are no cards.

    [cards!=none] The deck has a card for each territory, showing infantry, cavalry or artillery,
    and {wild_cards} wild cards.
    """
    return bool(view.params.cards != "none")


@chapter.rule("R5")
def earn_card(table: Table, seat: int) -> None:
    """[cards!=none] A turn with a conquest earns one card. When the deck runs out, the traded
    cards are shuffled into a new one."""
    risk: RiskState = table.risk
    if risk.conquered_this_turn and table.rules.uses_cards(table, seat):
        if not risk.deck:
            risk.deck, risk.traded = risk.traded, []
            table.chance["cards"].shuffle(risk.deck)
        if risk.deck:
            risk.hands[seat].append(risk.deck.pop())
            table.emit("drew_card", seat, card=risk.hands[seat][-1])


@chapter.rule("R5")
def card_sets(view: View, hand: Sequence[str]) -> list[CardSet]:
    """[cards!=none] A set is three cards alike, or one of each, or any two with a wild card."""
    shown = map(symbols(view).get, hand, repeat(WILD))
    return [
        cards
        for cards, three in zip(combinations(hand, 3), combinations(shown, 3), strict=True)
        if len({*three}) != 2 or WILD in three
    ]


@chapter.rule("R5")
def set_value(view: View, cards: CardSet) -> int:
    """[cards=escalating] The sets of a game pay {first_set}, {second_set}, {third_set},
    {fourth_set}, {fifth_set} and {sixth_set} armies, and then {later_set_step} more each.

    [cards=fixed] Three infantry pay {infantry_set} armies, three cavalry {cavalry_set}, three
    artillery {artillery_set}, and one of each {mixed_set}.

    [cards=fixed] Ruling: A wild card counts as whatever pays most.
    """
    params = view.params
    if params.cards == "fixed":
        shown = [symbols(view)[card] for card in cards if card in symbols(view)]
        alike = [name for name in FIXED_VALUES if set(shown) <= {name}]
        mixed = ["mixed"] if len(set(shown)) == len(shown) else []
        return int(max(params[f"{name}_set"] for name in alike + mixed))
    traded, names = view.risk.sets_traded, list(SET_VALUES)
    later = max(traded - len(names) + 1, 0)
    return int(params[f"{names[traded - later]}_set"] + later * params.later_set_step)


@chapter.rule("R6")
def trade_cards(table: Table, seat: int) -> int:
    """[cards!=none] A player may trade sets at the start of their turn, and must while they hold
    {forced_trade_cards} cards or more."""
    return _trade(table, seat, optional=True)


@chapter.rule("R6")
def trade_captured_cards(table: Table, seat: int) -> int:
    """[cards!=none] A player who holds {elimination_trade_cards} cards or more after eliminating
    another trades at once, until they hold fewer than {forced_trade_cards}."""
    if len(table.risk.hands[seat]) < table.params.elimination_trade_cards:
        return 0
    return _trade(table, seat, optional=False)


@chapter.rule("R5")
def card_territory_bonus(table: Table, seat: int, cards: CardSet) -> None:
    """[cards!=none] [card_territory_bonus] Once a turn, a set that shows one of the player's own
    territories puts {card_territory_bonus} more armies there."""
    risk: RiskState = table.risk
    shown = [card for card in cards if risk.owner.get(card) == seat]
    if shown and table.params.card_territory_bonus and not risk.card_bonus_this_turn:
        question = Choice("Which territory gets the cards' extra armies?", shown, "card_bonus")
        territory = table.ask(seat, question) if len(shown) > 1 else shown[0]
        armies = table.params.card_territory_bonus
        risk.armies[territory] += armies
        risk.card_bonus_this_turn = True
        table.emit("card_bonus", seat, territory=territory, armies=armies)


def _trade(table: Table, seat: int, optional: bool) -> int:
    """Trade sets for as long as the player must or wants to, and return the armies earned."""
    risk: RiskState = table.risk
    earned = 0
    while len(hand := risk.hands[seat]) >= 3 and table.rules.uses_cards(table, seat):
        sets = table.rules.card_sets(table, hand)
        forced = len(hand) >= table.params.forced_trade_cards
        cards = sets and (forced or optional) and table.ask(seat, Trade(sets, forced))
        if not cards:
            break
        armies = table.rules.set_value(table, cards)
        earned += armies
        risk.hands[seat] = [card for card in hand if card not in cards]
        risk.traded += cards
        risk.sets_traded += 1
        table.emit("traded_cards", seat, cards=cards, armies=armies)
        table.rules.card_territory_bonus(table, seat, cards)
    return earned
