"""The questions of moving and fighting, and why an answer is refused."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove
from explorer.core.forms import NEEDED, NO_LIMIT, Form, amount, filled
from explorer.core.questions import Free, InParts
from explorer.core.view import View
from explorer.core.words import counted, listed

from . import reach
from .bestiary import Creature, Stack, bestiary
from .fighting import Aims
from .reach import ATTACK, MOVE, PULL, tile_named
from .state import FREE, Seabed, without
from .tables import spoken

Order = tuple[Any, ...]
_VERBS = MOVE, ATTACK, PULL
_YET_TO_ACT = " that has yet to act"


class Command(InParts):
    """Answer None to end the turn, or with one of these. Parts after `target` can be left out.

    ("move", origin, target, creatures)
    ("attack", origin, target, creatures, advance, aims)
    ("pull", origin, target, into, prey)

    `creatures` is {"biter": 3}, or a list of species or of (species, wounds); without it, all go
    that can. `advance` is how many survivors move in, or {"biter": 2}; without it, all do. `aims`
    gives each strike, strongest first, the place of its victim in the defending stack.
    """

    kind = "order"
    passing = "End turn"
    stamina = 40

    @property
    def text(self) -> str:
        return "Move, attack or pull, or end your turn."

    def fields(self, form: Form) -> Order:
        view = self.view
        sea: Seabed = view.subnautica
        verb = form.pick("order", _VERBS, read=_verb_named)
        cannot_act = self.cannot_pull if verb == PULL else self.foreign
        origin = form.place("origin", sea.owner, cannot_act, self.with_orders, NEEDED, tile_named)
        target = form.place(
            "target",
            sea.owner,
            lambda tile: self.wrong_target(verb, origin, tile),
            lambda: (
                view.board.within(origin, 2)
                if verb == PULL
                else [*reach.destinations(view, origin)]
            ),
            NEEDED,
            tile_named,
        )
        if verb == PULL:
            return verb, origin, target, *self.pull(form, origin, target)
        wanted = form.free(
            "creatures", lambda chance: _any_party(view, origin, target, chance), None
        )
        party = _party(view, origin, target, wanted)
        if verb == MOVE:
            return verb, origin, target, party
        size, enemies = len(party), sea.stacks[target]
        advance = form.pick(
            "advance", range(size + 1), None, size, lambda n: _advance(view, n, size)
        )
        aims = form.free("aims", lambda chance: _any_aims(view, party, enemies, True, chance), None)
        return verb, origin, target, party, advance, _aims(view, aims, party, enemies, True)

    def check(self, answer: Any) -> Any:
        return self._plain_advance(answer) or super().check(answer)

    def _plain_advance(self, order: Any) -> Order | None:
        """A short cut through `fields` for most orders of most games: named creatures step onto a
        free tile, or attack a neighbour. It refuses nothing, but leaves that to `fields`."""
        if type(order) is not tuple or len(order) != 4:
            return None
        view, (verb, origin, target, wanted) = self.view, order
        if not (type(verb) is type(origin) is type(target) is str and type(wanted) is tuple):
            return None
        sea: Seabed = view.subnautica
        if sea.owner.get(origin) != self.seat or target not in view.board.neighbors[origin]:
            return None
        if not 0 < len(wanted) <= len(sea.stacks[origin]) - view.params.creatures_left_behind:
            return None
        if sea.owner[target] == FREE:
            stock = not view.rule_set.design.own_rules  # only a user's rule can bar such a step
            open_way = verb == MOVE and (stock or target in view.rules.move_targets(view, origin))
        else:
            open_way = verb == ATTACK and sea.owner[target] != self.seat
        if not (open_way and (ready := sea.ready(origin))):
            return None
        party = _chosen(view, ready, wanted, origin, _YET_TO_ACT)
        plain = verb, origin, target, party
        return plain if verb == MOVE else (*plain, len(party), None)

    def pull(self, form: Form, origin: str, target: str) -> tuple[str, Creature]:
        view = self.view
        sea: Seabed = view.subnautica
        between = reach.between(view, origin, target)
        off_line = f"Pull into a free tile that touches both: {' or '.join(between)}."
        into = form.place(
            "into",
            sea.owner,
            lambda tile: None if tile in between else off_line,
            between,
            between[0],
            tile_named,
        )
        possible, stack = reach.prey_on(view, target), sea.stacks[target]
        return into, form.pick(
            "prey",
            dict.fromkeys(possible),
            lambda prey: None if prey in possible else f"No {spoken(prey[0])} can be pulled.",
            (possible or stack)[0],
            lambda prey: _chosen(view, stack, [prey], target)[0],
        )

    def foreign(self, tile: str) -> str | None:
        return reach.not_held(self.view, self.seat, tile)

    def with_orders(self) -> list[str]:
        view, sea = self.view, self.view.subnautica
        ready = filter(sea.ready, sea.held(self.seat))
        return [tile for tile in ready if reach.spare(view, tile) or reach.puller(view, tile)]

    def cannot_pull(self, origin: str) -> str | None:
        if reason := self.foreign(origin):
            return reason
        if not reach.puller(self.view, origin):
            return f"No creature on {origin} can pull and has yet to act this turn."
        return None

    def wrong_target(self, verb: str, origin: str, target: str) -> str | None:
        view = self.view
        holder = view.subnautica.owner[target]
        hostile = holder != FREE and holder != self.seat
        if verb == MOVE:
            if hostile:
                return f"{view.name(holder)} holds {target}. Attack it instead."
            return (
                f"They are on {origin} already. Choose another tile." if origin == target else None
            )
        if not hostile:
            return f"There is no enemy on {target} to {verb}."
        if verb == ATTACK:
            return None
        if view.board.distance(origin, target) != 2:
            return f"The prey must be two tiles from {origin}, and {target} is not."
        if not reach.between(view, origin, target):
            return f"There is no free tile between {origin} and {target} to pull into."
        if target in view.subnautica.pulled:
            return f"The creature on {target} has been pulled once this turn already."
        return None

    def orders(self) -> Iterator[Order]:
        """Tile by tile, and a pull once for each tile that it can go into."""
        for tile in self.view.subnautica.held(self.seat):
            yield from filter(self.allows, reach.orders_from(self.view, tile))

    def describe(self, order: Any) -> str:
        if order[0] == PULL:
            return f"{order[1]} pulls from {order[2]} into {self.check(order)[3]}"
        return f"{order[0].title()} {order[1]} → {order[2]}"


class Aim(Free):
    """Answer None to aim automatically, or give each strike, strongest first, the place of its
    victim among the attackers."""

    kind = "aim"

    def __init__(self, target: str, defenders: Stack, attackers: Stack) -> None:
        self.target, self.defenders, self.attackers = target, defenders, attackers

    @property
    def text(self) -> str:
        attackers = bestiary(self.view.rule_set).describe(self.attackers)
        return f"{self.target} is attacked by {attackers}. Aim your strikes."

    @property
    def options(self) -> Sequence[None]:
        return [None]

    def label(self, option: Any) -> str:
        return (
            f"Aim at {listed([place + 1 for place in option])}" if option else "Aim automatically"
        )

    def check(self, answer: Any) -> Aims:
        return _aims(self.view, answer, self.defenders, self.attackers, False)

    def sample(self, chance: Stream) -> Aims:
        return _any_aims(self.view, self.defenders, self.attackers, False, chance)


def _verb_named(verb: object) -> str:
    if isinstance(verb, str) and verb in _VERBS:
        return str(verb)
    raise IllegalMove(
        "An order is ('move', origin, target), ('attack', origin, target) or "
        f"('pull', origin, target), and None ends the turn; not {verb!r}."
    )


def _party(view: View, origin: str, target: str, wanted: Any) -> Stack:
    """The creatures that are to move or attack."""
    sea: Seabed = view.subnautica
    ready = sea.ready(origin)
    if not ready:
        raise IllegalMove(reach.why_stuck(view, origin))
    if wanted is None:  # if none can go, go on with one, to find the reason
        party = reach.full_party(view, origin, target)
        party = party or (max(ready, key=bestiary(view.rule_set).jump),)
    else:
        party = _chosen(view, ready, wanted, origin, _YET_TO_ACT)
    if len(party) > reach.spare(view, origin):
        raise IllegalMove(reach.why_stuck(view, origin))
    if reach.needs_jump(view, origin, target):
        book, distance = bestiary(view.rule_set), view.board.distance(origin, target)
        for creature in party:
            if book.jump(creature) < distance:
                raise IllegalMove(
                    f"{target} is {counted(distance, 'tile')} from {origin}: out of reach for "
                    f"{book.describe([creature])}."
                )
    if sea.owner[target] == sea.owner[origin]:
        fitting = tuple(bestiary(view.rule_set).fitting(party, sea.stacks[target]))
        if fitting != party:
            raise IllegalMove(reach.crowded(view, target, without(party, fitting)[0][0]))
    return party


def _any_party(view: View, origin: str, target: str, chance: Stream) -> list[Creature]:
    able = reach.able(view, origin, target)
    chance.shuffle(able)
    return able[: chance.roll(min(len(able), reach.spare(view, origin)))]


def _chosen(view: View, stack: Stack, wanted: Any, tile: str, which: str = "") -> Stack:
    """Creatures named in an answer. A bare species means its healthiest."""
    if not isinstance(wanted, (tuple, list)):
        counts = _counts(view, wanted) if isinstance(wanted, Mapping) else {}
        wanted = [name for name, count in counts.items() for _ in range(count)]
    if not wanted:
        raise IllegalMove("Name at least one creature, as in {'biter': 3}.")
    pool = list(stack)
    chosen: list[Creature] = []
    for each in wanted:
        try:
            place = pool.index(each)
        except ValueError:
            species, wounds = creature = filled(partial(_creature, view, pool), each)
            if creature not in pool:
                further = "further " if species in dict(chosen) else ""
                hurt = f" with {counted(wounds, 'wound')}" if species in dict(pool) else ""
                reason = f"There is no {further}{spoken(species)}{hurt} on {tile}{which}."
                raise IllegalMove(reason) from None
            place = pool.index(creature)
        chosen.append(pool.pop(place))
    chosen.sort()
    return tuple(chosen)


def _creature(view: View, pool: list[Creature], form: Form) -> Creature:
    book = bestiary(view.rule_set)
    species = form.pick("species", book.species, read=lambda name: book.known(name, IllegalMove))
    fewest = min((wounds for name, wounds in pool if name == species), default=0)
    return species, form.amount("wounds", 0, NO_LIMIT, fewest, "A creature's wounds")


def _advance(view: View, given: object, most: int) -> int | dict[str, int]:
    if type(given) is not int and isinstance(given, Mapping):
        return _counts(view, given)
    return amount(given, 0, most, "The number that move in")


def _counts(view: View, wanted: Mapping[Any, Any]) -> dict[str, int]:
    book = bestiary(view.rule_set)
    return {
        book.known(name, IllegalMove): amount(count, 0, 10_000, f"The count of {name!r}")
        for name, count in wanted.items()
    }


def _any_aims(view: View, side: Stack, enemies: Stack, attacking: bool, chance: Stream) -> Aims:
    strikes = bestiary(view.rule_set).strikes(side, attacking)
    return tuple(chance.below(len(enemies)) for _ in strikes)


def _aims(view: View, aims: Any, side: Stack, enemies: Stack, attacking: bool) -> Aims:
    if aims is None:
        return None
    strikes = len(bestiary(view.rule_set).strikes(side, attacking))
    given = [aims] if type(aims) is int else aims
    if not isinstance(given, tuple | list) or len(given) != strikes:
        raise IllegalMove(f"Aim with a list of {counted(strikes, 'victim')}, not {aims!r}.")
    return tuple(amount(each, 0, len(enemies) - 1, "A victim's place") for each in given)
