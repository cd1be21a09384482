"""What a player's tiles yield, what the cap allows, and where the recruits go."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove, RuleFailed
from explorer.core.forms import NEEDED, Form, filled
from explorer.core.questions import InParts
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import listed

from .bestiary import Stack, bestiary, census, some, whole_result
from .reach import crowded, not_held, tile_named
from .state import Seabed
from .tables import BIOMES, rate_param, spoken

Placement = tuple[str, str, int]  # tile, species, count
Placed = Mapping[Any, int]  # recruits by (tile, species), by species, and under None in all
_NONE_YET: Placed = {}

chapter = Chapter("Recruiting")


class Recruit(InParts):
    """Answer with a tile, to put there all that fit; with (tile, species, [count]); with a list of
    those triples; or with None to forgo the rest."""

    kind = "recruit"
    passing = "Forgo the rest"
    stamina = 20

    def __init__(self, offer: Mapping[str, int], most: int) -> None:
        self.offer = dict(offer)  # by species
        self.most = most  # in all: fewer than the offer's sum if a total cap bites

    @property
    def text(self) -> str:
        if self.most < sum(self.offer.values()):
            return f"Place up to {self.most} of these: {census(self.offer)}."
        return f"Place {census(self.offer)} on your tiles."

    @property
    def default(self) -> Any:
        return self.options[0]

    def fields(self, form: Form, placed: Placed = _NONE_YET) -> tuple[Placement, ...]:
        """One placement. In a list, those before it have `placed` so many."""
        view, book = self.view, bestiary(self.view.rule_set)
        sea: Seabed = view.subnautica
        tile = form.place("tile", sea.owner, self.foreign, self.front_first, NEEDED, tile_named)
        species = form.pick("species", self.offer, None, NEEDED if placed else None, self.named)
        if species is None:
            if all_that_fit := self.fitting(tile, self.offer, self.most):
                return all_that_fit
            raise IllegalMove(crowded(view, tile, next(iter(self.offer))))
        left = self.offer.get(species, 0) - placed.get(species, 0)
        room = book.room(sea.stacks[tile], species) - placed.get((tile, species), 0)
        so_far = placed.get(None, 0)

        def too_many(count: int) -> str | None:
            if count > left:
                return f"You have {some(left, species)} to place, not {count}."
            if count > room:
                return crowded(view, tile, species)
            cap = f"The army cap allows {self.most} more, not {so_far + count}."
            return cap if count > 0 else None

        most = min(left, room, self.most - so_far)
        count = form.amount("count", 1, most, most or 1, "The number of recruits", "", too_many)
        return ((tile, species, count),)

    def check(self, answer: Any) -> Any:
        if not (isinstance(answer, (list, tuple)) and answer and not isinstance(answer[0], str)):
            return super().check(answer)
        if self._are_plain(answer):
            return tuple(answer)
        placed: dict[Any, int] = {}
        for each in answer:
            for tile, species, count in filled(partial(self.fields, placed=placed), each):
                for key in (tile, species), species, None:
                    placed[key] = placed.get(key, 0) + count
        return tuple([(*key, count) for key, count in placed.items() if type(key) is tuple])

    def _are_plain(self, placements: Sequence[Any]) -> bool:
        """A short cut through `fields` for different placements, in full. It refuses nothing."""
        sea: Seabed = self.view.subnautica
        room, left, seen = bestiary(self.view.rule_set).room, dict(self.offer), set()
        for each in placements:
            if type(each) is not tuple or len(each) != 3:
                return False
            tile, species, count = each
            if not (type(tile) is type(species) is str and type(count) is int):
                return False
            if sea.owner.get(tile) != self.seat or not 0 < count <= left.get(species, 0):
                return False
            if count > room(sea.stacks[tile], species):
                return False
            left[species] -= count
            seen.add((tile, species))
        in_all = sum(self.offer.values()) - sum(left.values())
        return len(seen) == len(placements) and in_all <= self.most

    def describe(self, order: Any) -> str:
        if isinstance(order, str):
            return order
        by_tile: dict[str, Counter[str]] = {}
        for tile, species, count in self.check(order):
            by_tile.setdefault(tile, Counter())[species] += count
        return "; ".join(f"{census(placed)} on {tile}" for tile, placed in by_tile.items())

    def foreign(self, tile: str) -> str | None:
        return not_held(self.view, self.seat, tile)

    def front_first(self) -> list[str]:
        sea, neighbors = self.view.subnautica, self.view.board.neighbors
        held: list[str] = sea.held(self.seat)
        return sorted(
            held, key=lambda tile: all(sea.owner[n] == self.seat for n in neighbors[tile])
        )

    def named(self, name: object) -> str:
        return bestiary(self.view.rule_set).known(name, IllegalMove)

    def fitting(self, tile: str, wanted: Iterable[str], most: int) -> tuple[Placement, ...]:
        """Recruits of the wanted species that a tile has room for, strongest first."""
        book, stack = bestiary(self.view.rule_set), self.view.subnautica.stacks[tile]
        placements, most = [], min(most, self.most)
        for species in sorted(wanted, key=lambda name: book.strength((name, 0)), reverse=True):
            if count := min(self.offer[species], book.room(stack, species), most):
                placements.append((tile, species, count))
                most -= count
        return tuple(placements)


@chapter.rule("N1")
def biome_yield(view: View, seat: int) -> dict[str, int]:
    """Each turn a player's tiles yield creatures, rounded down for each biome and species.

    Ruling: The yield and the cap follow from the tiles held as the turn starts. Where the author's
    table of whole-map yields differs from a rate (12 bleeders, not 13), the rate holds.
    """
    book, held = bestiary(view.rule_set), view.subnautica.biomes_held(seat)
    yields = dict.fromkeys(book.species, 0)
    for biome, tiles in held.items():
        for species, needed in book.rates[biome].items():
            if needed:
                yields[species] += tiles // needed
    return yields


for _biome, _rates in BIOMES.items():
    _each = listed(f"{spoken(name)} {{{rate_param(_biome, name)}}}" for name in _rates)
    chapter.remark("N1", f"{_biome}, tiles for one creature: {_each}.")


@chapter.rule("N2")
def capped_recruits(view: View, seat: int, yields: Mapping[str, int]) -> tuple[dict[str, int], int]:
    """A player's army is capped at {army_cap_turns} times their yield.

    [army_cap=per_species] Ruling: Each species has its own cap, from its own yield.

    [army_cap=total] Ruling: One cap covers all species, and the player chooses whom to forgo.

    Ruling: The cap stops recruiting and kills nothing.
    """
    have, turns = view.rules.counted_creatures(view, seat), view.params.army_cap_turns
    if view.params.army_cap == "total":
        total = sum(yields.values())
        return dict(yields), max(min(total, turns * total - sum(have.values())), 0)
    offer = {name: max(min(n, turns * n - have.get(name, 0)), 0) for name, n in yields.items()}
    return offer, sum(offer.values())


@chapter.rule("N2")
def counted_creatures(view: View, seat: int) -> Mapping[str, int]:
    """[cap_counts_garrisons] Ruling: Every creature counts towards the cap, even a starting one.

    [not cap_counts_garrisons] Ruling: Each tile's weakest creature does not count towards the cap.
    """
    sea: Seabed = view.subnautica
    stacks: list[Stack] = [sea.stacks[tile] for tile, owner in sea.owner.items() if owner == seat]
    if not view.params.cap_counts_garrisons:
        strength = bestiary(view.rule_set).strength
        stacks = [tuple(sorted(stack, key=strength)[1:]) for stack in stacks if len(stack) > 1]
    return Counter([species for stack in stacks for species, _ in stack])


@chapter.rule("N5")
def recruit(table: Table, seat: int) -> None:
    """Ruling: Recruits go on any of the player's tiles with room, before any move, and may act at
    once. Those that find no room, or are not wanted, are lost."""
    sea: Seabed = table.subnautica
    book = bestiary(table.rule_set)
    yields = {
        book.known(name, RuleFailed): whole_result("biome_yield", count)
        for name, count in table.rules.biome_yield(table, seat).items()
        if count
    }
    offer, most = table.rules.capped_recruits(table, seat, yields)
    sea.yields[seat] = sum(yields.values())
    table.emit("mustered", seat, yields=yields, offer=dict(offer), most=most)
    while most and (offer := _with_room(table, seat, offer)):
        sea.lively_round = table.round
        placements = table.ask(seat, Recruit(offer, min(most, sum(offer.values()))))
        if placements is None:
            return
        before = dict(offer)
        for tile, species, count in placements:
            sea.put(tile, seat, ((species, 0),) * count)
            offer[species] -= count
            most -= count
        for species, left in offer.items():
            table.tally(seat, f"recruited_{species}", before[species] - left)
        table.emit("recruited", seat, placements=placements)


def _with_room(view: View, seat: int, offer: Mapping[str, int]) -> dict[str, int]:
    """The offer, less any species for which none of the seat's tiles has room."""
    sea, room = view.subnautica, bestiary(view.rule_set).room
    placeable = {species: count for species, count in offer.items() if count}
    homeless = [*placeable]
    for tile, owner in sea.owner.items():
        if owner == seat:
            homeless = [species for species in homeless if not room(sea.stacks[tile], species)]
            if not homeless:
                return placeable
    return {species: count for species, count in placeable.items() if species not in homeless}
