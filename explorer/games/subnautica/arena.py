"""Stack against stack in a game without dice, through the rule set's own `exchange` rule."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError
from explorer.core.params import whole
from explorer.core.rules import Rules
from explorer.core.words import counted
from explorer.draw.spec import as_figure
from explorer.odds.exactness import Assumption, check_exact

from .arena_charts import duel_spec
from .bestiary import Bestiary, Stack, bestiary
from .fighting import Result, outcome, powers_used
from .turn import rested

if TYPE_CHECKING:
    import pandas as pd

Side = str | Mapping[str, int] | Sequence[str | tuple[str, int]]

MOST_CREATURES = 200
_MOST_EXCHANGES = 200
ASSUMED = (  # a duel lasts for turns on end, so any rule at all may come between two exchanges
    Assumption(
        "change the creatures between one exchange and the next",
        fields=("stacks",),
        modelled=("attack", "heal"),
        route=("subnautica_turn",),
        may_end=True,
    ),
)


@dataclass(frozen=True, repr=False)
class Duel:
    """One stack attacks another, turn after turn, until one is gone or nothing changes."""

    _rules: Rules
    _positions: tuple[Result, ...]  # at the start, then after each exchange

    @property
    def winner(self) -> str | None:
        """'attacker' or 'defender'; None if both die, or if neither can finish the other."""
        attackers, defenders = self._positions[-1]
        if bool(attackers) == bool(defenders):
            return None
        return "attacker" if attackers else "defender"

    @property
    def margin(self) -> float:
        """The share of its hit points that the attacker keeps, less the defender's: -1 to 1."""
        first, last = self._hit_points(0), self._hit_points(-1)
        return last[0] / first[0] - last[1] / first[1]

    @property
    def exchanges(self) -> pd.DataFrame:
        """A row for the start, and one for what is left after each exchange."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    def figure(self) -> Any:
        return as_figure(duel_spec(self._rows()))

    def _hit_points(self, exchange: int) -> list[int]:
        return [sum(map(bestiary(self._rules).left, side)) for side in self._positions[exchange]]

    def _rows(self) -> list[dict[str, Any]]:
        describe, rows = bestiary(self._rules).describe, []
        for number, (attackers, defenders) in enumerate(self._positions):
            attack, defense = self._hit_points(number)
            powers = powers_used(self._rules, *self._positions[number - 1]) if number else []
            rows.append(
                {"exchange": number, "attackers": describe(attackers)}
                | {"defenders": describe(defenders), "attacker_hit_points": attack}
                | {"defender_hit_points": defense, "powers": ", ".join(powers)}
            )
        return rows

    def _verdict(self) -> str:
        attackers, defenders = self._positions[-1]
        after = counted(len(self._positions) - 1, "exchange")
        if self.winner:
            left = bestiary(self._rules).describe(attackers or defenders)
            return f"The {self.winner} wins in {after}, left with {left}."
        return "Neither side can finish the other." if attackers else f"Both die in {after}."

    def __repr__(self) -> str:
        sides = map(bestiary(self._rules).describe, self._positions[0])
        return f"{' v '.join(sides)}. {self._verdict()}"


def duel(rules: Rules, attackers: Side, defenders: Side) -> Duel:
    check_exact(rules, "duel")
    book = bestiary(rules)
    positions = [(_stack(book, attackers, "attackers"), _stack(book, defenders, "defenders"))]
    while all(positions[-1]) and len(positions) <= _MOST_EXCHANGES:
        mine, theirs = outcome(rules, *positions[-1])
        if mine and theirs:
            mine, theirs = rested(rules.params, mine), rested(rules.params, theirs)
        positions.append((mine, theirs))
        if positions[-1] in positions[:-1]:
            break
    return Duel(rules, tuple(positions))


def matchups(rules: Rules, size: int = 1) -> pd.DataFrame:
    import pandas as pd

    margins = [[each.margin for each in row] for row in all_duels(rules, size)]
    species = bestiary(rules).species
    return pd.DataFrame(
        margins, pd.Index(species, name="attacker"), pd.Index(species, name="defender")
    )


def all_duels(rules: Rules, size: int) -> list[list[Duel]]:
    book, size = bestiary(rules), whole("size", size, 1, 30)
    sides = [{species: min(size, book.limit[species])} for species in book.species]
    return [[duel(rules, attackers, defenders) for defenders in sides] for attackers in sides]


def _stack(book: Bestiary, side: Any, what: str) -> Stack:
    if isinstance(side, Mapping):
        counts = [(n, whole(f"The count of {n!r}", side[n], 0, MOST_CREATURES)) for n in side]
        side = [name for name, count in counts for _ in range(count)]
    members = [side] if isinstance(side, str) else side
    if not isinstance(members, list | tuple):
        raise RulesError(f"{what} must be like 'reaper' or {{'biter': 8}}, not {side!r}.")
    if not 1 <= len(members) <= MOST_CREATURES:
        raise RulesError(f"{what} must be 1 to {MOST_CREATURES} creatures, not {len(members)}.")
    creatures = []
    for each in members:
        name, wounds = each if isinstance(each, tuple | list) and len(each) == 2 else (each, 0)
        species = book.known(name, RulesError)
        creatures.append((species, whole(f"A {species}'s wounds", wounds, 0, book.hp[species] - 1)))
    return tuple(sorted(creatures))
