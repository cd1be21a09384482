"""What bots think that a ship does, measured with the rule set's own dice."""

from collections.abc import Iterator
from math import erf, sqrt
from typing import NamedTuple

from explorer.core.rules import Rules
from explorer.odds.combat.fight import LARGE, fight

ARMIES_A_SHIP_MEETS = 20  # over its life
_LOPSIDED = 50.0  # stands for a side that never loses an army


def exchange_rates(rules: Rules, side: str, ships: int) -> list[float]:
    """The attackers lost for each defender in a large battle, with 0, 1, 2... ships on one side."""
    rates: list[float] = rules.memo.setdefault(("exchange rates", side), [])
    while len(rates) <= ships:
        combat = fight(rules, {side: len(rates)} if rates else {})
        lost, killed = combat.roller(LARGE, LARGE).total_losses
        rates.append(min(max(lost / killed, 1 / _LOPSIDED), _LOPSIDED) if killed else _LOPSIDED)
    return rates


class Front(NamedTuple):
    """A battle that may come before the ships are next assigned."""

    stake: float  # in armies
    territory: str
    attackers: int
    defenders: int
    weight: float  # how much it counts; below 0 for a defence
    rates: list[float]  # attackers lost for each defender, by the ships that it posts there

    def offers(self) -> Iterator[tuple[float, str]]:
        """For each further ship, what it adds in armies, negated so that the best comes first.

        The battle's odds are a normal approximation.
        """
        stake, territory, attackers, defenders, weight, rates = self
        prize, before = stake + defenders * rates[0], None
        for rate in rates:
            cost = defenders * rate
            chance = (1 + erf((attackers - cost) / sqrt(2 * cost * (1 + rate)))) / 2
            worth = weight * chance * max(prize - cost, 0)
            if before is not None:
                yield before - worth, territory
            before = worth
