"""Playing Monopoly in the app, and its page of the Odds tab."""

from importlib.resources import files

from explorer.app.screen import Screen

from ..chain import BoardChain
from ..goal import GOAL
from .chain import BoardPanel
from .landing import LandingPanel, exact_figures
from .turn import Bidding, Business, Considering, DeedQuestion

SCREEN = Screen(
    goal=GOAL,
    controls={
        "before_rolling": Business,
        "after_moving": Business,
        "raise_cash": Business,
        "buy_deed": DeedQuestion,
        "lift_now": DeedQuestion,
        "bid": Bidding,
        "consider_deal": Considering,
    },
    odds=(LandingPanel,),
    lessons={BoardChain: BoardPanel},
    exact_figures=exact_figures,
    style=(files(__name__) / "style.css").read_text("utf-8"),
)
