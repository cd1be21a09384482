"""The simulation behind the strip and the tab: the baseline against the changed rules."""

import os
from collections.abc import Callable
from contextlib import closing
from math import inf
from typing import Any, NamedTuple

from explorer.app.effects.feed import Feed, Reports, running_loop
from explorer.app.session import Session
from explorer.core.seating import Player
from explorer.lab.comparison import Comparison
from explorer.lab.run import Run
from explorer.lab.running.executors import Executor
from explorer.lab.running.live import Shelf, stream
from explorer.lab.running.schedule import GameFailed
from explorer.lab.statistics.effects import settled
from explorer.lab.styles import Styles, style_of, usual_styles
from explorer.record.ruleset import RuleSet

GAMES_VARIABLE = "EXPLORER_APP_GAMES"
GAMES = 400  # of unchanged rules, and the most for each other style
GAMES_TO_SETTLE = 3200  # the most for a verdict, until a person asks for more
SECONDS = 30.0  # a slow game stops short of these, so that an idle app leaves the machine alone
MOST_GAMES = 12_800
_PAGE_SECONDS = 8.0  # the longest wait for a board to be drawn, which may be out of sight


class Findings(NamedTuple):
    runs: list[Run]  # the baseline's, then the changed rules' if there are any
    comparison: Comparison | None
    done: bool  # with the main games; other styles may follow
    trying: str = ""  # the style whose games are being played
    remark: str = ""  # on styles that could not be played


class Study:
    def __init__(self, session: Session) -> None:
        self._session, self._shelf, self._style_shelf = session, Shelf(), Shelf()
        self.loop = running_loop()
        self._feed: Feed[Findings] = Feed(self.loop, session, self._found, self._failed)
        self.findings: Findings | None = None
        self.error = ""
        self.sides: list[RuleSet] = []
        self.bots: list[Player] = []
        self.listeners: list[Callable[[], None]] = []
        self.closers: list[Callable[[], None]] = []  # of other work that must end with the app
        wanted = os.environ.get(GAMES_VARIABLE, "")
        self._limit = max(int(wanted), 2) if wanted.isdecimal() else 0
        self.kept: dict[object, list[Any]] = {}  # the pages' results, which outlive the pages
        self._delay = 0.0
        for topic in ("players", "rules"):
            session.listen(topic, self._follow)
        session.listen("position", self._give_way)

    def wait_for_page(self) -> None:
        """Start no worker until a board is drawn, as they would hold the page up."""
        self._delay = _PAGE_SECONDS
        self._session.listen("drawn", self.begin)

    @property
    def rules(self) -> RuleSet:
        """The changed rules, even while the original game is on the board."""
        return self.sides[-1]

    @property
    def can_play_more(self) -> bool:
        found = self.findings
        return bool(found and found.done and found.runs[-1]._scores.games < MOST_GAMES)

    def play_more(self) -> None:
        if self.findings:
            self.findings, self._delay = self.findings._replace(done=False), 0
            games = max(2 * self.findings.runs[-1]._scores.games, self._limit or GAMES)
            self._start(min(games, MOST_GAMES))

    def open_game(self, side: int, number: int) -> None:
        """Put a simulated game on the board, with its twin under the other rules a click away."""
        if self.findings and side < len(runs := self.findings.runs):
            twins = [run._job.game(number) for run in runs]
            session = self._session
            twin = twins[1 - side] if len(twins) == 2 else None
            which = ("", " under the original rules", " under your rules")[len(twins) - 1 + side]
            news = f"This is simulated game {number}{which}."
            session.watch(runs[side].game(number), news, session.baseline, twin, side == 0)

    def close(self) -> None:
        for stop in (self._feed.stop, *self.closers):
            stop()

    def begin(self) -> None:
        waiting, self._delay = self._delay and not (self.findings or self.error), 0
        if waiting:
            self._start()

    def _give_way(self) -> None:
        if self.findings:  # the first figures are as urgent as the board
            self._feed.give_way()

    def _follow(self) -> None:
        session = self._session
        aside = session.other if session.showing_original else None
        rules = (aside or session.game).rules
        sides = [session.baseline] if rules == session.baseline else [session.baseline, rules]
        if (sides, session.bots) != (self.sides, self.bots):
            self._delay = 0 if self.sides else self._delay
            self.sides, self.bots, self.findings, self.error = sides, session.bots, None, ""
            self._start()

    def _start(self, games: int = 0) -> None:
        """Play so many games; or by default, until the verdict is settled."""
        sides, bots = self.sides, self.bots
        most = games or self._limit or (GAMES_TO_SETTLE if len(sides) == 2 else GAMES)

        def work(executor: Executor) -> Reports[Findings]:
            stores = [self._shelf.store(rules, bots, most) for rules in sides]
            findings = None
            with closing(stream(stores, executor, inf if games else SECONDS)) as reports:
                for runs in reports:
                    if runs:
                        comparison = Comparison(*runs) if len(runs) == 2 else None
                        _ = (
                            comparison.verdict if comparison else runs[0]._rows()
                        )  # outside the lock
                        findings = Findings(runs, comparison, False)
                        if comparison and not games and settled(comparison._effects):
                            break
                    yield findings if runs else None
            if findings:
                yield findings._replace(done=True)
                yield from self._across_styles(findings._replace(done=True), games, executor)

        self._feed.start(work, self._delay)
        self._tell()

    def _across_styles(self, found: Findings, games: int, executor: Executor) -> Reports[Findings]:
        """Each other style plays until it has spoken on the findings, or its time is up."""
        if not found.comparison or found.comparison._effects["rounds"].hopeless:
            return
        jobs = [run._job for run in found.runs]
        names, effects = usual_styles(jobs), {style_of(jobs[0]): found.comparison._effects}
        most = games or self._limit or GAMES
        for name in map(str, names):
            yield found._replace(trying=name)
            bots = [name] * len(jobs[0].players)
            stores = [self._style_shelf.store(job.rules, bots, most) for job in jobs]
            try:
                with closing(stream(stores, executor, SECONDS / len(names))) as reports:
                    for runs in reports:
                        if runs:
                            effects[name] = Comparison(*runs)._effects
                            if Styles(effects).answered(name):
                                break
                        yield None
            except GameFailed as error:
                effects.pop(name, None)
                found = found._replace(remark=f"{found.remark} Among {name} bots: {error}")
        if len(effects) > 1:
            comparison = Comparison(*found.runs)  # what is on screen never changes
            comparison._styles = Styles(effects)
            found = found._replace(comparison=comparison)
        yield found

    def _found(self, findings: Findings) -> None:
        self.findings = findings
        self._tell()

    def _failed(self, message: str) -> None:
        self.findings, self.error = None, message
        self._tell()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()


def study_of(session: Session) -> Study:
    """The session's one study, which the strip and the tab share."""
    kept = vars(session)
    if "study" not in kept:
        kept["study"] = Study(session)
    study: Study = kept["study"]
    return study


def method(study: Study) -> tuple[str, str]:
    """What the simulated figures rest on: the games and how many are unfinished, and the bots."""
    if not study.findings:
        return "Simulating…" if study.loop else "Simulations need a running notebook.", ""
    found = study.findings
    counts = [f"{run._scores.games:,}" for run in found.runs]
    games = f"{counts[0]} games" + " each" * (len(counts) - 1)
    games = games if len(set(counts)) == 1 else f"{' and '.join(counts)} games"
    if not found.done:
        games += " so far"
    elif found.comparison and settled(found.comparison._effects):
        games += ": settled"
    unfinished = " → ".join(f"{run._scores.unfinished:,}" for run in found.runs)
    return games, f"{found.runs[0]._job.bots}, {unfinished} unfinished"
