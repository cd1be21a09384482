"""The built-in dice, compared in pairs, worked out by arithmetic.

Knights, catapults and walls combine in hundreds of ways, most of which a game meets only a few
times. A table for each would cost more than it saves.
"""

from functools import lru_cache
from math import prod

from explorer.core.chance import Stream
from explorer.core.rules import Rules
from explorer.odds.combat.dice import Losses, Scores, Throw
from explorer.odds.combat.fight import REMEMBERED_WAYS, Fight, Roll, faces_of
from explorer.odds.combat.rules import Support

# The pair's rank (0 is the best); and by more than how much the attacker's face must exceed the
# defender's to win, and below what margin it loses.
Pair = tuple[int, int, int]
# A throw, ready to roll: in how many ways it and the attacker's dice can fall, each side's faces by
# the draw that stands for them, and its pairs.
Lineup = tuple[int, int, list[Scores], list[Scores], list[Pair]]


class PairedFight(Fight):
    """Rolls just as a `Fight` does, under rules whose `dice` and `casualties` are the built-in."""

    def __init__(self, rules: Rules, support: Support) -> None:
        super().__init__(rules, support, (rules.params.attack_dice, rules.params.defense_dice))
        self._lineups: list[list[Lineup | None]] = [[None] * len(row) for row in self._cups]

    def roll(self, chance: Stream, attackers: int, defenders: int) -> Roll:
        row = self._lineups[attackers if attackers < self._rows else self._rows]
        column = defenders if defenders < self._columns else self._columns
        lineup = row[column]
        if lineup is None:
            cup = self.cup(attackers, defenders)
            if cup.ways > REMEMBERED_WAYS:
                return super().roll(chance, attackers, defenders)
            lineup = row[column] = _line_up(cup.throw, self._rules.params.ties)
        ways, my_ways, my_faces, their_faces, pairs = lineup
        draw = chance.below(ways)
        mine, theirs = my_faces[draw % my_ways], their_faces[draw // my_ways]
        lost = killed = 0
        for rank, to_win, to_lose in pairs:
            margin = mine[rank] - theirs[rank]
            if margin > to_win:
                killed += 1
            elif margin < to_lose:
                lost += 1
        return mine, theirs, lost, killed


def _line_up(throw: Throw, ties: str) -> Lineup:
    mine, theirs = _faces_by_draw(throw.attack.sides), _faces_by_draw(throw.defense.sides)
    return len(mine) * len(theirs), len(mine), mine, theirs, _pairs(throw, ties)


def _pairs(throw: Throw, ties: str) -> list[Pair]:
    edges = map(int.__sub__, throw.defense.bonuses, throw.attack.bonuses)
    return [
        (rank, edge - (ties == "attacker"), edge + (ties == "defender"))
        for rank, edge in enumerate(edges)
    ]


@lru_cache(maxsize=64)
def _faces_by_draw(dice: tuple[int, ...]) -> list[Scores]:
    return [faces_of(dice, draw) for draw in range(prod(dice))]


def losses_in_pairs(throw: Throw, ties: str) -> Losses:
    """Each side's losses, added up over all the ways in which the dice can fall."""
    mine, theirs = throw.attack.sides, throw.defense.sides
    lost = killed = 0
    for rank, to_win, to_lose in _pairs(throw, ties):
        killed += _ways_to_beat(mine, theirs, rank, -to_win)
        lost += _ways_to_beat(theirs, mine, rank, to_lose)
    return lost, killed


@lru_cache(maxsize=16_384)
def _ways_to_beat(mine: tuple[int, ...], theirs: tuple[int, ...], rank: int, edge: int) -> int:
    """In how many ways my die of this rank (0 is the best), plus `edge`, is higher than theirs."""
    ways = 0
    for face in range(1, max(theirs) + 1):
        showing = _ways_to_reach(theirs, face)[rank] - _ways_to_reach(theirs, face + 1)[rank]
        ways += showing * _ways_to_reach(mine, max(face + 1 - edge, 1))[rank]
    return ways


@lru_cache(maxsize=16_384)
def _ways_to_reach(dice: tuple[int, ...], face: int) -> list[int]:
    """For each rank, in how many ways the die of that rank shows `face` or more."""
    exactly = [1]  # by how many dice do
    for sides in dice:
        below = min(face - 1, sides)
        neighbours = zip([*exactly, 0], [0, *exactly], strict=True)
        exactly = [same * below + one_fewer * (sides - below) for same, one_fewer in neighbours]
    return [sum(exactly[rank + 1 :]) for rank in range(len(dice))]
