"""Dealing a user's own secrets afresh, for a look-ahead that must learn none of them.

That is safe only for what came out of a deck: a pile that was declared, or a list that
`table.shuffle` mixed. Anything else, such as a hidden die, takes a rule that the user writes.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, NoReturn

from explorer.core.chance import Stream
from explorer.core.errors import CannotFork
from explorer.core.own_state import DECKS, OwnField, OwnState


class Deck(NamedTuple):
    cards: Counter[str]  # by their reprs, since a card may be a list or a dict
    home: str | None = None  # the field that held it whole; without one, cards may be set aside
    seat: int | None = None  # whose own deck it is


class Slot(NamedTuple):
    """Where one secret thing lies: `holder[key]`."""

    holder: Any
    key: Any
    field: str
    seat: int | None

    @property
    def card(self) -> str:
        return repr(self.holder[self.key])


def note_shuffle(state: OwnState, cards: list[Any]) -> None:
    """Remember a deck that the game has not had before."""
    values, secrets = vars(state), {n: f for n, f in state.declared.items() if f.secret}
    hands = (hand for name, field in secrets.items() if field.per_seat for hand in values[name])
    if secrets and not any(cards is hand for hand in hands):
        mixed = set(map(repr, cards))
        if not any(mixed <= deck.cards.keys() for deck in _decks(state)):
            home = next((name for name in secrets if values[name] is cards), None)
            values.setdefault(DECKS, []).append((home, sorted(cards, key=repr)))


def deal_afresh(state: OwnState, chance: Stream, viewer: int | None) -> None:
    decks, slots = list(_decks(state)), list(_slots(state))
    hidden: dict[int, list[Slot]] = {}
    for slot in slots:
        if slot.seat is None or viewer not in (None, slot.seat):
            hidden.setdefault(_deck_of(slot, decks), []).append(slot)
    for index, places in sorted(hidden.items()):
        cards = [slot.holder[slot.key] for slot in places]
        if decks[index].home is None:  # those that were never dealt could as well have been
            shown = [s.card for s in slots if s.seat is not None and viewer in (None, s.seat)]
            unseen = _without(_mixed(state, decks[index]), [*shown, *_face_up(state)])
            cards = unseen if len(unseen) >= len(cards) else cards
        cards.sort(key=repr)
        chance.shuffle(cards)
        for slot, card in zip(places, cards, strict=False):
            slot.holder[slot.key] = card


def _decks(state: OwnState) -> Iterator[Deck]:
    for name, field in state.declared.items():
        if field.secret and type(field.initial) is list and field.initial:
            for seat in state.seats if field.per_seat else [None]:
                yield Deck(Counter(map(repr, field.initial)), name, seat)
    for home, cards in vars(state).get(DECKS, ()):
        yield Deck(Counter(map(repr, cards)), home)


def _slots(state: OwnState) -> Iterator[Slot]:
    values = vars(state)
    for name, field in state.declared.items():
        if field.secret and field.per_seat:
            for seat in state.seats:
                yield from _slots_in(values[name], seat, name, seat)
        elif field.secret:
            yield from _slots_in(values, name, name, None)


def _slots_in(holder: Any, key: Any, name: str, seat: int | None) -> list[Slot]:
    value = holder[key]
    if type(value) is list:
        return [Slot(value, index, name, seat) for index in range(len(value))]
    return [] if value is None else [Slot(holder, key, name, seat)]


def _deck_of(slot: Slot, decks: list[Deck]) -> int:
    having = [i for i, deck in enumerate(decks) if slot.card in deck.cards]
    at_home = [i for i in having if (decks[i].home, decks[i].seat) == (slot.field, slot.seat)]
    own = [i for i in having if decks[i].seat == slot.seat is not None]
    found = at_home or own or having
    if not found:
        _refuse(slot, "something that came out of no shuffled pile")
    if len(found) > 1:
        _refuse(slot, "a card that could be from either of two piles")
    return found[0]


def _refuse(slot: Slot, what: str) -> NoReturn:
    raise CannotFork(
        f"This game cannot be played on in thought: the secret {slot.field!r} holds {what}, so it "
        'cannot be dealt afresh. Say how with rules.replace("redeal", function), where '
        "function(table, seat) draws anew all that the seat cannot see."
    )


def _mixed(state: OwnState, deck: Deck) -> list[Any]:
    return next(c for _, c in vars(state)[DECKS] if Counter(map(repr, c)) == deck.cards)  # type: ignore[no-any-return]


def _face_up(state: OwnState) -> Iterator[str]:
    """The cards in public piles."""
    declared: Mapping[str, OwnField] = state.declared
    for name, field in declared.items():
        if not field.secret and type(field.initial) is list:
            piles = vars(state)[name] if field.per_seat else [vars(state)[name]]
            yield from (repr(card) for pile in piles if type(pile) is list for card in pile)


def _without(cards: list[Any], shown: list[str]) -> list[Any]:
    gone, rest = Counter(shown), []
    for card in cards:
        gone[repr(card)] -= 1
        if gone[repr(card)] < 0:
            rest.append(card)
    return rest
