"""Print the tables of docs/games/scrabbleship.md and scrabbleshipopolyrisk.md."""

from typing import Any

import explorer as rx

GAMES, SEED = 200, 1
COMBINED = "scrabbleshipopolyrisk"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def measure(name: str, label: str, metrics: list[str], players: Any = 4, **values: Any) -> None:
    rules, mixed = rx.rules(name, **values), not isinstance(players, int)
    run = rx.simulate(rules, games=GAMES, players=players, seed=SEED, rotate=mixed)
    summary, cells = run.summary(), []
    for metric in metrics:
        if metric in summary.index:
            style = ".0%" if metric.startswith(("win", "outcome")) else ".1f"
            value, low, high = (summary[end][metric] for end in ("value", "low", "high"))
            cells.append(f"{value:{style}} ({low:{style}} to {high:{style}})")
        else:
            cells.append("never")
    row(label, (run.games.outcome == "unfinished").sum(), f"{run.games.rounds.median():g}", *cells)


def ship_odds() -> None:
    for ships in [(0, 0), (1, 0), (0, 1), (1, 1), (7, 7)]:
        aid = {"attack_ships": ships[0], "defense_ships": ships[1]}
        rule_sets = (rx.rules(COMBINED, ship_die=die) for die in ("keep_best", "extra_pair"))
        row(*ships, *(f"{rx.odds.battle(rules, 10, 10, **aid).win:.1%}" for rules in rule_sets))


if __name__ == "__main__":
    alone = ["rounds", "win_seat_0", "win_seat_3"]
    measure("scrabbleship", "As written", alone)
    measure("scrabbleship", "`small_board`", alone, preset="small_board")
    print()
    ship_odds()
