"""The picture of a user's own game: theirs, or one made from its state and scores."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from textwrap import wrap
from typing import Any

from explorer.core.errors import RuleFailed
from explorer.core.lazy import Later
from explorer.core.rules import Rules
from explorer.core.view import View
from explorer.core.words import humanised, short
from explorer.draw.printed import Part
from explorer.draw.scene import Art, Picture, Scene
from explorer.draw.spec import GRID, INK, Spec, board, look, text

_WIDTH, _HEIGHT = 760, 380  # in pixels, as the app first draws it
_MOST_TILES, _MOST_ITEMS = 6, 16
_FREE_LAND = "#f2efe6"


def art(picture: Callable[[View], Any] | None) -> Art:
    draw = _default if picture is None else partial(_users, picture)
    return Art(
        {"table": Picture("The table", draw, (), wide=True)},
        plates=(_map_plate,),
        kit=Later(__package__, "kit.kit"),
    )


def _users(picture: Callable[[View], Any], scene: Scene) -> Spec:
    name = getattr(picture, "__name__", "picture")
    try:
        figure = picture(scene.view)
    except Exception as error:
        raise RuleFailed(
            f"Your picture {name!r} failed: {type(error).__name__}: {error}"
        ) from error
    if not (hasattr(figure, "to_plotly_json") or (isinstance(figure, dict) and "data" in figure)):
        raise RuleFailed(f"Your picture {name!r} must return a plotly figure, not {figure!r}.")
    from plotly.io import to_json

    spec: Spec = json.loads(to_json(figure, validate=False))
    layout = spec.get("layout") or {}
    layout.pop("template", None)  # the app's theme takes its place
    roomy = {"automargin": True, "gridcolor": GRID}
    axes = {axis: roomy | layout.get(axis, {}) for axis in ("xaxis", "yaxis")}
    margin = {"l": 10, "r": 10, "t": 40 if "title" in layout else 10, "b": 10}
    return {"data": spec["data"], "layout": {"margin": margin} | layout | axes}


def _default(scene: Scene) -> Spec:
    return _on_the_map(scene) if scene.view.board else _on_the_table(scene.view)


def _on_the_table(view: View) -> Spec:
    """The shared fields as tiles along the top, and beneath them a bar and a line for each seat."""
    shared, shapes, notes = list(_fields(view, None))[:_MOST_TILES], [], []
    lines = [_tile_lines(value, 84 // max(len(shared), 2)) for _, value in shared]
    top = _HEIGHT - (max(60 + 20 * max(map(len, lines)), 100) if shared else 0)
    width = min(_WIDTH / max(len(shared), 1), _WIDTH / 2)
    for index, ((name, _), words) in enumerate(zip(shared, lines, strict=True)):
        left = (_WIDTH - width * len(shared)) / 2 + width * index
        shapes.append(_box(left + 6, left + width - 6, top + 12, _HEIGHT - 4, GRID))
        large = len(words) == 1 and len(words[0]) <= 8
        notes.append(_note(left + width / 2, _HEIGHT - 20, text(short(name, 22)), 14))
        value = "<br>".join(map(text, words))
        notes.append(_note(left + width / 2, (top + _HEIGHT - 20) / 2, value, 30 if large else 14))

    standings = [view.sections["state"].standing(seat) for seat in view.seats]
    lead = next(iter(standings[0]), None)
    longest = _round_up(max(each.get(lead, 0) for each in standings)) if lead else 1
    row = min(top / len(view.seats), 90)
    for seat in view.seats:
        y = top - row * (seat + 0.38)
        glyph = f'<span style="color:{look(seat).colour}">{look(seat).glyph}</span>'
        name = f"{glyph} {text(short(view.name(seat), 12))}"
        notes.append(_note(8, y, f"<b>{name}</b>" if seat == view.core.seat else name, 16, "left"))
        rest = [
            f"{n}: {_in_words(v)}" for n, v in _fields(view, seat) if n != humanised(lead or "")
        ]
        line = text(short("   ·   ".join(rest), 84))
        if lead:
            end = 140 + 470 * max(standings[seat][lead], 0) / longest
            shapes.append(_box(140, 610, y - row * 0.22, y + row * 0.22, GRID))
            shapes.append(_box(140, end, y - row * 0.22, y + row * 0.22, look(seat).colour))
            figure = f"{text(short(humanised(lead), 12))} <b>{_in_words(standings[seat][lead])}</b>"
            notes.append(_note(620, y, figure, 16, "left"))
        notes.append(_note(140, y - row * 0.42 if lead else y, line, 15, "left"))
    blank = {"type": "scatter", "x": [], "y": [], "hoverinfo": "skip"}
    meta = {"drawn_for": [_WIDTH, _HEIGHT]}
    return board([blank], (0, _WIDTH), (0, _HEIGHT), shapes=shapes, annotations=notes, meta=meta)


def _on_the_map(scene: Scene) -> Spec:
    """The field `owner` colours the land, and the first numbers by territory stand on it."""
    from explorer.maps.picture import atlas  # slow to load

    view = scene.view
    sheet, places = atlas(view.board), view.sections["state"].places()
    rows = {name: places.get(name, {}) for name in view.board.territories}
    owner = {name: _owner(view, row) for name, row in rows.items()}
    columns = [key for key in next(iter(rows.values())) if key not in ("owner", "owners")]
    counted = next((k for k in columns if any(type(r[k]) is int for r in rows.values())), None)
    numbers = {name: row[counted] or 0 for name, row in rows.items()} if counted else {}
    colours = {seat: look(seat).colour for seat in view.seats} | {-1: _FREE_LAND}
    stories = {}
    for name, row in rows.items():
        facts = [view.name(owner[name]), *(f"{humanised(k)}: {_in_words(row[k])}" for k in columns)]
        stories[name] = "<br>".join([f"<b>{text(name)}</b>", *map(text, facts)])
    traces = [
        *(
            sheet.fill([t for t in rows if owner[t] == seat], each)
            for seat, each in colours.items()
        ),
        sheet.lanes,
        sheet.region_borders,
        *sheet.highlight(scene.marks),
        *(sheet.captions if len(rows) > 20 and not scene.small else ()),
        sheet.badges(owner, numbers, scene.small),
        sheet.hover(stories, scene.marks),
    ]
    notes = [sheet.tag(name, text(name)) for name in rows] if len(rows) <= 20 else []
    shared = [f"{n}: {_in_words(v)}" for n, v in _fields(view, None)][:_MOST_TILES]
    if shared:
        corner = {"xref": "paper", "yref": "paper", "yanchor": "top", "bgcolor": "white"}
        words = "<br>".join(text(short(each, 40)) for each in shared)
        notes.append(_note(0, 1, words, 12, "left") | corner | {"font": {"color": INK, "size": 12}})
    return sheet.spec(traces, annotations=notes, meta={"drawn_for": sheet.drawn_for})


def _owner(view: View, row: Mapping[str, Any]) -> int:
    seat = row.get("owner", row.get("owners"))
    return seat if type(seat) is int and seat in view.seats else -1


def _map_plate(rules: Rules) -> Iterator[Part]:
    if rules.design.board:
        from explorer.maps.plate import map_plate

        yield from map_plate(rules)


def _fields(view: View, seat: int | None) -> Iterator[tuple[str, Any]]:
    """A seat's own fields, or the shared ones, as this viewer may see them. The map has its own."""
    values = vars(view.sections["state"])
    on_the_map = next(iter(view.sections["state"].places().values()), {})
    for name, field in view.rule_set.design.own_state.items():
        if field.per_seat == (seat is not None) and name not in on_the_map:
            value = values[name] if seat is None else values[name][seat]
            if field.secret and (seat is None or view.viewer not in (None, seat)):
                value = f"{len(value)} face down" if isinstance(value, tuple | list) else "hidden"
            yield humanised(name), value


def _in_words(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "–" if value is None else "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,.10g}"
    if isinstance(value, Mapping):
        value = [f"{key} {_in_words(item)}" for key, item in value.items()]
    if isinstance(value, list | tuple):
        items = [
            " ".join(map(_in_words, v)) if isinstance(v, tuple) else _in_words(v)
            for v in value[-_MOST_ITEMS:]
        ]
        return "… " * (len(value) > _MOST_ITEMS) + ", ".join(items) if items else "none"
    return str(value) or "·"


def _tile_lines(value: Any, width: int) -> list[str]:
    """A short list of short rows is shown as a grid."""
    rows: Any = value if isinstance(value, tuple | list) and 1 < len(value) <= 7 else [None]
    if all(isinstance(row, tuple | list) and len(row) == len(rows[0]) > 2 for row in rows):
        return ["  ".join(_in_words(cell).strip() or "·" for cell in row)[:width] for row in rows]
    return wrap(_in_words(value), width, max_lines=3, placeholder=" …") or [""]


def _round_up(value: float) -> float:
    """10, 20, 50, 100 and so on, so that the bars seldom change their scale."""
    size = 10.0
    while size < value:
        size *= 2.5 if str(size).startswith("2") else 2
    return size


def _box(x0: float, x1: float, y0: float, y1: float, colour: str) -> dict[str, Any]:
    corners = {"x0": round(x0, 1), "x1": round(x1, 1), "y0": round(y0, 1), "y1": round(y1, 1)}
    return {"type": "rect", "fillcolor": colour, "line": {"width": 0}, "layer": "below"} | corners


def _note(x: float, y: float, words: str, size: int, anchor: str = "center") -> dict[str, Any]:
    place = {"x": round(x, 1), "y": round(y, 1), "xanchor": anchor, "align": anchor}
    return place | {"text": words, "font": {"size": size}, "showarrow": False}
