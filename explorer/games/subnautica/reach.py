"""Who can go where: the legal moves, attacks and pulls, for questions, bots and the app."""

from collections.abc import Collection, Iterator

from explorer.core.forms import named
from explorer.core.view import View
from explorer.core.words import counted

from .bestiary import Creature, Stack, bestiary, some
from .state import FREE, Seabed

MOVE, ATTACK, PULL = "move", "attack", "pull"


def tile_named(name: object, known: Collection[str]) -> str:
    return named(name, known, "tile")


def not_held(view: View, seat: int, tile: str) -> str | None:
    holder = view.subnautica.owner[tile]
    if holder == seat:
        return None
    whose = "is free" if holder == FREE else f"belongs to {view.name(holder)}"
    return f"{tile} {whose}. Choose one of {view.name(seat)}'s tiles."


def crowded(view: View, tile: str, species: str) -> str:
    limit = some(bestiary(view.rule_set).limit[species], species)
    return f"There is no room on {tile}: a tile holds at most {limit}."


def why_stuck(view: View, origin: str) -> str:
    """The reason that a tile's creatures cannot leave it."""
    if not view.subnautica.ready(origin):
        return f"Every creature on {origin} has acted this turn."
    if not spare(view, origin) or any(destinations(view, origin)):
        stay = counted(view.params.creatures_left_behind, "creature")
        return f"At least {stay} must stay behind on {origin}."
    return f"No tile within reach of {origin} has room for its creatures."


def spare(view: View, origin: str) -> int:
    """How many creatures may leave a tile, if so many have yet to act."""
    stay: int = view.params.creatures_left_behind
    return max(len(view.subnautica.stacks[origin]) - stay, 0)


def is_hostile(view: View, origin: str, target: str) -> bool:
    owner = view.subnautica.owner
    return owner[target] not in (FREE, owner[origin])


def needs_jump(view: View, origin: str, target: str) -> bool:
    if is_hostile(view, origin, target):
        return target not in view.board.neighbors[origin]
    return target not in view.rules.move_targets(view, origin)


def able(view: View, origin: str, target: str) -> list[Creature]:
    """The creatures that could each move to a tile or attack it, strongest first."""
    sea: Seabed = view.subnautica
    book = bestiary(view.rule_set)
    ready = sorted(sea.ready(origin), key=book.strength, reverse=True)
    if needs_jump(view, origin, target):
        distance = view.board.distance(origin, target)
        ready = [each for each in ready if 0 < distance <= book.jump(each)]
    if sea.owner[target] == sea.owner[origin]:
        return book.fitting(ready, sea.stacks[target])
    return ready


def full_party(view: View, origin: str, target: str) -> Stack:
    """All that can go together. The weakest stay, where some must."""
    return tuple(sorted(able(view, origin, target)[: spare(view, origin)]))


def destinations(view: View, origin: str) -> Iterator[str]:
    """Every tile that some creature of this one can move to or attack."""
    ready = view.subnautica.ready(origin) if spare(view, origin) else ()
    if ready:
        jump = max(map(bestiary(view.rule_set).jump, ready))
        near = (*view.board.neighbors[origin], *view.rules.move_targets(view, origin))
        for target in dict.fromkeys(near + (view.board.within(origin, jump) if jump else ())):
            if able(view, origin, target):
                yield target


def puller(view: View, origin: str) -> Creature | None:
    """Who would pull: the most wounded that can, which leaves the others to attack."""
    pullers = bestiary(view.rule_set).pullers
    ready: list[Creature] = [each for each in view.subnautica.ready(origin) if each[0] in pullers]
    return max(ready, key=lambda each: each[1], default=None)


def prey_on(view: View, tile: str) -> list[Creature]:
    """The creatures that can be pulled off a tile, strongest first."""
    sea, book = view.subnautica, bestiary(view.rule_set)
    stack = () if tile in sea.pulled else sea.stacks[tile]
    prey = [each for each in stack if each[0] not in book.unpullable]
    return sorted(prey, key=book.strength, reverse=True)


def between(view: View, origin: str, target: str) -> list[str]:
    """The free tiles that touch both."""
    owner, neighbors = view.subnautica.owner, view.board.neighbors
    return [tile for tile in neighbors[origin] if owner[tile] == FREE and tile in neighbors[target]]


def pulls(view: View, origin: str) -> Iterator[tuple[str, str]]:
    """Each tile that prey can be pulled from, with a free tile that it can be pulled into."""
    owner, neighbors = view.subnautica.owner, view.board.neighbors
    if puller(view, origin):
        for into in neighbors[origin]:
            for target in neighbors[into] if owner[into] == FREE else ():
                far = target not in neighbors[origin] and is_hostile(view, origin, target)
                if far and prey_on(view, target):
                    yield target, into


def orders_from(view: View, origin: str) -> Iterator[tuple[str, ...]]:
    """The plain orders that a tile can be given."""
    for target in destinations(view, origin):
        yield ATTACK if is_hostile(view, origin, target) else MOVE, origin, target
    for target, into in pulls(view, origin):
        yield PULL, origin, target, into
