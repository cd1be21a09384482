"""Editing the seabed, and the ways in which Subnautica War's rules can defeat themselves."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import Any

from explorer.core.errors import RulesError
from explorer.core.rules import Rules
from explorer.core.view import View, restore
from explorer.core.words import listed
from explorer.record.workbench import Caution, Owners, Workbench, holdings_of

from .bestiary import Stack, bestiary
from .draft import picks_each_way
from .state import FREE, Seabed
from .tables import short_name

_THE_DRAFT = ("draft_tiles", "draft_order")


def occupy(view: View, owners: Owners, armies: Mapping[str, Any]) -> None:
    """The creatures on an edited tile have yet to act."""
    sea: Seabed = view.subnautica
    sea.most_held = {}
    for tile in {**owners, **armies}:
        owner = owners.get(tile, sea.owner[tile])
        owner = FREE if owner is None else owner
        kept = 0 if owner == FREE else len(sea.stacks[tile]) or 1
        stack = _stack(view, tile, armies.get(tile, kept))
        if stack and owner == FREE:
            raise RulesError(f"Creatures need an owner. Give {tile} one too.")
        sea.owner[tile], sea.stacks[tile] = owner if stack or tile in owners else FREE, stack
        sea.spent.pop(tile, None)


def _stack(view: View, tile: str, force: int | Mapping[str, int]) -> Stack:
    """A number keeps the tile's creatures and adds their like, or else its biome's first."""
    if isinstance(force, Mapping):
        known = bestiary(view.rule_set).known
        creatures = [(known(name, RulesError), 0) for name, n in force.items() for _ in range(n)]
    else:
        there = view.subnautica.stacks[tile]
        kinds = there or view.rules.starting_stack(view, view.board.region_of[tile])
        creatures = [*there, *islice(cycle((kind, 0) for kind, _ in kinds), force)][:force]
    return tuple(sorted(creatures))


def _empty_sea(rules: Rules) -> View:
    view = View(rules, restore(rules, {}))
    view.subnautica.owner = dict.fromkeys(view.board.territories, FREE)
    view.subnautica.stacks = dict.fromkeys(view.board.territories, ())
    return view


def won_by_the_draft(rules: Rules, players: int) -> str | None:
    picks, goal = 2 * picks_each_way(rules, players), _empty_sea(rules).subnautica.goal
    if picks < goal:
        return None
    return (
        f"Everyone drafts {picks} tiles, and holding {goal} wins: the first player wins without a "
        "fight. Raise victory_share or lower draft_picks."
    )


def _is_trap(rules: Rules, biome: str) -> bool:
    """Whether a player who drafts only in this biome can neither recruit nor move."""
    view = _empty_sea(rules)
    stack = tuple(view.rules.starting_stack(view, biome))
    if len(stack) > rules.params.creatures_left_behind:
        return False
    for tile in view.board.regions[biome].territories[: 2 * rules.params.draft_picks]:
        view.subnautica.put(tile, 0, stack)
    _, recruits = view.rules.capped_recruits(view, 0, view.rules.biome_yield(view, 0))
    return not recruits


def start_cannot_expand(rules: Rules, players: int) -> str | None:
    biomes = rules.design.board.regions
    traps = [short_name(biome) for biome in biomes if _is_trap(rules, biome)]
    if not traps:
        return None
    where = "any one biome" if len(traps) == len(biomes) else listed(traps, "or")
    return (
        f"A player who starts wholly in {where} can never expand: every creature must stay behind, "
        "and none can be recruited. Raise starting_creatures or army_cap_turns."
    )


WORKBENCH = Workbench(
    cautions=(
        Caution(won_by_the_draft, (*_THE_DRAFT, "win_by_share")),
        Caution(
            start_cannot_expand,
            (*_THE_DRAFT, "starting_stack", "recruit", "biome_yield", "counted_creatures"),
        ),
    ),
    holdings=holdings_of("subnautica"),
    occupy=occupy,
    nobody="Nobody",
)
