"""Whether the built-in bots finish their games, and can be beaten by a style or by a trick."""

import time
from collections.abc import Sequence
from typing import Any

import explorer as rx
from benchmarks import sharpers as tricks
from benchmarks.matches import challenge, played, wins
from benchmarks.sharpers import Sharper
from benchmarks.timing import Rows
from explorer.core.seating import label

SEED = 2
ALIKE = 24  # games between bots of one style
CHALLENGES = {"monopoly": 400, "scrabbleshipopolyrisk": 80, "subnautica": 80, "westeros": 36}
NO_STYLES = ("random", "thinker")

# fmt: off
TRIALS: Sequence[tuple[str, str, dict[str, Any], str, int, Sequence[tricks.Trick]]] = (
    ("Riskopoly", "riskopoly", {}, "warlord", 120, (tricks.honest, tricks.borrows)),
    ("Riskopoly", "riskopoly", {}, "balanced", 60, (
        tricks.honest, tricks.buys_long_truces, tricks.buys_short_truces, tricks.sells_truces,
        tricks.buys_land, tricks.buys_land_at_once, tricks.sells_land, tricks.disarms,
        tricks.sells_service, tricks.hires, tricks.buys_cards, tricks.sells_deeds,
        tricks.sells_words)),
    ("Breakable promises", "riskopoly", {"promises": "breakable"}, "warlord", 60, (
        tricks.honest, tricks.borrows, tricks.sells_truces, tricks.sells_service, tricks.hires)),
    ("`long_game`", "riskopoly", dict(rx.rules("riskopoly", "long_game").changes), "balanced", 32, (
        tricks.honest, tricks.borrows, tricks.lends, tricks.buys_armies, tricks.buys_free_rent)),
    ("Combined game", "scrabbleshipopolyrisk", {}, "warlord", 32, (
        tricks.honest, tricks.borrows, tricks.buys_ships, tricks.buys_tiles, tricks.sells_tiles)),
    ("Monopoly", "monopoly", {}, "balanced", 100, (
        tricks.honest, tricks.buys_deeds, tricks.sells_deeds)),
)
# fmt: on


def styles() -> Rows:
    yield (
        "Rule set", "Style", "All alike: unfinished", "Median rounds",
        "Against `balanced`: wins", "Fair share", "Games", "Unfinished", "CPU seconds",
    )  # fmt: skip
    for name in rx.rule_sets():
        rules = rx.rules(name)
        seats, games = rules.design.default_seats, CHALLENGES.get(name, 160)
        for style in [each for each in rules.design.bots if each not in NO_STYLES]:
            start = time.process_time()
            alike = played(rules, ALIKE, [style] * seats, seed=SEED)[0].games
            against = ("",) * 4
            if style != "balanced":
                run = challenge(rules, style, games, SEED)[0]
                unfinished = str(run.games.unfinished.sum())
                against = wins(run, style), f"{1 / seats:.0%}", str(games), unfinished
            yield (
                f"`{name}`", f"`{style}`", f"{alike.unfinished.sum()} of {ALIKE}",
                f"{alike.rounds.median():g}", *against, f"{time.process_time() - start:.0f}",
            )  # fmt: skip


def deals() -> Rows:
    yield "Rules", "Plays as", "Trick", "Wins", "Its deals a game", "Games", "Unfinished"
    for title, name, changes, base, games, chosen in TRIALS:
        for trick in chosen:
            run, _ = challenge(rx.rules(name, **changes), bot := Sharper(trick, base), games, SEED)
            seats = run.players.loc[run.players.bot == label(bot), ["game", "seat"]]
            made = run.rounds.merge(seats).groupby("game").deals.max().mean()
            yield (
                title, f"`{base}`", trick.__name__.replace("_", " "), wins(run, bot),
                f"{made:.1f}", str(games), str(run.games.unfinished.sum()),
            )  # fmt: skip
