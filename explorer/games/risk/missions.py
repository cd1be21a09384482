"""The missions that name continents, for the world map and for any other."""

from itertools import combinations

from explorer.core.book import Chapter
from explorer.core.words import listed
from explorer.maps.board import Board, Region, world

Pairing = tuple[str, str, int]  # two continents, and how many more of any

CLAUSE = "R12"
_CLASSIC: tuple[Pairing, ...] = (
    ("Asia", "Africa", 0),
    ("Asia", "South America", 0),
    ("North America", "Africa", 0),
    ("North America", "Australia", 0),
    ("Europe", "Australia", 1),
    ("Europe", "South America", 1),
)
_SHARE = 15.5 / 42  # of the world map, on average, in the four classic missions of two continents
_LARGEST = 12  # regions that are considered


def continent_missions(board: Board) -> tuple[Pairing, ...]:
    """Up to six pairs of regions. On another map, those nearest in size to the classic ones."""
    if {name for each in _CLASSIC for name in each[:2]} <= board.regions.keys():
        return _CLASSIC

    def misfit(pair: tuple[Region, ...]) -> float:
        return abs(sum(len(each.territories) for each in pair) / len(board.territories) - _SHARE)

    regions = sorted(board.regions.values(), key=lambda each: (-len(each.territories), each.name))
    pairs = sorted(combinations(regions[:_LARGEST], 2), key=misfit) if len(regions) > 2 else []
    return tuple((one.name, other.name, 0) for one, other in pairs[: len(_CLASSIC)])


def mission_chapter(board: Board) -> Chapter:
    """The rulebook's list of them."""
    goals = [
        f"{one}, {other} and any third" if more else f"{one} with {other}"
        for one, other, more in continent_missions(board)
    ]
    text = f"The continent missions: hold {'; or '.join(goals)}."
    if not goals:
        text = f"With only {listed(board.regions)}, no mission names continents."
    classic = board.region_of == world().region_of
    chapter = Chapter("Victory")
    chapter.remark(CLAUSE, f"[missions] {'' if classic else 'Ruling: '}{text}")
    return chapter
