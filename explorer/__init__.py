"""Step through a board game, move a rule, and see what it does.

>>> import explorer as rx
>>> rx.odds.battle(rx.rules("risk", defense_dice=3), attackers=10, defenders=10).win < 0.2
True
"""

from typing import TYPE_CHECKING

import explorer.bots  # first, so that the name goes to the function `bots`, and stays with it
from explorer import odds
from explorer.api import (
    bot,
    bots,
    explore,
    load_game,
    load_map,
    load_rules,
    load_run,
    load_tournament,
    map_template,
    pool,
    rule_sets,
    rules,
)
from explorer.bots.own import Bot
from explorer.catalogue import taking_names as _taking_names
from explorer.core.errors import IllegalMove, RulesError, RulesWarning
from explorer.core.events import Event
from explorer.core.lazy import loader as _loader
from explorer.core.table import Table
from explorer.draw.stills import keep_figures as _keep_figures
from explorer.record.game import Game

if TYPE_CHECKING:
    from explorer.games.own import new_game
    from explorer.lab.audits.checkup import audit
    from explorer.lab.comparison import compare
    from explorer.lab.fortune import luck
    from explorer.lab.pairs import side_by_side
    from explorer.lab.playouts import win_chances
    from explorer.lab.screening import sensitivity
    from explorer.lab.simulation import simulate
    from explorer.lab.sweeps import sweep
    from explorer.lab.tournaments.hosting import tournament
    from explorer.lab.tuning import tune
    from explorer.pages.kit import export_kit
    from explorer.pages.odds import export_odds
    from explorer.pages.replay import export_replay
    from explorer.pages.worksheet import export_worksheet

del explorer
_keep_figures()

__version__ = "0.1.0"

__all__ = [
    "Bot",
    "Event",
    "Game",
    "IllegalMove",
    "RulesError",
    "RulesWarning",
    "Table",
    "audit",
    "bot",
    "bots",
    "compare",
    "explore",
    "export_kit",
    "export_odds",
    "export_replay",
    "export_worksheet",
    "load_game",
    "load_map",
    "load_rules",
    "load_run",
    "load_tournament",
    "luck",
    "map_template",
    "new_game",
    "odds",
    "pool",
    "rule_sets",
    "rules",
    "sensitivity",
    "side_by_side",
    "simulate",
    "sweep",
    "tournament",
    "tune",
    "win_chances",
]

# These load when first used, so that `import explorer` stays quick, in every worker too.
_LAZY = {
    "new_game": "games.own",
    "export_odds": "pages.odds",
    "export_replay": "pages.replay",
    "export_kit": "pages.kit",
    "export_worksheet": "pages.worksheet",
    "simulate": "lab.simulation",
    "audit": "lab.audits.checkup",
    "compare": "lab.comparison",
    "luck": "lab.fortune",
    "sensitivity": "lab.screening",
    "side_by_side": "lab.pairs",
    "sweep": "lab.sweeps",
    "tournament": "lab.tournaments.hosting",
    "tune": "lab.tuning",
    "win_chances": "lab.playouts",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        found = _loader(__name__, _LAZY)(name)
        globals()[name] = _taking_names(found) if _LAZY[name].startswith("lab.") else found
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
