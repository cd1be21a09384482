"""The bots' quick odds of a battle.

Knights and catapults combine in too many ways to solve a battle table for each. So the bots take
one roll's mean losses from the rule set's own dice, and extend them to a battle by a formula.
"""

from math import sqrt

from explorer.core.rules import Rules
from explorer.odds.combat.fight import FRONT
from explorer.odds.combat.rules import casualties

from .fights import Aid, combat, least_aid, support_of
from .pairs import losses_in_pairs

Matchup = tuple[int, int, int, bool, bool, bool, bool]  # an `Aid`, with the lead in knights first
Toll = tuple[float, float]  # attackers lost for a defender killed: among many, and for the last

_HOPELESS = 1e9  # the toll of a defender whom no roll can kill


class Tolls(dict[Matchup, Toll]):
    """The toll of each matchup under one rule set, worked out when first needed."""

    def __init__(self, rules: Rules) -> None:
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
