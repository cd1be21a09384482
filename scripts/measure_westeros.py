"""Print the figures in docs/games/westeros.md: python scripts/measure_westeros.py"""

import explorer as rx
from explorer.games.westeros.state import DEEDS

if __name__ == "__main__":
    rules = rx.rules("westeros")
    for bot, games in (("balanced", 100), ("selfish", 30)):
        run = rx.simulate(rules, games, players=[bot] * 6, seed=1, workers=1, progress=False)
        print(f"Six {bot} bots, {games} games:", run.games["outcome"].value_counts().to_dict())
        print("Rounds:", run.games["rounds"].quantile([0.25, 0.5, 0.75]).tolist())
        deeds = run.players.groupby("game")[list(DEEDS)].sum()
        deeds["alliances"] //= 2  # each counts for both houses
        print(deeds.agg(["sum", "median"]).T.assign(games=(deeds > 0).sum()).to_string())
        print(run.summary().filter(regex="seat|rounds|unfinished", axis=0).to_string(), flush=True)
