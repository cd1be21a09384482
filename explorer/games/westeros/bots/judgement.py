"""What the bots make of a rule set: the worth of land, and the price of battles and goods."""

from itertools import compress

from explorer.core.rules import Rules, remembered

from ..offers import winning_faces
from ..spending import GOODS
from ..state import NEUTRAL, Realm
from .tolls import Tolls


class Judgement:
    """All that follows from the rules alone. Get it from `judgement_of`."""

    def __init__(self, rules: Rules) -> None:
        params, functions = rules.params, rules.design.functions
        self.tolls, self.worth = Tolls(rules), _worths(rules)
        self.price: dict[str, int] = {item: max(functions.price(params, item), 1) for item in GOODS}
        self.least_bribe = min(winning_faces(rules))
        self.shipload: int = functions.capacity(params, 1)[0]
        self._worth_in_troops = {name: round(10 * worth) for name, worth in self.worth.items()}

    def powers(self, realm: Realm) -> list[int]:
        """Each house's might, in troops: its land, what that yields, and its pieces."""
        worth, troops, knights = self._worth_in_troops, realm.troops, realm.knights
        power = [0] * (len(realm.gold) + 2)  # the last two take the undead and the neutrals
        for territory, owner in realm.owner.items():
            power[owner] += worth[territory] + troops[territory]
        for place in compress(knights, knights.values()):
            power[realm.owner.get(place, NEUTRAL)] += 3 * knights[place]
        return power[:-2]


@remembered
def judgement_of(rules: Rules) -> Judgement:
    return Judgement(rules)


def _worths(rules: Rules) -> dict[str, float]:
    """What each territory is worth to hold: its part in a win, and its troops and gold."""
    params, board = rules.params, rules.design.board
    features = (
        (board.towns, params.town_troops + params.town_gold),
        (board.ports, params.port_troops + params.port_gold),
        (board.citadels, params.citadel_troops + params.citadel_gold),
    )
    return {
        name: 2 + 0.5 * sum(value for places, value in features if name in places)
        for name in board.territories
    }
