"""A position: owners, buildings and tokens round the board, and this step in its middle."""

from explorer.core.view import View
from explorer.core.words import counted, humanised, listed, short
from explorer.draw.scene import Scene
from explorer.draw.spec import INK, Spec, Trace, brightness, look, text
from explorer.maps.picture import path

from ..board import HOTEL, HOTELS_AT, HOUSES_AT, Square, dollars
from ..events import buildings_in_words
from ..state import MonopolyState
from .sheet import (
    BAND,
    DEPTH,
    MIDDLE,
    PIXELS,
    Point,
    Sheet,
    box,
    on_the_board,
    patch,
    points,
    sheet_of,
    words,
)

_MOST_RAILROADS_LISTED = 8
_CARD_TOP, _CARD_HEAD, _CARD_LINE, _CARD_HALF = 9.2, 0.62, 0.39, 2.05


def draw(scene: Scene) -> Spec:
    """`scene.extra` may name a deed to show in the middle."""
    view, scale = scene.view, 0.5 if scene.small else 1.0
    state: MonopolyState = view.monopoly
    sheet = sheet_of(state.track)
    mortgaged = [sheet.outline(state.track.deeds[name].index) for name in state.mortgaged]
    traces = [*sheet.ground, patch(mortgaged, "#c4c4c4"), *_lit(scene, sheet), *sheet.bands]
    traces += [
        patch([sheet.cell_walls], "#f9b768"),
        _owners(state, sheet, scale),
        _buildings(state, sheet, scale),
    ]
    if scene.small:
        traces.append(words([(MIDDLE, MIDDLE)], ["<b>Monopoly</b>"], 11))
    else:
        traces += [sheet.captions, _prices(view, sheet), *_middle(scene)]
    stories = [_story(view, square) for square in state.track.squares]
    traces += [_tokens(view, sheet, scale), sheet.hover(stories)]
    return on_the_board(traces, PIXELS * (0.35 if scene.small else 1))


def _lit(scene: Scene, sheet: Sheet) -> list[Trace]:
    deeds = sheet.track.deeds
    marks = {deeds[name].index: mark for name, mark in scene.marks.items() if name in deeds}
    chosen = [sheet.outline(index) for index, mark in marks.items() if mark.chosen]
    open_ = [sheet.outline(index) for index, mark in marks.items() if not mark.chosen]
    return [patch(open_, "rgba(255,214,0,0.35)", 1.8), patch(chosen, "rgba(255,214,0,0.6)", 3)]


def _owners(state: MonopolyState, sheet: Sheet, scale: float) -> Trace:
    """The owner's symbol stands on the felt beside each deed."""
    places = [sheet.beside(state.track.deeds[name].index) for name in state.owner]
    looks = [look(seat) for seat in state.owner.values()]
    marker = {
        "opacity": 1,
        "symbol": [each.symbol for each in looks],
        "color": [each.colour for each in looks],
        "size": [10 * max(scale * sheet.zoom, 0.6) * each.scale for each in looks],
        "line": {"color": INK, "width": 0.6},
    }
    return points(places, "markers", marker=marker)


def _buildings(state: MonopolyState, sheet: Sheet, scale: float) -> Trace:
    places, are_hotels, counts = [], [], []
    for street, level in state.level.items():
        houses, hotels = HOUSES_AT[level], HOTELS_AT[level]
        for number in range(houses or 1):
            along = 0.5 + 0.22 * (number - (houses - 1) / 2) * bool(houses)
            places.append(sheet.spot(state.track.deeds[street].index, along, 1 - BAND / DEPTH / 2))
            are_hotels.append(bool(hotels))
            counts.append("" if not hotels or scale < 1 else str(hotels) if hotels > 1 else "H")
    marker = {
        "opacity": 1,
        "symbol": ["square" if hotel else "pentagon" for hotel in are_hotels],
        "color": ["#b00012" if hotel else "#00993d" for hotel in are_hotels],
        "size": [(11 if hotel else 7.5) * scale * max(sheet.zoom, 0.5) for hotel in are_hotels],
        "line": {"color": "white", "width": scale},
    }
    font = {"size": 9, "color": "white", "weight": "bold"}
    return points(places, "markers+text", marker=marker, text=counts, textfont=font)


def _prices(view: View, sheet: Sheet) -> Trace:
    """The price of each unsold deed, and the rent of each sold one, where no token stands."""
    state: MonopolyState = view.monopoly
    taken = {state.position[seat] for seat in state.solvent()}
    shown = [deed for deed in state.track.deeds.values() if deed.index not in taken]
    texts = [
        f"<b>{text(_rent(view, deed, brief=True))}</b>"
        if deed.name in state.owner
        else text(dollars(deed.price))
        for deed in shown
    ]
    colours = [INK if deed.name in state.owner else "#6b6b6b" for deed in shown]
    return words(
        [sheet.foot(deed.index) for deed in shown], sheet.if_legible(texts), sheet.font(8), colours
    )


def _rent(view: View, deed: Square, brief: bool = False) -> str:
    if deed.name in view.monopoly.mortgaged:
        return "mortg." if brief else "none while it is mortgaged"
    if deed.kind == "utility":
        return f"{view.rules.rent(view, deed.name, 100) / 100:g}×roll"
    return dollars(view.rules.rent(view, deed.name, 0))


def _tokens(view: View, sheet: Sheet, scale: float) -> Trace:
    state: MonopolyState = view.monopoly
    seats = sorted(state.solvent(), key=lambda seat: seat == view.core.seat)
    stands = {seat: (state.position[seat], seat in state.jailed) for seat in state.solvent()}
    places: list[Point] = []
    for seat in seats:
        square, jailed = stands[seat]
        crowd = [other for other, stand in stands.items() if stand == stands[seat]]
        x, y = sheet.cell if jailed else sheet.foot(square)
        room = 1.1 if sheet.is_corner(square) or sheet.is_sideways(square) else 0.6 * sheet.zoom
        gap = min(0.42, room / max(len(crowd) - 1, 1))
        shift = gap * (crowd.index(seat) - (len(crowd) - 1) / 2)
        places.append((x + shift, y))
    marker = {
        "opacity": 1,
        "symbol": [look(seat).symbol for seat in seats],
        "color": [look(seat).colour for seat in seats],
        "size": [
            (17 if s == view.core.seat else 13) * max(scale, 0.6) * look(s).scale for s in seats
        ],
        "line": {"color": INK, "width": 1.8 * scale},
    }
    return points(places, "markers", marker=marker)


def _middle(scene: Scene) -> list[Trace]:
    """The title deed that this step is about, the dice, and what the bank has left."""
    view, data = scene.view, scene.event.data if scene.event else {}
    track = view.monopoly.track
    deed = track.deeds.get(scene.extra or data.get("deed", ""))
    if not deed and scene.event and scene.event.kind == "moved":
        deed = track.deeds.get(track.squares[data["square"]].name)
    faces = data["dice"] if isinstance(data.get("dice"), tuple) else ()
    gap = min(0.9, 7 / max(len(faces), 1))
    dice = points(
        [(MIDDLE + gap * (place - (len(faces) - 1) / 2), 9.72) for place in range(len(faces))],
        "markers+text",
        text=[str(face) for face in faces],
        textfont={"size": 15 * gap, "color": INK, "weight": "bold"},
        marker={"symbol": "square", "size": 24 * gap, "color": "white", "line": {"width": 1.2}},
    )
    title = words([(MIDDLE, MIDDLE + 0.8)], ["" if deed else "<b>MONOPOLY</b>"], 28, "#c8102e")
    return [dice, title, *_title_deed(view, deed), words([(MIDDLE, 2.5)], [_bank(view)], 10)]


def _title_deed(view: View, deed: Square | None) -> list[Trace]:
    if not deed:
        return [path([])] * 2 + [points([], "text")] * 3  # the same traces, so steps stay small
    rows, left, right = _terms(view, deed), MIDDLE - _CARD_HALF, MIDDLE + _CARD_HALF
    below_head = _CARD_TOP - _CARD_HEAD
    heights = [below_head - _CARD_LINE * (row + 0.7) for row in range(len(rows))]
    colour = sheet_of(view.monopoly.track).colours[deed.group]
    ink, name = "white" if brightness(colour) < 140 else INK, text(short(deed.name, 25))
    return [
        patch([box(left, heights[-1] - _CARD_LINE * 0.7, right, _CARD_TOP)], "white"),
        patch([box(left, below_head, right, _CARD_TOP)], colour),
        words([(MIDDLE, _CARD_TOP - _CARD_HEAD / 2)], [f"<b>{name}</b>"], 10, ink),
        words([(left + 0.12, y) for y in heights], [text(row[0]) for row in rows], 10)
        | {"textposition": "middle right"},
        words([(right - 0.12, y) for y in heights], [text(row[1]) for row in rows], 10)
        | {"textposition": "middle left"},
    ]


def _terms(view: View, deed: Square) -> list[tuple[str, str]]:
    params, scaled = view.params, view.monopoly.scaled
    rows, count = [("Price", dollars(deed.price))], len(view.monopoly.track.group_of[deed.name])
    if deed.kind == "utility":
        more = ("Both" if count == 2 else "Two or more", _times(view, "both_utilities"))
        return [*rows, ("One utility", _times(view, "one_utility")), *[more] * (count > 1)]
    if deed.kind == "railroad":
        held = range(1, min(count, _MOST_RAILROADS_LISTED) + 1)
        rents = {counted(n, "railroad"): params.railroad_rent * 2 ** (n - 1) for n in held}
    else:
        rows.append(("House cost", dollars(deed.house_cost)))
        rents = {"Rent": deed.rent[0], "Full group": deed.rent[0] * params.full_group_multiplier}
        rents |= {buildings_in_words(level): deed.rent[level] for level in range(1, HOTEL + 1)}
    return rows + [(what, dollars(scaled(rent))) for what, rent in rents.items()]


def _times(view: View, held: str) -> str:
    return f"{view.params[f'{held}_multiplier'] * view.params.rent_percent / 100:g}×roll"


def _bank(view: View) -> str:
    params, built = view.params, view.monopoly.buildings()
    supplies = zip(
        (params.house_supply, params.hotel_supply), built, ("house", "hotel"), strict=True
    )
    left = [counted(max(supply - used, 0), what) for supply, used, what in supplies if supply]
    notes = [f"Bank: {listed(left)}."] if left else []
    if params.free_parking_jackpot or view.monopoly.jackpot:
        notes.append(f"Jackpot: {dollars(view.monopoly.jackpot)}.")
    return text(" ".join(notes))


def _story(view: View, square: Square) -> str:
    state: MonopolyState = view.monopoly
    params, name = view.params, square.name
    lines = {
        "go": [f"Pays {dollars(params.go_salary)}"],
        "income_tax": [f"{dollars(params.income_tax)}, or {params.income_tax_percent}% of worth"],
        "luxury_tax": [dollars(params.luxury_tax)],
        "jail": [f"In jail: {listed(map(view.name, state.jailed)) or 'nobody'}"],
    }.get(square.kind, [])
    if square.price:
        lines.append(f"{humanised(square.group)} group, price {dollars(square.price)}")
    if name in state.owner:
        built = f", {buildings_in_words(state.level[name])}" if name in state.level else ""
        lines += [f"Owner: {view.name(state.owner[name])}{built}", f"Rent: {_rent(view, square)}"]
    if here := [
        s for s in state.solvent() if state.position[s] == square.index and s not in state.jailed
    ]:
        lines.append(f"Here: {listed(map(view.name, here))}")
    return "<br>".join([f"<b>{text(name)}</b>", *map(text, lines)])
