"""Dealing a user's own secrets afresh, for a look-ahead that must learn none of them.

That is safe only for what came out of a deck: a pile that was declared, or a list that
`table.shuffle` mixed. Anything else, such as a hidden die, takes a rule that the user writes.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, NoReturn

from explorer.core.chance import Stream
from explorer.core.errors import CannotFork
from explorer.core.own_state import ASIDE, DECKS, OwnState
from explorer.core.state import freeze, thaw


class Deck(NamedTuple):
    cards: list[Any]
    home: str | None  # the secret field that held it whole, if any did
    seat: int | None  # whose own deck it is
    names: set[str]  # the cards' reprs, since a card may be a list or a dict


class Slot(NamedTuple):
    """Where one secret thing lies: `holder[key]`."""

    holder: Any
    key: Any
    field: str
    seat: int | None

    @property
    def card(self) -> Any:
        return self.holder[self.key]


def note_shuffle(state: OwnState, cards: list[Any]) -> None:
    """Remember a deck that the game has not had before."""
    values, secrets = vars(state), {n: f for n, f in state.declared.items() if f.secret}
    home = next((name for name in secrets if _lies_in(values[name], cards)), None)
    if secrets and not (home and secrets[home].per_seat):  # a hand is no deck
        mixed = set(map(repr, cards))
        if not any(mixed <= deck.names for deck in _decks(state)):
            values.setdefault(DECKS, []).append((home, thaw(freeze(sorted(cards, key=repr)))))


def _lies_in(holder: Any, cards: list[Any]) -> bool:
    inside = holder.values() if type(holder) is dict else holder if type(holder) is list else ()
    return holder is cards or any(_lies_in(each, cards) for each in inside)


def note_set_aside(state: OwnState) -> None:
    """After the set-up: the cards that it left out could as well have been dealt."""
    if state.masks():
        decks = _decks(state)
        vars(state)[ASIDE] = [_missing(state, deck, decks) for deck in decks]


def deal_afresh(state: OwnState, chance: Stream, viewer: int | None) -> None:
    decks, aside = _decks(state), vars(state).get(ASIDE, ())
    hidden: dict[int, list[Slot]] = {}
    for slot in _slots(state, decks):
        if slot.seat is None or viewer not in (None, slot.seat):
            hidden.setdefault(_deck_of(slot, decks), []).append(slot)
    for index, slots in sorted(hidden.items()):
        # Later, a card that leaves a pile has been played. Not so one that never lay in a pile.
        settled = decks[index].home and index < len(aside)
        unseen = aside[index] if settled else _missing(state, decks[index], decks)
        cards = sorted([*(slot.card for slot in slots), *thaw(freeze(unseen))], key=repr)
        chance.shuffle(cards)
        for slot, card in zip(slots, cards, strict=False):
            slot.holder[slot.key] = card


def _decks(state: OwnState) -> list[Deck]:
    found: list[tuple[list[Any], str | None, int | None]] = []
    for name, field in state.declared.items():
        if field.secret and type(field.initial) is list and field.initial:
            owners: Iterable[int | None] = state.seats if field.per_seat else [None]
            found += [(field.initial, name, seat) for seat in owners]
    found += [(cards, home, None) for home, cards in vars(state).get(DECKS, ())]
    return [Deck(*each, set(map(repr, each[0]))) for each in found]


def _slots(state: OwnState, decks: list[Deck]) -> Iterator[Slot]:
    values, cards = vars(state), {name for deck in decks for name in deck.names}

    def within(holder: Any, key: Any, field: str, seat: int | None, top: bool) -> Iterator[Slot]:
        value = holder[key]
        if type(value) in (list, dict) and (
            (top and type(value) is list) or repr(value) not in cards
        ):
            for inner in range(len(value)) if type(value) is list else value:
                yield from within(value, inner, field, seat, False)
        elif value is not None:
            yield Slot(holder, key, field, seat)

    for name, field in state.declared.items():
        if field.secret and field.per_seat:
            for seat in state.seats:
                yield from within(values[name], seat, name, seat, True)
        elif field.secret:
            yield from within(values, name, name, None, True)


def _decks_with(slot: Slot, decks: list[Deck]) -> list[int]:
    """The decks that a card may have come from, judged by where it lies if that tells."""
    having = [i for i, deck in enumerate(decks) if repr(slot.card) in deck.names]
    at_home = [i for i in having if (decks[i].home, decks[i].seat) == (slot.field, slot.seat)]
    return at_home or [i for i in having if decks[i].seat == slot.seat is not None] or having


def _deck_of(slot: Slot, decks: list[Deck]) -> int:
    found = _decks_with(slot, decks)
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


def _missing(state: OwnState, deck: Deck, decks: list[Deck]) -> list[Any]:
    """The cards of a deck that lie in no field."""
    slots = (
        s for s in _slots(state, decks) if any(decks[i] is deck for i in _decks_with(s, decks))
    )
    left = Counter(map(repr, deck.cards))
    left.subtract(map(repr, [*(slot.card for slot in slots), *_face_up(state)]))
    by_name = {repr(card): card for card in deck.cards}
    return thaw(freeze([by_name[name] for name in left.elements()]))  # type: ignore[no-any-return]


def _face_up(state: OwnState) -> Iterator[Any]:
    """What may be cards in the public fields. A standing is never one."""
    for name, field in state.declared.items():
        if not (field.secret or field.is_standing):
            for value in vars(state)[name] if field.per_seat else [vars(state)[name]]:
                if value != field.initial:
                    yield from value if type(value) is list else [value]
