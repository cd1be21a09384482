"""Print the simulated figures of docs/games/monopoly.md, and of Riskopoly's long game.

python scripts/measure_monopoly.py [games]
"""

import sys

import pandas as pd
from statsmodels.stats.proportion import proportion_confint

import explorer as rx
from explorer.lab.run import Run
from explorer.record.ruleset import RuleSet

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 200


def play(rules: RuleSet, players: list[str] | None = None) -> Run:
    rotate = players is not None
    return rx.simulate(rules, GAMES, players, seed=1, workers=1, rotate=rotate, progress=False)


def share(happened: pd.Series) -> str:
    low, high = proportion_confint(happened.sum(), len(happened), method="wilson")
    return f"{happened.mean():.0%} ({low:.0%} to {high:.0%})"


def print_endings(title: str, rules: RuleSet) -> None:
    games = play(rules).games
    low, median, high = games.rounds.quantile([0.25, 0.5, 0.75], interpolation="nearest")
    cells = [
        f"{median} ({low} to {high})",
        share(games.outcome == "bankruptcy"),
        share((games.winner == 0).fillna(False)),
        (games.outcome == "unfinished").sum(),
    ]
    print(f"| {title} | {' | '.join(map(str, cells))} |")


def print_contest(title: str, rules: RuleSet, bots: list[str]) -> None:
    run = play(rules, bots)
    wins = [f"`{bot}` {share(run.players.won[run.players.bot == bot])}" for bot in bots]
    print(f"| {title} | {', '.join(wins)} | {(run.games.outcome == 'unfinished').sum()} |")


if __name__ == "__main__":
    monopoly, riskopoly = rx.rules("monopoly"), rx.rules("riskopoly")
    print(
        "| Rules | Median rounds (quartiles) | Won by bankruptcy | First seat wins | Unfinished |"
    )
    print_endings("Monopoly", monopoly)
    print_endings(
        "With both house rules", monopoly.tweak(free_parking_jackpot=True, double_salary_on_go=True)
    )
    print_endings("Without deals", monopoly.tweak(max_offers=0))
    print_endings("`long_game`", riskopoly.tweak("long_game"))
    print("\n| Rules | Wins | Unfinished |")
    print_contest("Monopoly", monopoly, ["balanced", "aggressive", "cautious", "random"])
