"""The Risk map: owners, armies, and an arrow for this step's attack or move."""

from textwrap import wrap
from typing import Any

from explorer.core.lazy import Later
from explorer.core.view import View
from explorer.core.words import counted
from explorer.draw.scene import Art, Picture, Scene
from explorer.draw.spec import Spec, look, text
from explorer.maps.picture import Atlas, atlas
from explorer.maps.plate import map_plate
from explorer.odds.plate import conquest_plate

from .state import NEUTRAL, UNCLAIMED

_UNCLAIMED_LAND = "#f2efe6"
_THIN_LANES = {"mode": "lines", "line": {"color": "#5b7385", "width": 0.6}}
_THIN = {"line": {"color": "#33424d", "width": 0.4}}


def draw(scene: Scene) -> Spec:
    view = scene.view
    sheet, risk = atlas(view.board), view.risk
    colours = {seat: look(seat).colour for seat in (*view.seats, NEUTRAL)}
    colours[UNCLAIMED] = _UNCLAIMED_LAND
    stories = {name: _story(view, name, brief=bool(scene.marks)) for name in view.board.territories}
    if isinstance(scene.extra, tuple):  # a story would cover the arrow of the chosen route
        stories |= dict.fromkeys(scene.extra, "")
    traces = [
        *(sheet.fill(risk.held(owner), colour) for owner, colour in colours.items()),
        sheet.region_borders | (_THIN if scene.small else {}),
        sheet.lanes | (_THIN_LANES if scene.small else {}),
        *sheet.highlight(scene.marks),
        *(() if scene.small else sheet.captions),
        sheet.badges(risk.owner, risk.armies, scene.small),
        sheet.hover(stories, scene.marks),
    ]
    if scene.small:
        return sheet.spec(traces)
    return sheet.spec(traces, annotations=_notes(scene, sheet), meta={"drawn_for": sheet.drawn_for})


def _story(view: View, name: str, brief: bool) -> str:
    """What hovering tells. It is brief while a person picks, so as not to cover their targets."""
    region = view.board.regions[view.board.region_of[name]]
    owner, armies = view.risk.owner[name], counted(view.risk.armies[name], "army")
    borders = wrap(f"Borders {', '.join(view.board.neighbors[name])}", 44)
    lines = [
        "Unclaimed" if owner == UNCLAIMED else f"{view.name(owner)}, {armies}",
        f"{region.name} (bonus {view.params[region.param]})",
        *borders,
    ][: 1 if brief else None]
    return "<br>".join([f"<b>{text(name)}</b>", *map(text, lines)])


def _notes(scene: Scene, sheet: Atlas) -> list[dict[str, Any]]:
    """The odds of a person's targets and their chosen route, or else what this step is about."""
    if scene.marks:
        route = [sheet.arrow(*scene.extra)] if isinstance(scene.extra, tuple) else []
        labels = {name: mark.label for name, mark in scene.marks.items() if mark.label}
        return route + [sheet.tag(name, text(label), 14) for name, label in labels.items()]
    data = scene.event.data if scene.event else {}
    origin, target = data.get("origin"), data.get("target", data.get("territory", ""))
    if target not in scene.view.board.neighbors:
        return []
    if origin is None:
        return [sheet.tag(target, text(target))]
    above = 17 if sheet.labels[target][1] >= sheet.labels[origin][1] else -17
    tags = [sheet.tag(target, text(target), above), sheet.tag(origin, text(origin), -above)]
    return [sheet.arrow(origin, target), *tags]


ART = Art(
    {"risk": Picture("Risk", draw, ("territories", "armies", "cards"), wide=True)},
    plates=(map_plate, conquest_plate),
    kit=Later(__package__, "kit.kit"),
)
