"""A tournament between named bots, and its result."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from contextlib import closing
from difflib import get_close_matches
from functools import cached_property
from itertools import count, takewhile
from math import isfinite
from numbers import Real
from typing import TYPE_CHECKING

from explorer.core.bots import Bot
from explorer.core.errors import RulesError
from explorer.core.params import whole
from explorer.core.rules import checked_rules
from explorer.core.seating import HUMAN, Player, checked_player, checked_players
from explorer.core.table import UNFINISHED
from explorer.core.words import counted
from explorer.draw.spec import Spec
from explorer.lab.charts.tournaments import tournament_spec
from explorer.lab.reports import Charted, title_of
from explorer.lab.running.executors import default_workers, has_processes
from explorer.lab.running.job import checked_seed
from explorer.lab.running.schedule import progress_bar
from explorer.lab.statistics.estimates import Estimate
from explorer.lab.tournaments.bouts import Bout, Contest
from explorer.lab.tournaments.lineups import lineups
from explorer.lab.tournaments.ratings import Finish, head_to_head, ratings
from explorer.lab.tournaments.referee import play_all
from explorer.record.cautions import warn
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd

MOST_ENTRANTS, MOST_GAMES = 200, 100_000


def tournament(
    rules: RuleSet,
    bots: Mapping[str, Player],
    games: int = 200,
    players: int | None = None,
    seed: int | None = 1,
    workers: int | None = None,
    *,
    seconds_a_move: float = 1,
    progress: bool = True,
) -> Tournament:
    """Play named bots against each other, `players` to a game, and rate them.

    A bot that makes an illegal move, raises an error or overruns `seconds_a_move` forfeits that
    game, and the rest goes on. If you interrupt, you get the games that are done.

    The bots run as trusted code, with all your rights on this computer. Read them first.
    """
    rules = checked_rules(rules)
    rules.design.check_playable()
    if rules.params["shuffle_seats"]:  # that would undo the balance of seats
        rules = rules.tweak(shuffle_seats=False)
    entrants, seed = _checked_entrants(rules, bots), checked_seed(seed)
    names, seats = list(entrants), _checked_seats(rules, players, len(entrants))
    games = whole(f"For {len(names)} bots, games", games, -(-len(names) // seats), MOST_GAMES)
    if workers is not None or has_processes():
        workers = default_workers() if workers is None else whole("workers", workers, 1, 512)
    contest = Contest(rules, entrants, seed, _checked_seconds(seconds_a_move))
    warn(rules, seats)
    drawn = [[names[at] for at in each] for each in lineups(len(names), seats, games, seed)]
    done: dict[int, Bout] = {}
    try:
        with (
            progress_bar(progress, games) as bar,
            closing(play_all(contest, drawn, min(workers or 1, games))) as results,
        ):
            for number, done[number] in results:  # noqa: B007
                bar.update()
    except KeyboardInterrupt:
        if 0 not in done:
            raise
    # Only an unbroken run from game 0 is a fair sample: short games finish first.
    bouts = [done[number] for number in takewhile(done.__contains__, count())]
    if len(bouts) < games:
        warnings.warn(f"Interrupted: keeping {len(bouts):,} of {games:,} games.", stacklevel=3)
    return Tournament(contest, drawn[: len(bouts)], bouts)


def _checked_entrants(rules: RuleSet, bots: Mapping[str, Player]) -> dict[str, Player]:
    if not (isinstance(bots, Mapping) and 2 <= len(bots) <= MOST_ENTRANTS):
        raise RulesError(
            f"A tournament takes 2 to {MOST_ENTRANTS} bots by name, such as "
            "{'Ann': Mine(), 'Bo': 'random'}."
        )
    entrants: dict[str, Player] = {}
    for name, bot in bots.items():
        if not (isinstance(name, str) and name.strip()):
            raise RulesError(f"An entrant's name must be some text, not {name!r}.")
        if any(name.strip() == other.strip() for other in entrants):
            raise RulesError(f"Two entrants are called {name.strip()!r}. Rename one.")
        try:
            entrants[name] = checked_player(rules, bot)
        except RulesError as error:
            raise RulesError(f"The entry of {name!r} is no bot. {error}") from None
        if entrants[name] == HUMAN:
            raise RulesError(f"A tournament is played by bots alone, and {name!r} is 'human'.")
    return entrants


def _checked_seats(rules: RuleSet, players: int | None, entrants: int) -> int:
    design = rules.design
    if design.seat_counts[-1] < 2:
        raise RulesError(f"{design.title} is for one player. Compare bots with rx.simulate.")
    if players is None:
        return max(min(entrants, design.default_seats), design.seat_counts[0], 2)
    return len(checked_players(rules, whole("players", players, 2, 100)))


def _checked_seconds(seconds: object) -> float:
    number = float(seconds) if isinstance(seconds, Real) and not isinstance(seconds, bool) else 0
    if not (isfinite(number) and 0.01 <= number <= 86_400):
        raise RulesError(f"seconds_a_move must be a number from 0.01 to 86,400, not {seconds!r}.")
    return number


class Tournament(Charted):
    """Its `ratings`, the tables behind them, and any of its games to watch."""

    def __init__(
        self, contest: Contest, lineups: Sequence[Sequence[str]], bouts: Sequence[Bout]
    ) -> None:
        self._contest, self._lineups, self._bouts = contest, lineups, bouts
        self._names = list(contest.entrants)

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
        return sentences + self._idle_methods()

    def _idle_methods(self) -> list[str]:
        """A misspelt method is no error, but then its author is rated for the base's play."""
        asked, sentences = set[str]().union(*(bout.kinds for bout in self._bouts)), []
        for name, bot in self._contest.entrants.items():
            if isinstance(bot, Bot) and type(bot).answer is Bot.answer:
                kinds = {each[3:] for each in dir(type(bot)) if each.startswith("on_")}
                for kind in sorted(kinds - asked):
                    near = get_close_matches(kind.lower(), asked, n=1, cutoff=0.7)
                    sentences.append(
                        f"{name}'s on_{kind} was never called, since no such question came up."
                        + "".join(f" Did you mean on_{each}?" for each in near)
                    )
        return sentences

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
