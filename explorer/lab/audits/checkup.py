"""The order of the checks. It is long work: a generator that reports as it goes."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Generator, Iterable
from contextlib import closing
from numbers import Real

from explorer.bots.lessons import learning_text
from explorer.core.errors import RulesError, unknown
from explorer.core.params import as_whole
from explorer.core.progress import progress_bar
from explorer.lab.audits import course
from explorer.lab.audits.bench import KINDS, LOOKS, OPEN, Bench, Result
from explorer.lab.audits.dead_rules import dead_rules
from explorer.lab.audits.options import DEAD, DOMINANT, options
from explorer.lab.audits.report import Audit
from explorer.lab.audits.skill import exploit, habit_or_seat, luck
from explorer.lab.running.executors import Executor, executor_for
from explorer.lab.running.job import Job, new_job
from explorer.record.cautions import warn
from explorer.record.ruleset import RuleSet

_GAMES, _SECONDS = 1600, 24.0  # of the survey
_SECONDS_BETWEEN_REPORTS = 0.5
_COURSE = (course.stall, course.seat_advantage, course.runaway, course.early_exit)
_ALONE = ("stall", "dead_rule")  # all that can be checked without rivals

Check = Callable[[Bench], Generator[None, None, list[Result]]]
# What it is doing, the kinds that need it, the check, and the share of all that is done before it.
_STAGES: tuple[tuple[str, tuple[str, ...], Check, float], ...] = (
    ("Trying the seats with other bots", ("seat_advantage",), habit_or_seat, 0.2),
    ("Looking for rules that never come up", ("dead_rule",), dead_rules, 0.2),
    ("Forcing and denying each move", (DOMINANT, DEAD, "exploit"), options, 0.25),
    ("Searching for a way to beat the field", ("exploit",), exploit, 0.6),
    ("Weighing skill against luck", ("luck",), luck, 0.85),
)


def audit(
    rules: RuleSet,
    players: int | None = None,
    seed: int | None = 1,
    workers: int | None = None,
    *,
    effort: float = 1.0,
    kinds: Iterable[str] | str | None = None,
    progress: bool = True,
) -> Audit:
    """Look for what is broken in a game, and report it worst first.

    `players` is their number. `effort` scales the games, which at 1 take two minutes or so of
    one processor. `kinds` limits the checks. If you interrupt, you get what is done.
    """
    if players is not None and as_whole(players) is None:
        raise RulesError(f"A check-up seats its own bots. Give players a number, not {players!r}.")
    if isinstance(effort, bool) or not (isinstance(effort, Real) and 0.01 <= effort <= 100):
        raise RulesError(f"effort must be a number from 0.01 to 100, not {effort!r}.")
    job, executor = new_job(rules, players, seed), executor_for(workers)
    steps, latest = check_up(job, executor, float(effort), _checked_kinds(kinds)), None
    warn(job.rules, len(job.players))
    looks = "{desc} {percentage:.0f}% {bar}"
    with progress_bar(progress, 100, bar_format=looks, miniters=0) as bar, closing(steps):
        try:
            for latest in filter(None, steps):
                bar.set_description_str(latest.doing, refresh=False)
                bar.update(round(100 * latest.share) - bar.n)
        except KeyboardInterrupt:
            executor.abort()
            if latest is None:
                raise
    assert latest
    return latest.stopped()


def _checked_kinds(kinds: Iterable[str] | str | None) -> list[str]:
    given = list(kinds) if isinstance(kinds, Iterable) and not isinstance(kinds, str) else [kinds]
    for kind in given if kinds is not None else ():
        if not isinstance(kind, str) or kind not in KINDS:
            raise unknown("kind of fault", kind, KINDS)
    return [kind for kind in KINDS if kind in given] or [*KINDS]


def check_up(
    job: Job, executor: Executor, effort: float = 1.0, kinds: Collection[str] = KINDS
) -> Generator[Audit | None, None, None]:
    """The report so far, now and then, and the whole of it last. None is a mere pause."""
    bench, due = Bench(job, effort, executor), 0.0
    if bench.seats == 1:
        text = "It needs a second player, so it was not checked."
        bench.results = {kind: [Result(kind, OPEN, text)] for kind in kinds if kind not in _ALONE}
    wanted = {kind for kind in kinds if kind not in bench.results}
    with closing(_steps(bench, wanted)) as steps:
        for doing, share in steps:
            if time.monotonic() < due:
                yield None
                continue
            learnt = executor.learning
            yield Audit(bench, kinds, doing if learnt is None else learning_text(learnt), share)
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
    yield Audit(bench, kinds)


def _steps(bench: Bench, kinds: set[str]) -> Generator[tuple[str, float], None, None]:
    survey, bench.step = bench.survey, "Playing ordinary games"
    for look in LOOKS:
        games, left = bench.games(_GAMES * look), _SECONDS * bench.effort - survey.seconds
        with closing(bench.play([survey], games, left)) as steps:
            yield from ((bench.step, 0.2 * look / 2) for _ in steps)
        for check in _COURSE:
            if check.__name__ in kinds:
                bench.results[check.__name__] = [*check(bench)]
    for doing, needed, stage, share in _STAGES:
        if kinds.intersection(needed):
            bench.step = doing
            with closing(stage(bench)) as work:
                try:
                    while True:
                        next(work)
                        yield doing, share
                except StopIteration as stop:
                    for kind in {each.kind for each in stop.value}:
                        bench.results[kind] = [each for each in stop.value if each.kind == kind]
