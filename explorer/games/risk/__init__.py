"""Classic Risk, the baseline that the other games modify."""

from explorer.core.base import BASE
from explorer.core.design import Turn
from explorer.core.lazy import Later
from explorer.maps.board import world
from explorer.odds.combat.rules import check_battles_end, combat

from . import attacking, cards, setup, turn, victory
from .bots import BOTS
from .events import EVENTS
from .params import PARAMS, fit_map, map_rows
from .state import NEUTRAL, RiskState

DESIGN = fit_map(
    BASE.extend(
        name="risk",
        title="Risk",
        about="Reinforce, attack and fortify until one player holds the world.",
        params=PARAMS,
        outcomes=("conquest",),
        featured=("defense_dice", "attack_dice", "ties", "cards", "victory_territories"),
        checks=[check_battles_end],
        chapters=[
            setup.chapter,
            turn.chapter,
            cards.chapter,
            attacking.chapter,
            combat,
            turn.fortifying,
            victory.chapter,
        ],
        events=EVENTS,
        sections={"risk": RiskState},
        setup=("set_up_risk",),
        turns={"risk": Turn("Risk", "risk_turn", "plays_risk")},
        bots=BOTS,
        art=[Later(__name__, "picture.ART")],
        screens=[Later(__name__, "screen.SCREEN")],
        workbenches=[Later(__name__, "workbench.WORKBENCH")],
        assumptions={
            name: Later(__name__, f"assumptions.{name.upper()}") for name in ("battle", "path")
        },
        outsiders={NEUTRAL: "Neutral"},
        fit_map=fit_map,
        map_rows=map_rows,
        map_names={"lesson": "Lesson Island", "world": "World"},
    ),
    world(),
)
