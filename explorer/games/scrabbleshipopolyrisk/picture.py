"""Ships on the Risk map: a marker off-shore for each player's ships at a territory, with a line."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from math import dist

from explorer.core.lazy import Later
from explorer.core.words import counted, listed
from explorer.draw.scene import Art, Scene
from explorer.draw.spec import INK, Spec, look, text
from explorer.maps.ahead import ahead
from explorer.maps.board import Point, Ring
from explorer.maps.picture import Atlas, atlas, path

_HULLS_ACROSS = 19  # the map's width, in markers
_HULL = ((-0.5, 0.2), (-0.2, 0.2), (-0.2, 0.32), (0.14, 0.32), (0.14, 0.2), (0.56, 0.2),
         (0.36, -0.24), (-0.42, -0.24), (-0.5, 0.2))  # fmt: skip

_open_water = ahead("explorer.maps", "geometry.open_water")


@lru_cache(maxsize=8)
def _anchorages(sheet: Atlas) -> Callable[[str], list[Point]]:
    """For a territory, the spots where a marker lies clear of the land, the nearest first."""
    frame, hull = (sheet.x, sheet.y), sheet.size / _HULLS_ACROSS
    spots = _open_water(sheet.land, [*sheet.labels.values()], frame, hull)
    return cache(lambda territory: sorted(spots, key=partial(dist, sheet.labels[territory])))


def draw_ships(scene: Scene, spec: Spec) -> None:
    """`scene.extra` may hold the posts that a person is choosing."""
    view, state = scene.view, scene.view.scrabbleship
    sheet = atlas(view.board)
    hull, anchorages = sheet.size / _HULLS_ACROSS, _anchorages(sheet)
    posts = {**state.posts, **(scene.extra if isinstance(scene.extra, Mapping) else {})}
    taken: list[Point] = []
    lines, hulls, labels = [], [], []
    for seat, fleet in enumerate(state.fleets):
        squadrons: dict[str, list[str]] = {}
        for ship in fleet:
            if ship in posts:
                squadrons.setdefault(posts[ship], []).append(ship)
        legs: list[Ring] = []
        rings: list[Ring] = []
        for territory, ships in squadrons.items():
            x, y = _free_spot(anchorages(territory), taken, hull)
            taken.append((x, y))
            legs.append([(x, y), _short_of(sheet.labels[territory], (x, y), hull / 3)])
            rings.append([(x + dx * hull, y + dy * hull) for dx, dy in _HULL])
            task = "defence" if view.risk.owner[territory] == seat else "attack"
            story = f"{view.name(seat)}: {counted(len(ships), 'ship')} for {task} at {territory}"
            names = listed(ship.removeprefix(f"{view.name(seat)}'s ") for ship in ships)
            story = f"<b>{text(story)}</b><br>{text(names)}"
            labels.append((x, y, f"{look(seat).glyph}{len(ships)}", story, territory))
        edge = {"color": INK, "width": 0.6 if scene.small else 1.2}
        lines.append(path(legs) | {"line": edge})
        hulls.append(path(rings) | {"fill": "toself", "fillcolor": look(seat).colour, "line": edge})
    keys = ("x", "y", "text", "hovertext", "customdata")
    columns = {key: [label[index] for label in labels] for index, key in enumerate(keys)}
    counts = {"type": "scatter", "mode": "markers" if scene.small else "markers+text"}
    style = {"marker": {"opacity": 0}, "textfont": {"color": INK, "size": 9, "weight": "bold"}}
    spec["data"] += [*lines, *hulls, counts | style | columns | {"hoverinfo": "text"}]


def _free_spot(spots: list[Point], taken: list[Point], hull: float) -> Point:
    for x, y in spots:
        if all(abs(x - a) > 1.05 * hull or abs(y - b) > 0.6 * hull for a, b in taken):
            return x, y
    return spots[0]


def _short_of(target: Point, origin: Point, gap: float) -> Point:
    """A line stops before the territory's centre, where its armies are written."""
    share = min(gap / (dist(target, origin) or 1), 1)
    return target[0] + (origin[0] - target[0]) * share, target[1] + (origin[1] - target[1]) * share


ART = Art(
    overlays={"risk": draw_ships},
    kit=Later(__package__, "kit.kit"),
)
