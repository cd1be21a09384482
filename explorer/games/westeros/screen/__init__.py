"""Playing Westeros by clicking, and its pages of the app."""

from importlib.resources import files

from explorer.app.chronicle import ChronicleTab
from explorer.app.screen import Screen

from .councils import Crew, Diplomacy, Spend
from .odds import TreacheryPanel
from .routes import Attack, Move, Muster, Occupy

SCREEN = Screen(
    controls={
        "muster": Muster,
        "diplomacy": Diplomacy,
        "move": Move,
        "spend": Spend,
        "attack": Attack,
        "occupy": Occupy,
        "crew": Crew,
    },
    odds=(TreacheryPanel,),
    tabs=(ChronicleTab,),
    style=(files(__name__) / "style.css").read_text("utf-8"),
)
