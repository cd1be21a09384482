"""A tournament's result: its ratings, its tables, and its games to watch."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.core.files import PathLike, as_path
from explorer.core.params import whole
from explorer.core.table import UNFINISHED
from explorer.core.words import counted
from explorer.draw.spec import Spec
from explorer.lab.charts.tournaments import tournament_spec
from explorer.lab.reports import Charted, title_of
from explorer.lab.statistics.estimates import Estimate
from explorer.lab.tournaments.bouts import Bout, Contest
from explorer.lab.tournaments.ratings import Finish, head_to_head, ratings
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd


class Tournament(Charted):
    """Its `ratings`, the tables behind them, and any of its games to watch."""

    def __init__(
        self,
        contest: Contest,
        lineups: Sequence[Sequence[str]],
        bouts: Sequence[Bout],
        remarks: Sequence[str],
    ) -> None:
        self._contest, self._lineups, self._bouts = contest, lineups, bouts
        self._names, self._remarks = list(contest.entrants), remarks

    @property
    def rules(self) -> RuleSet:
        return self._contest.rules

    @property
    def seed(self) -> int:
        return self._contest.seed

    def __len__(self) -> int:
        return len(self._bouts)

    @cached_property
    def ratings(self) -> pd.DataFrame:
        """A row for each name, best first. A rating is the chance, out of 100, of finishing ahead
        of a rival picked at random; `low` and `high` are its 95% interval."""
        import pandas as pd

        found = ratings(self._finishes, len(self._names))
        table = pd.DataFrame([each[:3] for each in found], columns=["rating", "low", "high"]) * 100
        table.index = pd.Index(self._names, name="name")
        by_game = self.players.groupby(["name", "game"])[["won", "forfeit"]].any().groupby("name")
        counts = by_game.agg(
            games=("won", "size"), wins=("won", "sum"), forfeits=("forfeit", "sum")
        )
        table = table.join(counts.reindex(table.index, fill_value=0))
        return table.sort_values("rating", ascending=False, kind="stable")

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game."""
        import pandas as pd

        rows = [
            (number, bout.outcome, bout.rounds, bout.outcome == UNFINISHED, len(bout.forfeits))
            for number, bout in enumerate(self._bouts)
        ]
        return pd.DataFrame(rows, columns=["game", "outcome", "rounds", "unfinished", "forfeits"])

    @cached_property
    def players(self) -> pd.DataFrame:
        """A row for each game and seat. Those who forfeited come last."""
        import pandas as pd

        rows = []
        for number, (lineup, bout) in enumerate(zip(self._lineups, self._bouts, strict=True)):
            out, places = {each.seat for each in bout.forfeits}, _places(bout)
            decided = bool(bout.winners) or len({*lineup} - {lineup[seat] for seat in out}) == 1
            for seat, (name, place) in enumerate(zip(lineup, places, strict=True)):
                won = decided and place == 1 and seat not in out
                rows.append((number, seat, name, place, won, seat in out))
        return pd.DataFrame(rows, columns=["game", "seat", "name", "place", "won", "forfeit"])

    @cached_property
    def forfeits(self) -> pd.DataFrame:
        """A row for each forfeit, with its cause and its reason in full."""
        import pandas as pd

        rows = [
            (number, self._lineups[number][each.seat], *each)
            for number, bout in enumerate(self._bouts)
            for each in bout.forfeits
        ]
        types = {"game": "int64", "name": "str", "seat": "int64", "round": "int64"}
        types |= {"cause": "str", "reason": "str"}
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    @cached_property
    def head_to_head(self) -> pd.DataFrame:
        """The share of their meetings in which the row finished ahead of the column."""
        return self._ahead / (self._ahead + self._ahead.T)

    def game(self, number: int) -> Game:
        """That very game, with the cursor at its start. Its notes tell of any forfeit."""
        number = whole("The game's number", number, 0, len(self) - 1)
        return self._contest.game(number, self._lineups[number], self._bouts[number])

    def save(self, folder: PathLike, *, replace: bool = False) -> Path:
        """Write all that `rx.load_tournament` needs, and the tables as CSV.

        A folder that holds another tournament is refused, unless `replace` is true.
        """
        from explorer.lab.tournaments.files import write

        tables = {"ratings": self.ratings.reset_index(), "games": self.games}
        tables |= {"players": self.players, "forfeits": self.forfeits}
        played = self._contest, self._lineups, self._bouts, self._remarks
        return write(as_path(folder), played, tables, replace)

    def _spec(self) -> Spec:
        """The ratings with their intervals, beside who finished ahead of whom."""
        found = [Estimate(*row) for row in self.ratings.iloc[:, :4].itertuples(index=False)]
        names, ahead = list(self.ratings.index), self._ahead.to_numpy()
        return tournament_spec(names, found, ahead, *self._sentences()[:2])

    @cached_property
    def _finishes(self) -> list[Finish]:
        index = {name: at for at, name in enumerate(self._names)}
        return [
            list(zip(map(index.__getitem__, lineup), _places(bout), strict=True))
            for lineup, bout in zip(self._lineups, self._bouts, strict=True)
        ]

    @cached_property
    def _ahead(self) -> pd.DataFrame:
        import pandas as pd

        counts, order = head_to_head(self._finishes, len(self._names)), self.ratings.index
        return pd.DataFrame(counts, self._names, self._names).loc[order, list(order)]

    def _sentences(self) -> list[str]:
        unfinished = int(self.games.unfinished.sum())
        sentences = [
            f"{title_of(self.rules)}: a tournament of {len(self._names)} bots",
            f"{counted(len(self), 'game')} of {len(self._lineups[0])} players, seed {self.seed}; "
            f"{unfinished:,} unfinished{', and placed as they stood' * bool(unfinished)}.",
            "A rating is the chance, out of 100, of finishing ahead of a rival picked at random.",
        ]
        for name, theirs in self.forfeits.groupby("name"):
            times, first = counted(theirs.game.nunique(), "game"), theirs.iloc[0]
            sentences.append(f"{name} forfeited {times}, first game {first.game}: {first.reason}")
        return [*sentences, *self._remarks]

    def _rows(self) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [("Bot", "Rating", "95% interval", "Games", "Wins", "Forfeits")]
        for name, rating, low, high, *counts in self.ratings.itertuples():
            figures = f"{rating:.0f}", f"{low:.0f} to {high:.0f}", *(f"{n:,}" for n in counts)
            rows.append((name, *figures))
        return rows


def _places(bout: Bout) -> list[int]:
    """A stand-in takes no place from anyone. Those who forfeited share the last."""
    out = {each.seat for each in bout.forfeits}
    merits = [(1, 0) if seat in out else (0, place) for seat, place in enumerate(bout.places)]
    return [1 + sum(other < merit for other in merits) for merit in merits]
