"""A bot's whole turn, planned in one pass: where its recruits go, and every order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from explorer.core.chance import Stream
from explorer.core.params import Params
from explorer.core.view import View

from .. import reach
from ..bestiary import Creature, Stack, bestiary
from ..fighting import outcome
from ..reach import ATTACK, MOVE, PULL
from ..state import FREE, Seabed
from .appraisal import appraisal

_GOLDEN = 0.618034  # steps of this size scatter evenly, so one draw gives a whole turn its whims
_LONG_WAR = 15  # rounds. In a shorter one, the front outruns any creature that marches after it


class Planner:
    """Shares out a seat's creatures and recruits among the tiles that it could take.

    `ready` has the creatures that await an order, weakest first, and `spare` how many of them may
    leave. `crowd` is all that a tile will hold, for its stack limits. `wanted` has the value of
    each tile on the far side of the front, and `posts` the own tiles that touch it.
    """

    def __init__(self, view: View, seat: int, offer: Mapping[str, int], most: int) -> None:
        self.view, self.seat = view, seat
        self.sea: Seabed = view.subnautica
        self.book, self.values = bestiary(view.rule_set), appraisal(view.rule_set)
        self.offer = {name: offer[name] for name in self.values.cheapest if offer.get(name)}
        self.most = most
        self.recruits: dict[tuple[str, str], int] = {}  # by tile and species
        self.orders: list[tuple[Any, ...]] = []
        self.wanted: dict[str, float] = {}
        self.posts: dict[str, list[str]] = defaultdict(list)
        self.ready: dict[str, list[Creature]] = {}
        self.spare: dict[str, int] = {}
        self.crowd = dict(self.sea.stacks)
        self.front: dict[str, list[str]] = {}  # the reverse of `posts`
        self.rear: list[str] = []  # tiles off the front with creatures to spare
        self.gifted: list[str] = []  # tiles of the front with creatures that can pull or jump
        self._taken_from: dict[str, str] = {}  # by origin, the last tile that it will take
        self._disturbed: list[str] = []  # behind the front, already pulled from or jumped to
        self._survey()

    def _survey(self) -> None:
        sea, neighbors, lineup = self.sea, self.view.board.neighbors, self.values.lineup
        posts, stay = self.posts, self.view.params.creatures_left_behind
        held = sea.held(self.seat)
        mine = set(held)
        for tile in held:
            spare, around = len(sea.stacks[tile]) - stay, neighbors[tile]
            if not mine.issuperset(around):
                beyond = self.front[tile] = []
                for target in around:
                    if target not in mine:
                        beyond.append(target)
                        posts[target].append(tile)
            elif spare > 0:
                self.rear.append(tile)
            else:
                continue
            ready, _, gifted = lineup(sea.ready(tile) if sea.spent else sea.stacks[tile])
            self.ready[tile] = [*ready]
            self.spare[tile] = spare if spare < len(ready) else len(ready)
            if gifted and tile in self.front:
                self.gifted.append(tile)

    def plan(self, settings: Params, caution: float, chance: Stream) -> None:
        bargains = self._appraise(settings, chance)
        if self.view.core.round > _LONG_WAR:
            self.march()
        for origin in self.gifted:
            self._pull(origin, caution)
        self._enlist_jumpers()
        if self.gifted:
            self._jump(caution)
        self._take(filter(self.wanted.__contains__, bargains), caution)
        self._reinforce()
        for origin in self.front:
            if self.spare[origin] > 0 and self.ready[origin]:
                self._wear_down(origin, caution)

    def _appraise(self, settings: Params, chance: Stream) -> list[str]:
        """Value each tile beyond the front. Returns them, the most value for least fight first."""
        stacks, lineup, lure = self.sea.stacks, self.values.lineup, self.values.lure(settings.greed)
        wanted, aggression, whim, bargains = self.wanted, settings.aggression, chance.fraction(), {}
        for target in self.posts:
            whim = (whim + _GOLDEN) % 1.0
            if defenders := stacks[target]:
                wanted[target] = value = lure[target] * aggression * (1.0 + whim / 3.0)
                bargains[target] = value / (1 + lineup(defenders).hit_points / 4)
            else:
                wanted[target] = bargains[target] = lure[target] * (1.0 + whim / 3.0)
        return sorted(bargains, key=bargains.__getitem__, reverse=True)

    def march(self) -> None:
        """Send spare creatures in the rear towards the front."""
        if not self.rear:
            return
        view, owner, neighbors = self.view, self.sea.owner, self.view.board.neighbors
        depth, queue = dict.fromkeys(self.front, 0), list(self.front)
        for tile in queue:
            for n in neighbors[tile]:
                if n not in depth and owner[n] == self.seat:
                    depth[n] = depth[tile] + 1
                    queue.append(n)
        prospect = self.values.prospect
        for origin in sorted(self.rear, key=lambda tile: -depth.get(tile, 0)):
            here = depth.get(origin, 0)
            steps = [n for n in view.rules.move_targets(view, origin) if depth.get(n, here) < here]
            for step in sorted(steps, key=lambda n: (depth[n], -prospect[n])):
                if party := self.book.fitting(self._available(origin), self.crowd[step]):
                    self._send(MOVE, origin, step, party)
                    self.crowd[step] += tuple(party)
                    if step in self.spare:  # an arrival frees the one on guard
                        self.spare[step] = min(self.spare[step] + len(party), len(self.ready[step]))

    def settle(self) -> None:
        """Send one creature onto each free tile that one can be spared for, richest first."""
        free = [tile for tile in self.posts if not self.sea.stacks[tile]]
        self._take(self._richest(free), 0)

    def _richest(self, tiles: Iterable[str]) -> list[str]:
        return sorted(tiles, key=self.values.prospect.__getitem__, reverse=True)

    def _available(self, origin: str) -> list[Creature]:
        """Those that may leave, strongest first."""
        spare = self.spare[origin]
        return self.ready[origin][: -spare - 1 : -1] if spare > 0 else []

    def _send(self, verb: str, origin: str, target: str, party: list[Creature]) -> None:
        ready, spare = self.ready[origin], self.spare[origin] - len(party)
        for creature in party:
            ready.remove(creature)
        self.spare[origin] = spare if spare < len(ready) else len(ready)
        self.wanted.pop(target, None)
        self.orders.append((verb, origin, target, tuple(party)))

    def _room(self, tile: str, species: str) -> int:
        """How many more of a species it could recruit on a tile."""
        room, offered = self.book.room(self.crowd[tile], species), self.offer.get(species, 0)
        most = offered if offered < self.most else self.most
        return room if room < most else most

    def _enlist(self, tile: str, species: str, count: int = 1) -> None:
        recruits, place = ((species, 0),) * count, (tile, species)
        self.recruits[place] = self.recruits.get(place, 0) + count
        self.most -= count
        if left := self.offer[species] - count:
            self.offer[species] = left
        else:
            del self.offer[species]
        self.ready[tile][:0] = recruits
        self.crowd[tile] += recruits
        self.spare[tile] += count

    def _take(self, targets: Iterable[str], caution: float) -> None:
        """Send a party to each in turn, from the post that can spare most."""
        spare, stacks, wanted = self.spare, self.sea.stacks, self.wanted
        for target in targets:
            posts = self.posts[target]
            origin = posts[0]
            for post in posts:
                if spare[post] > spare[origin]:
                    origin = post
            while spare[origin] < 0 and self._enlist_cheapest(origin):
                pass  # there were too few on guard for any to leave
            if spare[origin] < 0 or not (spare[origin] or self.most):
                continue
            if defenders := stacks[target]:
                party = self._raise_force(origin, defenders, wanted[target], caution)
            elif spare[origin] or self._enlist_cheapest(origin):
                party = self.ready[origin][:1]
            else:
                continue
            if party:
                self._taken_from[origin] = target
                self._send(ATTACK if defenders else MOVE, origin, target, party)

    def _enlist_cheapest(self, tile: str) -> bool:
        for species in self.offer if self.most else ():
            if self.book.room(self.crowd[tile], species):
                self._enlist(tile, species)
                return True
        return False

    def _raise_force(
        self, origin: str, defenders: Stack, prize: float, caution: float
    ) -> list[Creature]:
        """The first few of a tile's creatures and the recruits that would take a stack's tile at a
        fair price. It enlists those that it needs."""
        needed, spoils, adds = self.values.garrison(defenders)
        pool, counters = self._available(origin), iter(self.values.counters[defenders[0][0]])
        present, size, damage = len(pool), 0, 1e-9
        while size < len(pool) or self._call_up(pool, origin, counters, size - present):
            damage += adds[pool[size][0]]
            size += 1
            if damage < needed:  # hopeless, so spare the exchange
                continue
            force = pool[:size]
            cost = self.values.cost_of_taking(tuple(force), defenders)
            if cost is not None and cost * caution <= prize + spoils:
                for recruit, _ in force[present:]:
                    self._enlist(origin, recruit)
                return force
        return []

    def _call_up(self, pool: list[Creature], tile: str, among: Iterator[str], called: int) -> bool:
        """Add to the pool the next species of recruit that the tile has room for, if any."""
        for species in among if called < self.most else ():
            if species in self.offer and (room := self.book.room(self.crowd[tile], species)):
                pool += [(species, 0)] * min(room, self.offer[species], self.most - called)
                return True
        return False

    def _pull(self, origin: str, caution: float) -> None:
        """Drag prey from its friends, if it can then be killed."""
        puller = reach.puller(self.view, origin)
        for target, into in reach.pulls(self.view, origin):
            if puller and into in self.wanted and target not in self._disturbed:
                prey = reach.prey_on(self.view, target)[0]
                self.ready[origin].remove(puller)
                if party := self._raise_force(origin, (prey,), self.wanted[into], caution):
                    self._disturbed.append(target)
                    self.wanted.pop(target, None)
                    self.orders.append((PULL, origin, target, into, prey))
                    self._send(ATTACK, origin, into, party)
                else:
                    self.ready[origin].append(puller)
                return

    def _enlist_jumpers(self) -> None:
        """Put one of each species that jumps on each of the richest tiles of the front."""
        for species in self.values.jumpers:
            for tile in self._richest(self.front) if species in self.offer else ():
                if species in self.offer and self._room(tile, species):
                    self._enlist(tile, species)
                    self.gifted.append(tile)

    def _jump(self, caution: float) -> None:
        """Send each spare jumper behind the front, to the richest tile that it can take alone."""
        sea, prospect = self.sea, self.values.prospect
        for origin in self.front:
            if self.spare[origin] < 1 or origin not in self.gifted:
                continue
            for jumper in [each for each in self.ready[origin] if self.book.jump(each) > 1]:
                near = self.view.board.within(origin, self.book.jump(jumper))
                far = [n for n in near if sea.owner[n] != self.seat and n not in self.posts]
                for target in self._richest(far):
                    stack = sea.stacks[target]
                    if target in self._disturbed or self.spare[origin] < 1:
                        continue
                    if not stack or self._gain((jumper,), stack, prospect[target], caution) > 0:
                        self._send(ATTACK if stack else MOVE, origin, target, [jumper])
                        self._disturbed.append(target)
                        break

    def _gain(self, party: Stack, defenders: Stack, prize: float, caution: float) -> float:
        worth = self.values.worth
        survivors, holdouts = outcome(self.view.rule_set, party, defenders)
        gain = worth.of(defenders) - worth.of(holdouts) + (0 if holdouts else prize)
        return gain - caution * (worth.of(party) - worth.of(survivors))

    def _reinforce(self) -> None:
        """Put the remaining recruits where rich tiles will face an enemy."""
        for tile in sorted(self.front, key=self._stake, reverse=True) if self.most else ():
            for species in list(self.offer):
                if count := self._room(tile, species):
                    self._enlist(tile, species, count)
            if not self.most:
                return

    def _stake(self, tile: str) -> float:
        """What creatures put here would be near: the tiles beyond it, or the one that it takes."""
        stake, owner = 0.0, self.sea.owner
        for target in self.front[tile]:
            if target in self.wanted and self.wanted[target] > stake:
                stake = self.wanted[target]
        if stake or tile not in self._taken_from:
            return stake
        post = self._taken_from[tile]
        for n in self.view.board.neighbors[post]:
            if owner[n] not in (self.seat, FREE) and (n in self.wanted or n not in self.posts):
                return self.values.prospect[post]
        return 0.0

    def _wear_down(self, origin: str, caution: float) -> None:
        """Attack a neighbour that cannot be taken, if the trade is good."""
        stacks, best, choice = self.sea.stacks, 0.0, ""
        for target in self.front[origin]:
            if target in self.wanted and stacks[target]:
                party = tuple(sorted(self._available(origin)))
                if (gain := self._gain(party, stacks[target], self.wanted[target], caution)) > best:
                    best, choice = gain, target
        if choice:
            self._send(ATTACK, origin, choice, self._available(origin))
