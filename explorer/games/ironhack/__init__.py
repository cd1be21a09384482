"""Ironhack Risk: a data-analytics bootcamp's variant, which is Risk with other numbers."""

from dataclasses import replace

from explorer.core.book import Chapter
from explorer.games import risk
from explorer.games.risk.bots import AGGRESSIVE, CAUTIOUS

setting_up, victory = Chapter("Setting up"), Chapter("Victory")
setting_up.remark("I2", "Ruling: The authors give no starting numbers, so they are those of Risk.")
victory.remark(
    "I8", "Ruling: The authors name only the count of territories; the last player also wins."
)

# An attacker here trades armies one for one and few arrive, so sweeps and side fights do not pay.
_STYLES = {"balanced": {}, "aggressive": AGGRESSIVE, "cautious": CAUTIOUS}

DESIGN = risk.DESIGN.extend(
    name="ironhack",
    title="Ironhack Risk",
    about="A quicker Risk: three dice a side, the higher sum wins, and there is no retreat.",
    featured=("defense_dice", "attack_dice", "combat", "retreat", "victory_territories"),
    defaults={
        "shuffle_seats": True,
        "setup": "random",
        "min_reinforcements": 0,
        "bonus_north_america": 3,
        "bonus_south_america": 1,
        "bonus_europe": 2,
        "bonus_africa": 2,
        "bonus_asia": 5,
        "bonus_australia": 1,
        "combat": "sum",
        "defense_dice": 3,
        "ties": "reroll",
        "retreat": False,
        "victory_territories": 30,
        "cards": "none",
    },
    chapters=[setting_up, victory],
    bots={
        name: replace(bot, settings={**_STYLES[name], "one_front": True})
        if name in _STYLES
        else bot
        for name, bot in risk.DESIGN.bots.items()
    },
    rulings={f"starting_armies_{count}" for count in range(2, 7)},
)
