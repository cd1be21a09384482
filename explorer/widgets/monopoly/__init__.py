"""Playing Monopoly in the app, and its page of the Odds tab."""

from explorer.widgets.monopoly.landing import LandingPanel, exact_figures
from explorer.widgets.monopoly.turn import Bidding, Business, Considering, DeedQuestion

CONTROLS = {
    "before_rolling": Business,
    "after_moving": Business,
    "raise_cash": Business,
    "buy_deed": DeedQuestion,
    "lift_now": DeedQuestion,
    "bid": Bidding,
    "consider_deal": Considering,
}
ODDS = (LandingPanel,)

__all__ = ["CONTROLS", "ODDS", "exact_figures"]
