"""Monopoly on a real table."""

from collections.abc import Iterator
from textwrap import wrap

from explorer.core.rules import Rules
from explorer.core.words import counted, humanised
from explorer.draw.kit import Kit, Mat, Piece, Tray, for_each_seat, square, words
from explorer.draw.spec import tint

from .board import HOTEL, Square, dollars, track_of
from .events import card_in_words
from .picture.sheet import FELT, Sheet, sheet_of
from .tariff import Tariff, tariff_of

_WIDTH, _DEPTH, _BAND = 39, 62, 13  # of a square, and of its coloured band
_MOST_LISTED = 6  # railroads on a deed
_NOTES = {
    1: "#ffffff", 5: "#f8d0dc", 10: "#fdf3a6", 20: "#cfe6d0",
    50: "#cfe3f7", 100: "#f3e0c2", 500: "#f9c98b",
}  # fmt: skip

_KEY = (
    "set_up_monopoly", "pass_go", "roll_and_move", "pay_fine", "offer_deed",
    "building_obstacle", "win_by_bankruptcy",
)  # fmt: skip


def kit(rules: Rules) -> Kit:
    params, track = rules.params, track_of(rules)
    sheet, tariff = sheet_of(track), tariff_of(track, params)
    deeds = [
        Piece(name, [*_deed(rules, tariff, deed)], sheet.colours[deed.group])
        for name, deed in track.deeds.items()
    ]
    cards = [
        Piece(humanised(deck), [f"{text[0].upper()}{text[1:]}."], colour)
        for (deck, pile), colour in zip(track.decks.items(), ("#f9c98b", "#fdf3a6"), strict=True)
        for text in (card_in_words(card, track) for card in pile)
    ]
    streets = sum(deed.kind == "street" for deed in track.deeds.values())
    pieces = [  # a supply of 0 is no limit
        *for_each_seat(rules, {"Token": 1}),
        Piece("House", [], "#8fd3a5", params.house_supply or 4 * streets),
        Piece("Hotel", [], "#f59a9a", params.hotel_supply or streets),
    ]
    money = [Piece(dollars(value), [], colour, 30) for value, colour in _NOTES.items()]
    trays = [Tray("Deeds", deeds, 47, 64), Tray("Cards to draw", cards, 47, 42)]
    trays += [Tray("Tokens and buildings", pieces), Tray("Money", money, 38, 18)]
    return Kit(["monopoly_turn"], _KEY, mats=[_mat(rules, sheet)], trays=trays)


def _deed(rules: Rules, tariff: Tariff, deed: Square) -> Iterator[str | tuple[str, str]]:
    params = rules.params

    def rent(amount: int) -> str:
        return dollars(amount * params.rent_percent // 100)

    yield "Price", dollars(deed.price)
    if any(rule.target == "rent" for rule in rules.design.house_rules):
        yield "A house rule on the aid sets the rent. Without it:"
    if deed.rent:
        yield "Rent", rent(deed.rent[0])
        yield "In a full group", rent(deed.rent[0] * params.full_group_multiplier)
        yield from ((f"With {counted(n, 'house')}", rent(deed.rent[n])) for n in range(1, HOTEL))
        yield "With a hotel", rent(deed.rent[HOTEL])
        yield "Each building costs", dollars(deed.house_cost)
    elif deed.kind == "railroad":
        for held in range(min(len(track_of(rules).railroads), _MOST_LISTED)):
            yield f"Rent with {held + 1}", rent(params.railroad_rent * 2**held)
        yield from ["Each further one doubles it."] * (len(track_of(rules).railroads) > held + 1)
    else:
        times = params.one_utility_multiplier, params.both_utilities_multiplier
        for label, each in zip(("Rent", "With all"), times, strict=True):
            yield label, f"{each * params.rent_percent / 100:g} × the roll"
    yield "Mortgage", dollars(tariff.loan[deed.name])
    yield "To lift it", dollars(tariff.lift_cost[deed.name])


def _mat(rules: Rules, sheet: Sheet) -> Mat:
    """Each side is drawn along the bottom, and turned into its place."""
    params, squares = rules.params, sheet.track.squares
    places = [sheet.place(each.index) for each in squares]
    side = 2 * _DEPTH + max(count for _, _, count in places) * _WIDTH
    percent = f" or {params.income_tax_percent}%" * bool(params.income_tax_percent)
    captions = {
        "go": f"← Collect {dollars(params.go_salary)}",
        "income_tax": f"Pay {dollars(params.income_tax)}{percent}",
        "luxury_tax": f"Pay {dollars(params.luxury_tax)}",
        "jail": "or just visiting",
    }
    title, large = rules.design.title, min((side - 2 * _DEPTH) / 18, 18)
    elements = [
        square(0, 0, side, side, tint(FELT, 0.4)),
        words(side / 2, side * 0.42, [title], large, "bold"),
    ]
    for each, (turns, step, count) in zip(squares, places, strict=True):
        width = (side - 2 * _DEPTH) / count if step else _DEPTH
        x, y = side - _DEPTH - step * width, side - _DEPTH
        caption = dollars(each.price) if each.price else captions.get(each.kind, "")
        lines = wrap(each.name, 14, break_long_words=False, max_lines=5)
        size = min(1.65 * width / max(map(len, lines)), 4.6 if step else 8)
        parts = [
            square(x, y, width, _DEPTH, "white"),
            square(x, y, width, _BAND, sheet.colours[each.group]) if each.rent else "",
            words(x + width / 2, y + 29, lines, size, "bold"),
            words(x + width / 2, y + _DEPTH - 8, [caption], 4),
        ]
        elements.append(
            f'<g transform="rotate({90 * turns} {side / 2} {side / 2})">{"".join(parts)}</g>'
        )
    return Mat("The Monopoly board", side, side, elements)
