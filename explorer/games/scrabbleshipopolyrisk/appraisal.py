"""What bots think that a ship does, measured with the rule set's own dice."""

from explorer.combat.fight import FRONT, fight
from explorer.engine.ruleset import RuleSet

ARMIES_A_SHIP_MEETS = 20  # over its life
_LOPSIDED = 50.0  # stands for a side that never loses an army


def exchange_rates(rules: RuleSet, side: str, ships: int) -> list[float]:
    """The attackers lost for each defender in a large battle, with 0, 1, 2... ships on one side."""
    rates: list[float] = rules.memo.setdefault(("exchange rates", side), [])
    while len(rates) <= ships:
        counts = fight(rules, {side: len(rates)} if rates else {}).cup(FRONT, FRONT).estimate
        lost, killed = (sum(each[who] * ways for each, ways in counts.items()) for who in (0, 1))
        rates.append(min(max(lost / killed, 1 / _LOPSIDED), _LOPSIDED) if killed else _LOPSIDED)
    return rates
