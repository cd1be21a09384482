"""Each player's chance of winning along one game, from bots playing it out on fresh dice."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.core.bots import BotChoice
from explorer.core.errors import RulesError
from explorer.core.fork import Fork
from explorer.core.params import whole
from explorer.core.seating import DEFAULT_BOT, HUMAN, Seating
from explorer.core.table import UNFINISHED
from explorer.core.words import percent
from explorer.draw.spec import Spec, chart, look
from explorer.lab.charts.one_game import seat_line
from explorer.lab.charts.runs import band, titled
from explorer.lab.pairs import recorded
from explorer.lab.reports import Charted, title_of
from explorer.lab.running.executors import executor_for
from explorer.lab.running.job import Job, checked_seed, own_code
from explorer.lab.running.schedule import Gathered, finish
from explorer.lab.statistics.estimates import Estimate, wilson
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd

POINTS = 15
Ending = tuple[tuple[int, ...], bool]  # the winners, and whether it was unfinished


class Start(NamedTuple):
    """A position from which to play on."""

    step: int
    round: int
    rules: RuleSet
    settled: tuple[int, ...]  # the seats that are out, or all of them once the game is over
    fork: Fork


@dataclass(frozen=True, eq=False)
class PlayOuts:
    """Play-outs take the starts in turn, so the whole curve sharpens evenly."""

    starts: tuple[Start, ...]
    seating: Seating  # with a bot in every seat, and a seed that is not the game's own

    @property
    def seed(self) -> int:
        return self.seating.seed

    @property
    def own_code(self) -> list[Any]:
        return [code for each in self.starts for code in own_code(each.rules, self.seating.players)]

    def play(self, number: int) -> Ending:
        start = self.starts[number % len(self.starts)]
        ending = start.fork.play(self.seating.players, self.seed, number)
        return ending.winners, ending.outcome == UNFINISHED


class WinChances(Charted):
    """Chances of winning at some steps of a game."""

    def __init__(self, work: PlayOuts, endings: Sequence[Ending]) -> None:
        self._starts, self._seating = work.starts, work.seating
        count = len(work.starts)
        self._endings = [endings[index::count] for index in range(count)]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each step and seat: the chance, its 95% interval, and its play-outs."""
        import pandas as pd

        rows = [
            (start.step, start.round, seat, name, *self._chance(index, seat), self._stopped(index))
            for index, start in enumerate(self._starts)
            for seat, name in enumerate(self._seating.names)
        ]
        columns = ["step", "round", "seat", "name", "chance", "low", "high", "playouts"]
        return pd.DataFrame(rows, columns=[*columns, "unfinished"])

    def _spec(self) -> Spec:
        steps, bands, lines = [start.step for start in self._starts], [], []
        for seat, name in enumerate(self._seating.names):
            found = [self._chance(index, seat) for index in range(len(steps))]
            bands.append(band(steps, found, look(seat).colour))
            lines.append(seat_line(seat, name, steps, [each.value for each in found], ".0%"))
        axis = {"tickformat": "~%", "range": [-0.03, 1.03]}
        spec = chart([*bands, *lines], "Step", "Chance of winning", showlegend=True, yaxis=axis)
        return titled(spec, *self._sentences())

    def _chance(self, index: int, seat: int) -> Estimate:
        endings = self._endings[index]
        share = sum(seat in winners for winners, _ in endings) / len(endings)
        if seat in self._starts[index].settled and share in (0, 1):
            return Estimate(share, share, share, len(endings))
        return wilson(share, len(endings))

    def _stopped(self, index: int) -> int:
        return sum(unfinished for _, unfinished in self._endings[index])

    def _sentences(self) -> list[str]:
        rules, each = self._starts[-1].rules, len(self._endings[-1])
        bots = Job(rules, self._seating.players, 0).bots
        unfinished = sum(map(self._stopped, range(len(self._starts))))
        margin = (wilson(0.5, each).high - 0.5) * 100
        return [
            f"{title_of(rules)}: chances of winning",
            f"{each:,} play-outs from each step by {bots}, good to ± {margin:.0f} points or "
            f"better. {unfinished:,} unfinished.",
        ]

    def _rows(self) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [("Step", "Round", *self._seating.names)]
        for index, start in enumerate(self._starts):
            chances = (self._chance(index, seat).value for seat in range(len(self._seating.names)))
            rows.append((str(start.step), str(start.round), *map(percent, chances)))
        return rows


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise RulesError(f"Expected a game, such as rx.Game(rules) or run.game(0), not {game!r}.")
    return game


def plan(game: Game, steps: Iterable[int] | None, seed: int) -> PlayOuts:
    game = recorded(game)
    seating = game.seating
    if steps is None:
        ends = game.turn_ends or [0]
        steps = [ends[round(point * (len(ends) - 1) / POINTS)] for point in range(POINTS + 1)]
    chosen = sorted({whole("A step", step, 0, game.steps) for step in steps})
    if not chosen:
        raise RulesError("steps must list at least one step, such as [game.position].")
    bots = tuple(BotChoice(DEFAULT_BOT) if each == HUMAN else each for each in seating.players)
    fresh = Job(game.rules, bots, seed).fresh_seed("play-outs")
    starts = tuple(_start(game, step) for step in chosen)
    for start in starts:  # so that one which cannot fork says so now, and in its own words
        start.fork.play(bots, fresh, 0, turns=0)
    return PlayOuts(starts, replace(seating, players=bots, seed=fresh))


def _start(game: Game, step: int) -> Start:
    view = game.whole_view(step)
    out = [seat for seat in view.seats if view.core.set_up and not view.in_play(seat)]
    settled = tuple(view.seats if view.core.outcome else out)
    return Start(step, view.round, game.rules_after(step), settled, game.fork(step))


def win_chances(
    game: Game,
    playouts: int = 100,
    steps: Iterable[int] | int | None = None,
    seed: int | None = 1,
    workers: int | None = None,
    *,
    client: Any = None,
    progress: bool = True,
) -> WinChances:
    """Each player's chance of winning along a game, or at `steps`, such as `game.position`.

    A person's seat goes to the default bot. What they cannot see is dealt afresh, and between bots
    the piles that lie face down.
    """
    chosen = steps if steps is None or isinstance(steps, Iterable) else [steps]
    work = plan(checked_game(game), chosen, checked_seed(seed))
    batch = Gathered(work, len(work.starts) * whole("playouts", playouts, 1, 10**6))
    finish([batch], executor_for(workers, client), progress)
    return WinChances(work, batch.results)
