"""Playing Westeros by clicking, and its pages of the app."""

from explorer.widgets.chronicle import ChronicleTab
from explorer.widgets.westeros.councils import Crew, Diplomacy, Spend
from explorer.widgets.westeros.odds import TreacheryPanel
from explorer.widgets.westeros.routes import Attack, Move, Muster, Occupy

CONTROLS = {
    "muster": Muster,
    "diplomacy": Diplomacy,
    "move": Move,
    "spend": Spend,
    "attack": Attack,
    "occupy": Occupy,
    "crew": Crew,
}
ODDS = (TreacheryPanel,)
TABS = (ChronicleTab,)
