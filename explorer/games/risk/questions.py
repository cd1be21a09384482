"""What a Risk player is asked, and which answers are legal."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.questions import Number, Question, amount, parts
from explorer.core.view import View
from explorer.core.words import counted

from .state import NEUTRAL, UNCLAIMED

AttackOrder = tuple[str, str, int, int, int]  # origin, target, armies, stop_at, rolls
Move = tuple[str, str, int]


def territory(view: View, name: object) -> str:
    if isinstance(name, str) and name in view.board.neighbors:
        return str(name)
    raise IllegalMove(
        f"There is no territory called {name!r}. {suggest(name, view.board.territories)}"
    )


def held_by(view: View, owner: int, name: object) -> str:
    if type(name) is str and view.risk.owner.get(name) == owner:
        return name
    found = territory(view, name)
    holder = view.risk.owner[found]
    if holder != owner:
        raise IllegalMove(f"{found} belongs to {view.name(holder)}, not to {view.name(owner)}.")
    return found


def spare_armies(view: View, origin: str) -> int:
    spare: int = view.risk.armies[origin] - 1
    if spare < 1:
        raise IllegalMove(f"{origin} has only one army, which must stay behind.")
    return spare


class Claim(Question):
    """Answer with a free territory."""

    kind = "claim"

    @property
    def text(self) -> str:
        return "Claim a free territory."

    @property
    def options(self) -> Sequence[str]:
        free: list[str] = self.view.risk.held(UNCLAIMED)
        return free

    def check(self, answer: Any) -> str:
        name = territory(self.view, answer)
        if (holder := self.view.risk.owner[name]) != UNCLAIMED:
            raise IllegalMove(f"{self.view.name(holder)} has already claimed {name}.")
        return name


class Place(Question):
    """Answer with a territory to place all the armies there, or with (territory, armies)."""

    kind = "place"

    def __init__(self, owner: int, armies: int) -> None:
        self.owner, self.armies = owner, armies
        if owner == NEUTRAL:
            self.kind = "place_neutral"

    @property
    def text(self) -> str:
        if self.owner == NEUTRAL:
            return "Place an army on one of the neutral's territories."
        return f"Place {counted(self.armies, 'army')} on your territories."

    @property
    def options(self) -> Sequence[str]:
        held: list[str] = self.view.risk.held(self.owner)
        return held

    def check(self, answer: Any) -> tuple[str, int]:
        if type(answer) is tuple and len(answer) == 2:  # a quick yes for a bot's usual answer
            name, armies = answer
            own = type(name) is str and self.view.risk.owner.get(name) == self.owner
            if own and type(armies) is int and 0 < armies <= self.armies:
                return answer
        given = (answer, None) if isinstance(answer, str) else answer
        name, armies = parts(given, ("territory", "armies"), 1)
        name = held_by(self.view, self.owner, name)
        if armies is None:
            return name, self.armies
        return name, amount(armies, 1, self.armies, "The armies to place")

    def sample(self, chance: Stream) -> tuple[str, int]:
        return chance.pick(self.options), chance.roll(self.armies)


class Attack(Question):
    """Answer None to stop, or (origin, target, armies, stop_at, rolls).

    The last three can be left out. `armies` fight (all that can); the attack breaks off when
    `stop_at` or fewer of them are left (0), or after so many `rolls` (0 is no limit).
    """

    kind = "attack"

    def __init__(self, spared: Mapping[int, str]) -> None:
        self.spared = spared  # seats that may not be attacked, with the reason

    @property
    def text(self) -> str:
        return "Attack a neighbour, or stop attacking."

    @property
    def options(self) -> Sequence[tuple[str, str] | None]:
        risk, neighbors = self.view.risk, self.view.board.neighbors
        attacks = [
            (origin, target)
            for origin in risk.held(self.seat)
            if risk.armies[origin] > 1
            for target in neighbors[origin]
            if risk.owner[target] != self.seat and risk.owner[target] not in self.spared
        ]
        return [*attacks, None]

    @property
    def default(self) -> None:
        return None

    def label(self, option: Any) -> str:
        return f"{option[0]} → {option[1]}" if option else "Stop attacking"

    def check(self, answer: Any) -> AttackOrder | None:
        if answer is None or self._is_whole_and_legal(answer):
            return answer  # type: ignore[no-any-return]
        view = self.view
        names = ("origin", "target", "armies", "stop_at", "rolls")
        origin, target, armies, stop_at, rolls = parts(answer, names, 2)
        origin, target = held_by(view, self.seat, origin), territory(view, target)
        defender = view.risk.owner[target]
        if defender == self.seat:
            raise IllegalMove(f"{target} is your own. Attack another player's territory.")
        if target not in view.board.neighbors[origin]:
            raise IllegalMove(f"{target} does not border {origin}.")
        if defender in self.spared:
            raise IllegalMove(self.spared[defender])
        spare = spare_armies(view, origin)
        if armies is not None:
            spare = amount(armies, 1, spare, "With one left behind, the attacking armies")
        stop_at = 0 if stop_at is None else amount(stop_at, 0, spare - 1, "stop_at")
        rolls = 0 if rolls is None else amount(rolls, 0, 10**6, "rolls")
        if (stop_at or rolls) and not view.params.retreat:
            raise IllegalMove("There is no retreat in this game: a battle runs to its end.")
        return origin, target, spare, stop_at, rolls

    def _is_whole_and_legal(self, answer: Any) -> bool:
        """A quick yes for a bot's usual answer. Anything else gets the check that can say why."""
        if type(answer) is not tuple or len(answer) != 5:
            return False
        origin, target, armies, stop_at, rolls = answer
        view = self.view
        owner = view.risk.owner
        return (
            type(origin) is str
            and type(target) is str
            and type(armies) is type(stop_at) is type(rolls) is int
            and owner.get(origin) == self.seat
            and target in view.board.neighbors[origin]
            and owner[target] != self.seat
            and owner[target] not in self.spared
            and rolls == 0 <= stop_at < armies < view.risk.armies[origin]
            and (not stop_at or view.params.retreat)
        )

    def sample(self, chance: Stream) -> Any:
        choice = chance.pick(self.options)
        if choice is None:
            return None
        armies = chance.roll(self.view.risk.armies[choice[0]] - 1)
        limits = (chance.below(armies), chance.below(4)) if self.view.params.retreat else ()
        return (*choice, armies, *limits)


class Occupy(Number):
    """Answer with how many armies are to stand on the conquered territory."""

    kind = "occupy"

    def __init__(self, origin: str, target: str, low: int, high: int) -> None:
        self.origin, self.target, self.low, self.high = origin, target, low, high

    @property
    def text(self) -> str:
        return f"How many armies move from {self.origin} into {self.target}?"

    @property
    def default(self) -> int:
        return self.high


class Fortify(Question):
    """Answer None to pass, or (origin, target, armies). Without `armies`, all but one move."""

    kind = "fortify"

    @property
    def text(self) -> str:
        return "Move armies between your territories once, or end your turn."

    @property
    def options(self) -> Sequence[tuple[str, str] | None]:
        view = self.view
        moves = [
            (origin, target)
            for origin in view.risk.held(self.seat)
            if view.risk.armies[origin] > 1
            for target in view.rules.fortify_targets(view, origin)
        ]
        return [*moves, None]

    @property
    def default(self) -> None:
        return None

    def label(self, option: Any) -> str:
        return f"{option[0]} → {option[1]}" if option else "End turn"

    def check(self, answer: Any) -> Move | None:
        if answer is None:
            return None
        view = self.view
        origin, target, armies = parts(answer, ("origin", "target", "armies"), 2)
        origin, target = held_by(view, self.seat, origin), held_by(view, self.seat, target)
        if target not in view.rules.fortify_targets(view, origin):
            reach = "border" if view.params.fortify == "adjacent" else "link by your own land to"
            raise IllegalMove(f"{target} does not {reach} {origin}.")
        spare = spare_armies(view, origin)
        if armies is None:
            return origin, target, spare
        return origin, target, amount(armies, 1, spare, "With one left behind, the armies moved")

    def sample(self, chance: Stream) -> Move | None:
        choice = chance.pick(self.options)
        return choice and (*choice, chance.roll(self.view.risk.armies[choice[0]] - 1))
