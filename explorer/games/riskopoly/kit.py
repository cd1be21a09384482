"""What Riskopoly adds to the kits of Risk and Monopoly."""

from explorer.core.rules import Rules
from explorer.draw.kit import Kit


def kit(rules: Rules) -> Kit:
    return Kit(key=("go_income", "choice_of_dice", "buy_armies", "sell_armies", "no_pay_no_armies"))
