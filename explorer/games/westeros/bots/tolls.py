"""The bots' quick odds of a battle.

Knights and catapults combine in too many ways to solve a battle table for each. So the bots take
one roll's mean losses from the rule set's own dice, and extend them to a battle by a formula.
"""

from math import sqrt

from explorer.core.rules import Rules
from explorer.odds.combat.fight import LARGE, Fight

from ..fights import Aid, combat, has_plain_dice

Matchup = tuple[int, int, int, bool, bool, bool, bool]  # an `Aid`, with the lead in knights first
Toll = tuple[float, float]  # attackers lost for a defender killed: among many, and for the last

_HOPELESS = 1e9  # the toll of a defender whom no roll can kill


class Tolls(dict[Matchup, Toll]):
    """The toll of each matchup under one rule set, worked out when first needed."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.steady = has_plain_dice(rules)  # or else the dice may depend on the very armies

    def __missing__(self, key: Matchup) -> Toll:
        fight = combat(self._rules, (max(key[0], 0), max(-key[0], 0), *key[1:]))
        found = self[key] = _toll(fight, LARGE, LARGE), _toll(fight, LARGE, 1)
        return found

    def chance(self, aid: Aid, attackers: int, defenders: int) -> float:
        steady = self.steady or max(combat(self._rules, aid).plateau) <= LARGE
        if steady or attackers < 1 or defenders < 1:
            return chance_at(self[aid[0] - aid[1], *aid[2:]], attackers, defenders)
        fight = combat(self._rules, aid)
        toll = _toll(fight, attackers, defenders), _toll(fight, attackers, 1)
        return chance_at(toll, attackers, defenders)


def _toll(fight: Fight, attackers: int, defenders: int) -> float:
    lost, killed = fight.roller(attackers, defenders).total_losses
    return lost / killed if killed else _HOPELESS


def chance_at(toll: Toll, attackers: int, defenders: int) -> float:
    """A rough chance of conquest, from how far the attackers exceed their expected losses."""
    many, last = toll
    price = last + many * (defenders - 1)
    if attackers < 1 or price >= _HOPELESS:
        return 0.0
    spread = 0.2 + 0.55 * sqrt(price + last * last + many * many * (defenders - 1))
    margin = (attackers - price - (0.9 if price > 0.45 else 2 * price)) / spread
    return 0.5 + 0.5 * margin / sqrt(2.5 + margin * margin)
