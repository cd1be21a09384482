"""A turn: healing and recruiting, then moves and attacks."""

from collections.abc import Mapping, Sequence

from explorer.core.book import Chapter
from explorer.core.params import Params
from explorer.core.table import Table
from explorer.core.view import View

from . import reach
from .bestiary import Stack, bestiary
from .fighting import Aims, outcome
from .orders import Aim, Command
from .state import FREE, Seabed, without

chapter = Chapter("A turn")
moving = Chapter("Moving")
attacking = Chapter("Fighting")


@chapter.rule("N5")
def subnautica_turn(table: Table, seat: int) -> None:
    """On their turn a player recruits, and then moves and attacks.

    Ruling: Moves and attacks come in any order, and each creature acts once a turn.
    """
    sea: Seabed = table.subnautica
    table.rules.win_by_survival(table, seat)
    table.rules.win_by_share(table, seat)
    table.rules.heal(table, seat)
    table.rules.recruit(table, seat)
    if sea.lively_round < table.round and any(
        any(reach.orders_from(table, tile)) for tile in sea.held(seat)
    ):
        sea.lively_round = table.round
    while order := table.ask(seat, Command()):
        getattr(table.rules, order[0])(table, seat, *order[1:])
    sea.spent, sea.pulled, sea.most_held = {}, [], {}


@chapter.rule("N8")
def heal(table: Table, seat: int) -> None:
    """[not heal_per_turn] Ruling: Wounds never heal with time.

    [heal_per_turn] Ruling: As a player's turn starts, each of their creatures heals by
    {heal_per_turn}.
    """
    sea: Seabed = table.subnautica
    if table.params.heal_per_turn:
        hurt = 0
        for tile in sea.held(seat):
            hurt += sum([wounds > 0 for _, wounds in sea.stacks[tile]])
            sea.stacks[tile] = rested(table.params, sea.stacks[tile])
        if hurt:
            table.emit("healed", seat, creatures=hurt, hit_points=table.params.heal_per_turn)


def rested(params: Params, stack: Stack) -> Stack:
    return tuple([(species, max(wounds - params.heal_per_turn, 0)) for species, wounds in stack])


@moving.rule("N6")
def move(table: Table, seat: int, origin: str, target: str, creatures: Stack) -> None:
    """Moving onto a free tile takes it. A move or an attack leaves at least
    {creatures_left_behind} behind.

    Ruling: A newcomer can guard a tile, which frees those that were there before it.
    """
    sea: Seabed = table.subnautica
    far = target not in table.board.neighbors[origin]
    kind = "jumped" if far and reach.needs_jump(table, origin, target) else "moved"
    taken = sea.owner[target] == FREE
    sea.take(origin, creatures)
    sea.put(target, seat, creatures, spent=True)
    if table.heeds(kind):
        table.emit(kind, seat, origin=origin, target=target, creatures=creatures, taken=taken)
    if taken:
        table.rules.win_by_share(table, seat)


@moving.rule("N6")
def move_targets(view: View, origin: str) -> Sequence[str]:
    """[move_range=1] Ruling: A creature moves to a neighbouring tile that no enemy holds.

    [move_range!=1] Ruling: A creature moves up to {move_range} tiles through its owner's own, and
    stops on the first free one.
    """
    owner, neighbors = view.subnautica.owner, view.board.neighbors
    seat = owner[origin]
    open_to = (seat, FREE)
    edge = reached = [tile for tile in neighbors[origin] if owner[tile] in open_to]
    for _ in range(view.params.move_range - 1):
        seen = {origin, *reached}
        onward = {n: None for tile in edge if owner[tile] == seat for n in neighbors[tile]}
        edge = [tile for tile in onward if owner[tile] in open_to and tile not in seen]
        reached = reached + edge
    return reached


@attacking.rule("N7")
def attack(
    table: Table,
    seat: int,
    origin: str,
    target: str,
    party: Stack,
    advance: int | Mapping[str, int],
    aims: Aims,
) -> None:
    """Ruling: A party from one tile trades a single round of strikes with everything on a tile
    next to it. Other creatures may attack the same tile again, and meet its strikes again.

    Ruling: Survivors may move into a cleared tile as part of the attack. If none does, it is free.

    [defenders_aim] Ruling: The defender is asked to aim their own strikes.
    """
    sea: Seabed = table.subnautica
    defender, garrison = sea.owner[target], sea.stacks[target]
    may_aim = table.params.defenders_aim and len(party) > 1
    both_aims = aims, table.ask(defender, Aim(target, garrison, party)) if may_aim else None
    survivors, holdouts = outcome(table.rule_set, party, garrison, both_aims)
    entering = () if holdouts else _moving_in(table, survivors, advance)
    sea.take(origin, party)
    sea.stacks[target], sea.owner[target] = holdouts, defender if holdouts else FREE
    if entering:
        sea.put(target, seat, entering, spent=True)
    if len(entering) < len(survivors):
        sea.put(origin, seat, without(survivors, entering), spent=True)
    table.emit(
        "battle", seat, origin=origin, target=target, defender=defender, attackers=len(party),
        defenders=len(garrison), attacker_losses=len(party) - len(survivors),
        defender_losses=len(garrison) - len(holdouts), won=bool(entering), support={},
        before=(party, garrison), after=(survivors, holdouts), aims=both_aims,
    )  # fmt: skip
    if not holdouts:
        if not sea.holds_any(defender):
            table.emit("defeated", defender, by=seat)
            table.rules.win_by_survival(table, seat)
        if entering:
            table.rules.win_by_share(table, seat)


def _moving_in(view: View, survivors: Stack, advance: int | Mapping[str, int]) -> Stack:
    """The strongest survivors, up to a number in all or of each species."""
    if isinstance(advance, int) and advance >= len(survivors):
        return survivors
    ranked = sorted(survivors, key=bestiary(view.rule_set).strength, reverse=True)
    if isinstance(advance, int):
        return tuple(ranked[:advance])
    by_species = [[each for each in ranked if each[0] == name][:n] for name, n in advance.items()]
    return tuple(each for chosen in by_species for each in chosen)
