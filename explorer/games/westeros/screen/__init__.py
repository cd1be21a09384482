"""Playing Westeros by clicking, and its pages of the app."""

from importlib.resources import files

from explorer.app.chronicle import ChronicleTab
from explorer.app.screen import Outsider, Screen
from explorer.core.view import View

from ..goal import GOAL
from ..picture import UNDEAD_LOOK
from ..state import BEYOND_THE_WALL, UNDEAD
from .councils import Crew, Diplomacy, Spend
from .odds import TreacheryPanel
from .routes import Attack, Move, Muster, Occupy


def the_undead(view: View) -> list[Outsider]:
    realm = view.westeros
    held = realm.held(UNDEAD)
    if not (held or (realm.invaded and view.params.undead)):
        return []
    troops = sum(realm.troops[place] for place in (*held, BEYOND_THE_WALL))
    return [Outsider(view.name(UNDEAD), UNDEAD_LOOK, {"territories": len(held), "armies": troops})]


SCREEN = Screen(
    goal=GOAL,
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
    outsiders=the_undead,
    style=(files(__name__) / "style.css").read_text("utf-8"),
)
