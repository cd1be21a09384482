"""Real games set against simulated ones: do people play as the bots do?"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import nan
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.core.words import counted, listed
from explorer.draw.spec import INK, Spec, text
from explorer.lab.charts.runs import games_spec, run_spec, with_method
from explorer.lab.evening_files import Evening, winning_seats
from explorer.lab.reports import Charted, title_of
from explorer.lab.running.executors import executor_for
from explorer.lab.running.job import Job, new_job
from explorer.lab.running.schedule import finish
from explorer.lab.running.stores import InMemory
from explorer.lab.statistics.estimates import ALPHA, Values, estimate, holm
from explorer.lab.statistics.scores import Scores

if TYPE_CHECKING:
    import pandas as pd

_SHUFFLES, _MOST_FOR_ANOTHER_COUNT = 4000, 400
_FEWEST, _MOST_SHOWN = 5, 20
_REAL = {"symbol": "star", "size": 15, "color": "white", "line": {"color": INK, "width": 1.5}}

Group = tuple[Values, Values]  # for one number of players: the real games, and the simulated


class Evenings(Charted):
    """Each real game is set against simulated ones with its own number of players."""

    def __init__(self, job: Job, scores: Scores, evenings: Sequence[Evening]) -> None:
        self._job, self._evenings, usual = job, evenings, len(job.players)
        self._counts = [each.players or usual for each in evenings]
        allowed = sorted(set(self._counts).intersection(job.rules.design.seat_counts)) or [usual]
        self._scores = {n: scores if n == usual else _played(job, n, scores.games) for n in allowed}
        self._rounds = {n: each.values(each.metrics["rounds"]) for n, each in self._scores.items()}
        self._seats, self._doubt = winning_seats(evenings, job.rules.design.seat_names, usual)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each real game. `rounds_percentile` is the percentage of simulated games that
        were shorter, with ties counted half. `winner_chance` is the share that its seat won.
        """
        import pandas as pd

        rows = []
        for each, count, seat, percentile in zip(
            self._evenings, self._counts, self._seats, self._percentiles, strict=True
        ):
            scores = self._scores.get(count)
            chance = (
                nan if seat is None or not scores else scores.winners.count(seat) / scores.games
            )
            rows.append((each.date, count, each.winner, seat, chance, each.rounds, percentile))
        columns = ["date", "players", "winner", "winner_seat", "winner_chance", "rounds"]
        table = pd.DataFrame(rows, columns=[*columns, "rounds_percentile"])
        whole = not any((each.rounds or 0) % 1 for each in self._evenings)
        table = table.astype({"winner_seat": "Int64", "rounds": "Int64" if whole else float})
        return table.assign(notes=[each.notes for each in self._evenings])

    @cached_property
    def _percentiles(self) -> list[float]:
        ordered = {count: np.sort(rounds) for count, rounds in self._rounds.items()}
        return [
            100 * float(_ranks(ordered[count], each.rounds))
            if each.rounds and count in ordered
            else nan
            for each, count in zip(self._evenings, self._counts, strict=True)
        ]

    @cached_property
    def _lengths(self) -> list[Group]:
        """A game that people broke off says little of how long it would have been."""
        real = [each.rounds if each.finished else None for each in self._evenings]
        return self._grouped(real, self._rounds)

    @cached_property
    def _winners(self) -> list[Group]:
        won = {count: np.array(each.winners, float) for count, each in self._scores.items()}
        return self._grouped(self._seats, {n: seats[seats >= 0] for n, seats in won.items()})

    def _grouped(self, real: Sequence[float | None], simulated: dict[int, Values]) -> list[Group]:
        known = [pair for pair in zip(real, self._counts, strict=True) if pair[0] is not None]
        groups = [
            (np.array([value for value, its in known if its == count], float), theirs)
            for count, theirs in simulated.items()
        ]
        return [(ours, theirs) for ours, theirs in groups if len(ours) and len(theirs)]

    @cached_property
    def _differences(self) -> list[str]:
        """Permutation tests of the length, its spread and the winning seats, with one allowance."""
        chance = np.random.default_rng(0)
        ranks, spreads = np.zeros((2, _SHUFFLES + 1))
        for group in self._lengths:
            values, excess = _shuffled(group, chance)
            rank = _ranks(np.sort(np.concatenate(group)), values) - 0.5
            ranks, spreads = ranks + excess @ rank, spreads + excess @ np.abs(rank)
        wins, names = np.zeros((_SHUFFLES + 1, 12)), self._job.rules.design.seat_names
        for group in self._winners:
            values, excess = _shuffled(group, chance)
            wins[:, values.astype(int)] += excess
        wins /= wins[1:].std(axis=0) + 1e-9
        seat = int(np.abs(wins[0]).argmax())
        tests = {
            f"their games are {'longer' if ranks[0] > 0 else 'shorter'}": np.abs(ranks),
            f"their games vary {'more' if spreads[0] > 0 else 'less'} in length": np.abs(spreads),
            f"{names[seat]} (seat {seat}) wins {'more' if wins[0, seat] > 0 else 'less'} often": (
                np.abs(wins).max(axis=1)
            ),
        }
        adjusted = holm(
            [np.mean(each >= each[0] - 1e-9) if each.any() else nan for each in tests.values()]
        )
        clear = [p < ALPHA for p in adjusted]
        clear[1] &= not clear[0]  # games that are all longer are all far from the middle
        return [words for words, found in zip(tests, clear, strict=True) if found]

    @property
    def verdict(self) -> str:
        """Whether people play as the bots do."""
        if self._differences:
            return f"People do not play as these bots do: {listed(self._differences)}."
        if max(_size(self._lengths), _size(self._winners)) < _FEWEST:
            return "These are too few real games to tell whether people play as the bots do."
        return (
            "People play as the bots do, as far as these games show: no difference is clear, "
            "though a small one could go unseen."
        )

    def _evidence(self) -> list[str]:
        sentences = []
        if self._lengths:
            real = np.concatenate([ours for ours, _ in self._lengths])
            theirs = np.concatenate([np.full(len(a), b.mean()) for a, b in self._lengths]).mean()
            found = estimate(real, False)
            spread = f" (95% interval {found.low:.1f} to {found.high:.1f})" * (len(real) > 1)
            sentences.append(
                f"People took {found.value:.1f} rounds a game{spread} in "
                f"{counted(len(real), 'game')}, and the bots {theirs:.1f}."
            )
        if known := _size(self._winners):
            order = ", with listed players taken to be in order of play"
            order *= any(each.names for each in self._evenings)
            sentences.append(f"The winner's seat is known in {counted(known, 'game')}{order}.")
        elif not self._doubt:
            example = self._job.rules.design.seat_names[0]
            sentences.append(
                f"No winner's seat is known. To compare seats, write winners as {example} or 1st, "
                "or list the players in order of play."
            )
        if broken := sum(not each.finished for each in self._evenings):
            sentences.append(f"The lengths leave out {counted(broken, 'unfinished real game')}.")
        if odd := sorted(set(self._counts) - self._scores.keys()):
            sentences.append(f"These rules are not for {listed(odd, 'or')} players: left out.")
        return [*sentences, self._doubt]

    def _sentences(self) -> list[str]:
        played = listed(
            f"{counted(each.games, 'game')} of {count} ({each.unfinished:,} unfinished)"
            for count, each in self._scores.items()
        )
        method = f"Simulated: {played}, seed {self._job.seed}. The run was by {self._job.bots}."
        return [self._title(), self.verdict, " ".join(self._evidence()).strip(), method]

    def _title(self) -> str:
        return f"{counted(len(self._evenings), 'real game')} of {title_of(self._job.rules)}"

    def _rows(self) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [("Game", "Winner", "Rounds", "Longer than")]
        for number, each in enumerate(self._evenings[:_MOST_SHOWN]):
            rounds, rank = f"{each.rounds:g}" if each.rounds else "–", self._percentiles[number]
            longer = f"{rank:.0f}% of the bots' games" if rank >= 0 else "–"
            rows.append((each.date or str(number + 1), each.winner or "–", rounds, longer))
        more = len(self._evenings) - _MOST_SHOWN
        return rows + [(f"and {more:,} more", "", "", "")] * (more > 0)

    def _spec(self) -> Spec:
        """The real games as stars, over a dot for each simulated one."""
        counts, runs = [*self._scores], [*self._scores.values()]
        labels = [f"{count} players" for count in counts]
        one = len(runs) == 1
        spec = (
            run_spec(runs[0], None) if one else games_spec(runs, labels, runs[0].metrics["rounds"])
        )
        pairs = zip(self._evenings, self._counts, strict=True)
        shown = [(each, counts.index(n)) for each, n in pairs if each.rounds and n in counts]
        stars = {"type": "scatter", "mode": "markers", "marker": _REAL, "name": "Real games"}
        spec["data"].append(
            stars
            | {
                "x": [each.rounds for each, _ in shown],
                "y": [row + (at * 0.382 % 1 - 0.5) * 0.5 for at, (_, row) in enumerate(shown)],
                "hovertext": [*map(_hover, (each for each, _ in shown))],
                "hoverinfo": "text",
            }
        )
        if one and self._winners:
            seats = self._winners[0][0]
            shares = [float(np.mean(seats == seat)) for seat in range(counts[0])]
            place = {"xaxis": "x2", "yaxis": "y2", "showlegend": False}
            spec["data"].append(stars | place | {"x": [*map(text, runs[0].names)], "y": shares})
        bots = self._job.bots if counts == [len(self._job.players)] else "the run's bots"
        return with_method(spec, self._title(), runs, bots)


def _hover(evening: Evening) -> str:
    lines = evening.date, f"{evening.rounds:g} rounds", evening.winner, evening.notes[:120]
    return "<br>".join(map(text, filter(None, lines)))


def _size(groups: Sequence[Group]) -> int:
    return sum(len(ours) for ours, _ in groups)


def _played(job: Job, count: int, games: int) -> Scores:
    """The run's rules and bots, at a table of another size."""
    other = new_job(job.rules, (job.players * count)[:count], job.seed, job.rotate)
    store = InMemory(other, min(games, _MOST_FOR_ANOTHER_COUNT))
    finish([store], executor_for(1), progress=True)
    store.flush()
    return Scores(job.rules.design, {}, store.records())


def _ranks(ordered: Values, values: Any) -> Any:
    """The share of the ordered numbers that lie below, with equal ones counted half."""
    below = np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
    return below / 2 / len(ordered)


def _shuffled(group: Group, chance: np.random.Generator) -> tuple[Values, Values]:
    """The values that occur, and how many more real games have each than would be expected.

    The first row is the truth. In the others, real and simulated games have been mixed up.
    """
    ours, both = group[0], np.concatenate(group)
    values, where, counts = np.unique(both, return_inverse=True, return_counts=True)
    true = np.bincount(where[: len(ours)], minlength=len(values))
    mixed = chance.multivariate_hypergeometric(counts, len(ours), _SHUFFLES)
    return values, np.vstack([true, mixed]) - counts * len(ours) / len(both)
