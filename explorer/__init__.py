"""Step through a board game, move a rule, and see what it does.

>>> import explorer as rx
>>> rx.odds.battle(rx.rules("risk", defense_dice=3), attackers=10, defenders=10).win < 0.2
True
"""

from explorer import odds
from explorer.api import bot, bots, explore, load_game, rule_sets, rules
from explorer.engine.bots import Bot
from explorer.engine.errors import IllegalMove, RulesError
from explorer.engine.events import Event
from explorer.engine.game import Game
from explorer.engine.table import Table

__version__ = "0.1.0"

__all__ = [
    "Bot",
    "Event",
    "Game",
    "IllegalMove",
    "RulesError",
    "Table",
    "bot",
    "bots",
    "explore",
    "load_game",
    "odds",
    "rule_sets",
    "rules",
]
