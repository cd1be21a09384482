"""The bots' quick odds of a battle.

Knights and catapults combine in too many ways to solve a battle table for each. So the bots take
one roll's mean losses from the rule set's own dice, and extend them to a battle by a formula.
"""

from functools import lru_cache
from math import sqrt

from explorer.combat.dice import Throw
from explorer.combat.fight import FRONT
from explorer.combat.rules import casualties
from explorer.engine.ruleset import RuleSet
from explorer.games.westeros.fights import Aid, combat, least_aid, support_of

Matchup = tuple[int, int, int, bool, bool, bool, bool]  # an `Aid`, with the lead in knights first
Toll = tuple[float, float]  # attackers lost for a defender killed: among many, and for the last

_HOPELESS = 1e9  # the toll of a defender whom no roll can kill


class Tolls(dict[Matchup, Toll]):
    """The toll of each matchup under one rule set, worked out when first needed."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules

    def __missing__(self, key: Matchup) -> Toll:
        aid = least_aid(self._rules, (max(key[0], 0), max(-key[0], 0), *key[1:]))
        least = aid[0] - aid[1], *aid[2:]
        if least not in self:
            self[least] = self._toll(aid, FRONT), self._toll(aid, 1)
        found = self[key] = self[least]
        return found

    def _toll(self, aid: Aid, defenders: int) -> float:
        params, functions = self._rules.params, self._rules.design.functions
        if functions.casualties is casualties and params.combat == "pairs":
            throw = functions.dice(params, FRONT, defenders, support_of(aid))
            lost, killed = losses_in_pairs(throw, params.ties)
        else:
            counts = combat(self._rules, aid).cup(FRONT, defenders).estimate.items()
            lost, killed = (sum(ways * losses[side] for losses, ways in counts) for side in (0, 1))
        return lost / killed if killed else _HOPELESS

    def chance(self, aid: Aid, attackers: int, defenders: int) -> float:
        return chance_at(self[aid[0] - aid[1], *aid[2:]], attackers, defenders)


def chance_at(toll: Toll, attackers: int, defenders: int) -> float:
    """A rough chance of conquest, from how far the attackers exceed their expected losses."""
    many, last = toll
    price = last + many * (defenders - 1)
    if attackers < 1 or price >= _HOPELESS:
        return 0.0
    spread = 0.2 + 0.55 * sqrt(price + last * last + many * many * (defenders - 1))
    margin = (attackers - price - (0.9 if price > 0.45 else 2 * price)) / spread
    return 0.5 + 0.5 * margin / sqrt(2.5 + margin * margin)


def losses_in_pairs(throw: Throw, ties: str) -> tuple[int, int]:
    """Each side's losses, added up over all the ways in which the dice can fall.

    A total can be counted one pair at a time, which is far quicker than trying every roll.
    """
    attack, defense = throw
    lost = killed = 0
    for rank in range(min(attack.keep, defense.keep)):
        edge = attack.bonuses[rank] - defense.bonuses[rank]
        killed += _ways_to_beat(attack.sides, defense.sides, rank, edge + (ties == "attacker"))
        lost += _ways_to_beat(defense.sides, attack.sides, rank, (ties == "defender") - edge)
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
