"""How the bots size things up: a battle's price, and the balance of power.

Knights and catapults combine in too many ways to solve a battle table for each. So the bots take
one roll's exact losses from the rule set's own dice, and extend them to a battle by a formula.
"""

from math import sqrt

from explorer.combat.fight import FRONT, Cup
from explorer.engine.ruleset import RuleSet
from explorer.engine.view import View
from explorer.games.westeros.arms import Aid, combat
from explorer.games.westeros.state import Realm

Matchup = tuple[int, int, int, bool, bool, bool, bool]  # an `Aid`, with one number for the knights

_HOPELESS = 1e9  # the toll of a defender whom no roll can kill


class Tolls(dict[Matchup, tuple[float, float]]):
    """Attackers lost for each defender killed: among many defenders, and for the last one.

    A key starts with the attacker's lead in knights.
    """

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules

    def __missing__(self, key: Matchup) -> tuple[float, float]:
        aid: Aid = max(key[0], 0), max(-key[0], 0), *key[1:]
        fight = combat(self._rules, aid)
        found = self[key] = _toll(fight.cup(FRONT, FRONT)), _toll(fight.cup(FRONT, 1))
        return found


def _toll(cup: Cup) -> float:
    counts = cup.estimate.items()
    killed = sum(ways * losses[1] for losses, ways in counts)
    return sum(ways * losses[0] for losses, ways in counts) / killed if killed else _HOPELESS


def tolls(view: View) -> Tolls:
    found: Tolls | None = view.rule_set.memo.get("tolls")
    if found is None:
        found = view.rule_set.memo["tolls"] = Tolls(view.rule_set)
    return found


def chance_at(toll: tuple[float, float], attackers: int, defenders: int) -> float:
    """A rough chance of conquest, from how far the attackers exceed their expected losses."""
    many, last = toll
    price = last + many * (defenders - 1)
    if attackers < 1 or price >= _HOPELESS:
        return 0.0
    spread = 0.2 + 0.55 * sqrt(price + last * last + many * many * (defenders - 1))
    margin = (attackers - price - (0.9 if price > 0.45 else 2 * price)) / spread
    return 0.5 + 0.5 * margin / sqrt(2.5 + margin * margin)


def chance(view: View, aid: Aid, attackers: int, defenders: int) -> float:
    return chance_at(tolls(view)[aid[0] - aid[1], *aid[2:]], attackers, defenders)


def powers(view: View) -> list[float]:
    """Each house's might: its land and what that yields, and the pieces that it has now."""
    realm: Realm = view.westeros
    worth, troops, knights = worths(view), realm.troops, realm.knights
    power = [0.0] * (len(view.seats) + 2)  # the last two take the undead and the neutrals
    for territory, owner in realm.owner.items():
        power[owner] += worth[territory] + 0.1 * troops[territory] + 0.3 * knights[territory]
    return power[:-2]


def worths(view: View) -> dict[str, float]:
    """What each territory is worth to hold: its part in a win, and its troops and gold."""
    found: dict[str, float] | None = view.rule_set.memo.get("worths")
    if found is None:
        params, board = view.params, view.board
        features = (
            (board.towns, params.town_troops + params.town_gold),
            (board.ports, params.port_troops + params.port_gold),
            (board.citadels, params.citadel_troops + params.citadel_gold),
        )
        found = view.rule_set.memo["worths"] = {
            name: 2 + 0.5 * sum(value for places, value in features if name in places)
            for name in board.territories
        }
    return found
