"""Warnings for dice that decide nothing."""

from explorer.core.rules import Rules
from explorer.odds.combat.fight import LARGE, fight
from explorer.record.workbench import Caution


def one_sided_dice(rules: Rules, players: int) -> str | None:
    sizes = [(attackers, defenders) for attackers in (1, LARGE) for defenders in (1, LARGE)]
    results = [losses for size in sizes for losses in fight(rules, {}).roller(*size).estimate]
    if not any(killed for _, killed in results):
        return (
            "The attacker's dice alone can never cost the defender an army, so a plain attack "
            "conquers nothing. Give the attacker better dice."
        )
    if not any(lost for lost, _ in results):
        return (
            "The defender's dice alone can never cost the attacker an army, so every plain attack "
            "conquers. Give the defender better dice."
        )
    return None


DICE = Caution(one_sided_dice, ("battle",))
