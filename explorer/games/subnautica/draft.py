"""The set-up: players pick their first tiles."""

from explorer.core.book import Chapter
from explorer.core.forms import Form
from explorer.core.questions import InParts
from explorer.core.rules import Rules
from explorer.core.table import Table
from explorer.core.view import View

from .bestiary import NO_LIMIT, Stack, bestiary
from .reach import tile_named
from .state import FREE, Seabed

chapter = Chapter("The draft")


class Draft(InParts):
    """Answer with a free tile."""

    kind = "draft"

    def __init__(self, left: int) -> None:
        self.left = left

    @property
    def text(self) -> str:
        return f"Pick a free tile to start on ({self.left} to go)."

    def fields(self, form: Form) -> str:
        return form.place("tile", self.view.subnautica.owner, self.taken, read=tile_named)

    def taken(self, tile: str) -> str | None:
        holder = self.view.subnautica.owner[tile]
        return None if holder == FREE else f"{self.view.name(holder)} has already picked {tile}."


@chapter.rule("N4")
def draft_order(view: View) -> list[int]:
    """Each player in turn picks {draft_picks} of the tiles, and then as many again in the reverse
    order, so the last player picks twice running.

    Ruling: The author has four players. Two to six pick in the same way, from all free tiles.
    If the map is too small for that, everyone picks equally fewer.
    """
    picks = picks_each_way(view.rule_set, len(view.seats))
    outward = [seat for seat in view.seats for _ in range(picks)]
    return outward + outward[::-1]


def picks_each_way(rules: Rules, players: int) -> int:
    return min(int(rules.params.draft_picks), len(rules.design.board.territories) // (2 * players))


@chapter.rule("N4")
def starting_stack(view: View, biome: str) -> Stack:
    """Ruling: A picked tile starts with {starting_creatures} of the species that its biome yields
    most of, or as many as may share a tile. A tie goes to the first in the list of creatures."""
    book = bestiary(view.rule_set)
    rates = book.rates[biome]
    species = min(rates, key=lambda name: rates[name] or NO_LIMIT)
    return ((species, 0),) * min(int(view.params.starting_creatures), book.limit[species])


@chapter.rule()
def draft_tiles(table: Table) -> None:
    sea: Seabed = table.subnautica
    sea.owner = dict.fromkeys(table.board.territories, FREE)
    sea.stacks = dict.fromkeys(table.board.territories, ())
    for species in bestiary(table.rule_set).species:
        table.tally(0, f"recruited_{species}", 0)  # so that every game has the same columns
    table.emit("map_laid_out")
    order = table.rules.draft_order(table)
    for pick, seat in enumerate(order):
        tile = table.ask(seat, Draft(order[pick:].count(seat)))
        stack = tuple(table.rules.starting_stack(table, table.board.region_of[tile]))
        sea.put(tile, seat, stack)
        sea.yields[seat] = sum(table.rules.biome_yield(table, seat).values())
        table.emit("drafted", seat, territory=tile, creatures=stack)
