"""Classic Risk, the baseline that the other games modify."""

from explorer.boards.board import world
from explorer.combat.rules import check_battles_end, combat
from explorer.engine.base import BASE
from explorer.engine.design import Turn
from explorer.games.risk import attacking, cards, setup, turn, victory
from explorer.games.risk.bots import BOTS
from explorer.games.risk.events import EVENTS
from explorer.games.risk.params import PARAMS, fit_map
from explorer.games.risk.state import NEUTRAL, RiskState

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
        outsiders={NEUTRAL: "Neutral"},
        fit_map=fit_map,
    ),
    world(),
)
