"""The questions of moving and fighting, and why an answer is refused."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove
from explorer.core.forms import amount
from explorer.core.questions import Phase, Question, parts
from explorer.core.view import View
from explorer.core.words import counted

from . import reach
from .bestiary import Bestiary, Creature, Stack, bestiary
from .fighting import Aims, strikes_of
from .reach import ATTACK, MOVE, PULL
from .state import FREE, Seabed
from .tables import spoken

Order = tuple[Any, ...]

_PARTS = {
    MOVE: ("order", "origin", "target", "creatures"),
    ATTACK: ("order", "origin", "target", "creatures", "advance", "aims"),
    PULL: ("order", "origin", "target", "into", "prey"),
}


class Command(Phase[Order]):
    """Answer None to end the turn, or with one of these. Parts after `target` can be left out.

    ("move", origin, target, creatures)
    ("attack", origin, target, creatures, advance, aims)
    ("pull", origin, target, into, prey)

    `creatures` is {"biter": 3}, or a list of species or of (species, wounds); without it, all go
    that can. `advance` is how many survivors move in, or {"biter": 2}; without it, all do. `aims`
    gives each strike, strongest first, the place of its victim in the defending stack.
    """

    kind = "order"

    @property
    def text(self) -> str:
        return "Move, attack or pull, or end your turn."

    @property
    def options(self) -> Sequence[Order | None]:
        view = self.view
        held = view.subnautica.held(self.seat)
        return [*(order for tile in held for order in reach.orders_from(view, tile)), None]

    def label(self, option: Any) -> str:
        if option is None:
            return "End turn"
        if option[0] == PULL:
            return f"{option[1]} pulls from {option[2]} into {option[3]}"
        return f"{option[0].title()} {option[1]} → {option[2]}"

    def order(self, answer: Any) -> Order:
        return _plain_order(self.view, self.seat, answer) or self._any_order(answer)

    def _any_order(self, answer: Any) -> Order:
        verb = answer[0] if isinstance(answer, (tuple, list)) and answer else None
        verb = answer.get("order") if verb is None and isinstance(answer, Mapping) else verb
        if not isinstance(verb, str) or verb not in _PARTS:
            raise IllegalMove(
                "An order is ('move', origin, target), ('attack', origin, target) or "
                f"('pull', origin, target), and None ends the turn; not {answer!r}."
            )
        view = self.view
        _, origin, target, *rest = parts(answer, _PARTS[verb], 3)
        origin, target = reach.own_tile(view, self.seat, origin), reach.known_tile(view, target)
        holder = view.subnautica.owner[target]
        if (holder == FREE or holder == self.seat) != (verb == MOVE):
            if verb == MOVE:
                raise IllegalMove(f"{view.name(holder)} holds {target}. Attack it instead.")
            raise IllegalMove(f"There is no enemy on {target} to {verb}.")
        checker = _move if verb == MOVE else _attack if verb == ATTACK else _pull
        return str(verb), origin, target, *checker(view, origin, target, *rest)

    def sample(self, chance: Stream) -> Order | None:
        view = self.view
        tiles = [tile for tile in view.subnautica.held(self.seat) if view.subnautica.ready(tile)]
        while tiles and chance.below(40):
            origin = tiles.pop(chance.below(len(tiles)))
            if orders := list(reach.orders_from(view, origin)):
                order = chance.pick(orders)
                if order[0] == PULL:
                    return (*order, chance.pick(reach.prey_on(view, order[2])))
                party = list(reach.full_party(view, origin, order[2]))
                chance.shuffle(party)
                del party[chance.roll(len(party)) :]
                advance = [chance.below(len(party) + 1)] if order[0] == ATTACK else []
                return (*order, party, *advance)
        return None


class Aim(Question):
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
        return "Aim automatically"

    def check(self, answer: Any) -> Aims:
        return _aims(self.view, answer, self.defenders, self.attackers, False)

    def sample(self, chance: Stream) -> Aims:
        return tuple(chance.below(len(self.attackers)) for _ in self.defenders)


def _plain_order(view: View, seat: int, answer: Any) -> Order | None:
    """A quick check of most of a bot's orders: exact creatures, sent next door to a free tile or
    an enemy's. Anything else, legal or not, is left to the full check."""
    if type(answer) is not tuple or len(answer) != 4:
        return None
    sea: Seabed = view.subnautica
    verb, origin, target, wanted = answer
    if not (type(verb) is type(origin) is type(target) is str and type(wanted) is tuple):
        return None
    if sea.owner.get(origin) != seat or not 0 < len(wanted) <= reach.spare(view, origin):
        return None
    pool, holder = list(sea.ready(origin)), sea.owner.get(target)
    try:
        party = tuple(sorted([pool.pop(pool.index(each)) for each in wanted]))
    except ValueError:
        return None
    if verb == MOVE and holder == FREE and target in view.rules.move_targets(view, origin):
        return MOVE, origin, target, party
    if verb == ATTACK and holder not in (FREE, seat) and target in view.board.neighbors[origin]:
        return ATTACK, origin, target, party, len(party), None
    return None


def _move(view: View, origin: str, target: str, wanted: Any) -> Order:
    if origin == target:
        raise IllegalMove(f"They are on {origin} already. Choose another tile.")
    party = _party(view, origin, target, wanted)
    if stack := view.subnautica.stacks[target]:
        room = bestiary(view.rule_set).room
        for species in dict(party):
            if [name for name, _ in party].count(species) > room(stack, species):
                raise reach.crowded(view, target, species)
    return (party,)


def _attack(view: View, origin: str, target: str, wanted: Any, advance: Any, aims: Any) -> Order:
    party = _party(view, origin, target, wanted)
    if advance is None:
        advance = len(party)
    elif isinstance(advance, Mapping):
        advance = _counts(bestiary(view.rule_set), advance)
    else:
        advance = amount(advance, 0, len(party), "The number that move in")
    return party, advance, _aims(view, aims, party, view.subnautica.stacks[target], True)


def _pull(view: View, origin: str, target: str, into: Any, wanted: Any) -> Order:
    sea: Seabed = view.subnautica
    book, neighbors = bestiary(view.rule_set), view.board.neighbors
    if not reach.puller(view, origin):
        raise IllegalMove(f"No creature on {origin} can pull and has yet to act this turn.")
    if view.board.distance(origin, target) != 2:
        raise IllegalMove(f"The prey must be two tiles from {origin}, and {target} is not.")
    between = [n for n in neighbors[origin] if n in neighbors[target] and sea.owner[n] == FREE]
    if not between:
        raise IllegalMove(f"There is no free tile between {origin} and {target} to pull into.")
    into = between[0] if into is None else reach.known_tile(view, into)
    if into not in between:
        raise IllegalMove(f"Pull into a free tile that touches both: {' or '.join(between)}.")
    if target in sea.pulled:
        raise IllegalMove(f"The creature on {target} has been pulled once this turn already.")
    possible = reach.prey_on(view, target)
    if wanted is None:
        prey = (possible or sea.stacks[target])[0]
    else:
        (prey,) = _chosen(book, sea.stacks[target], [wanted], f"on {target}")
    if prey not in possible:
        raise IllegalMove(f"No {spoken(prey[0])} can be pulled.")
    return into, prey


def _party(view: View, origin: str, target: str, wanted: Any) -> Stack:
    """The creatures that are to move or attack."""
    book, ready = bestiary(view.rule_set), view.subnautica.ready(origin)
    if not ready:
        raise reach.why_stuck(view, origin)
    if wanted is None:  # if none can go, go on with one, to find the reason
        party = reach.full_party(view, origin, target) or (max(ready, key=book.jump),)
    else:
        party = _chosen(book, ready, wanted, f"on {origin} that has yet to act")
    if len(party) > reach.spare(view, origin):
        raise reach.why_stuck(view, origin)
    if reach.needs_jump(view, origin, target):
        distance = view.board.distance(origin, target)
        for creature in party:
            if book.jump(creature) < distance:
                raise IllegalMove(
                    f"{target} is {counted(distance, 'tile')} from {origin}: out of reach for "
                    f"{book.describe([creature])}."
                )
    return party


def _chosen(book: Bestiary, stack: Stack, wanted: Any, where: str) -> Stack:
    """Creatures named in an answer. A bare species means its healthiest."""
    if not isinstance(wanted, (tuple, list)):
        counts = _counts(book, wanted) if isinstance(wanted, Mapping) else {}
        wanted = [name for name, count in counts.items() for _ in range(count)]
    if not wanted:
        raise IllegalMove("Name at least one creature, as in {'biter': 3}.")
    pool = list(stack)
    chosen: list[Creature] = []
    for each in wanted:
        pair = type(each) is tuple and len(each) == 2
        if not (pair and type(each[0]) is str and type(each[1]) is int):
            each = _creature(book, pool, each)
        try:
            pool.remove(each)
        except ValueError:
            name = spoken(book.known(each[0], IllegalMove))
            further = "further " if any(each[0] == other for other, _ in chosen) else ""
            wounds = f" with {counted(each[1], 'wound')}" if each[0] in dict(pool) else ""
            raise IllegalMove(f"There is no {further}{name}{wounds} {where}.") from None
        chosen.append(each)
    chosen.sort()
    return tuple(chosen)


def _creature(book: Bestiary, pool: list[Creature], given: Any) -> Creature:
    name, wounds = parts([given] if isinstance(given, str) else given, ("species", "wounds"), 1)
    species = book.known(name, IllegalMove)
    if wounds is None:
        return min((each for each in pool if each[0] == species), default=(species, 0))
    return species, amount(wounds, 0, 10**6, "A creature's wounds")


def _counts(book: Bestiary, wanted: Mapping[Any, Any]) -> dict[str, int]:
    return {
        book.known(name, IllegalMove): amount(count, 0, 10_000, f"The count of {name!r}")
        for name, count in wanted.items()
    }


def _aims(view: View, aims: Any, side: Stack, enemies: Stack, attacking: bool) -> Aims:
    if aims is None:
        return None
    strikes = len(strikes_of(view.rule_set, side, attacking))
    given = [aims] if type(aims) is int else aims
    if not isinstance(given, tuple | list) or len(given) != strikes:
        raise IllegalMove(f"Aim with a list of {counted(strikes, 'victim')}, not {aims!r}.")
    return tuple(amount(each, 0, len(enemies) - 1, "A victim's place") for each in given)
