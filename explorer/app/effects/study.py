"""The simulation behind the strip and the tab: the baseline against the changed rules."""

import os
from collections.abc import Callable
from typing import NamedTuple

from explorer.app.effects.feed import Feed, Reports, running_loop
from explorer.app.session import Session
from explorer.core.seating import Player
from explorer.lab.comparison import Comparison
from explorer.lab.run import Run
from explorer.lab.running.executors import Executor
from explorer.lab.running.live import Shelf, stream
from explorer.record.ruleset import RuleSet

GAMES_VARIABLE = "EXPLORER_APP_GAMES"
GAMES = 400
SECONDS = 30.0  # a slow game stops short of GAMES, so that an idle app leaves the machine alone
MOST_GAMES = 12_800
_PAGE_SECONDS = 8.0  # the longest wait for a board to be drawn, which may be out of sight


class Findings(NamedTuple):
    runs: list[Run]  # the baseline's, then the changed rules' if there are any
    comparison: Comparison | None
    done: bool


class Study:
    def __init__(self, session: Session) -> None:
        self._session, self._shelf = session, Shelf()
        self.loop = running_loop()
        self._feed: Feed[Findings] = Feed(self.loop, session, self._found, self._failed)
        self.findings: Findings | None = None
        self.error = ""
        self.sides: list[RuleSet] = []
        self.bots: list[Player] = []
        self.listeners: list[Callable[[], None]] = []
        self.closers: list[Callable[[], None]] = []  # of other work that must end with the app
        wanted = os.environ.get(GAMES_VARIABLE, "")
        self._first_games = max(int(wanted), 2) if wanted.isdecimal() else GAMES
        self._delay = 0.0
        for topic in ("players", "rules"):
            session.listen(topic, self._follow)
        session.listen("position", self._give_way)

    def wait_for_page(self) -> None:
        """Start no worker until a board is drawn, as they would hold the page up."""
        self._delay = _PAGE_SECONDS
        self._session.listen("drawn", self._begin)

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
            games = max(2 * self.findings.runs[-1]._scores.games, self._first_games)
            self._start(min(games, MOST_GAMES), float("inf"))

    def open_game(self, side: int, number: int) -> None:
        """Put a simulated game on the board, with its twin under the other rules a click away."""
        if self.findings and side < len(runs := self.findings.runs):
            twins = [run._job.game(number) for run in runs]
            session = self._session
            twin = twins[1 - side] if len(twins) == 2 else None
            session.open(runs[side].game(number), session.baseline, twin, is_original=side == 0)
            session.publish("board")
            which = ("", " under the original rules", " under your rules")[len(twins) - 1 + side]
            session.say(f"This is simulated game {number}{which}.")

    def close(self) -> None:
        for stop in (self._feed.stop, *self.closers):
            stop()

    def _begin(self) -> None:
        waiting, self._delay = self._delay and not (self.findings or self.error), 0
        if waiting:
            self._start(self._first_games, SECONDS)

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
            self._start(self._first_games, SECONDS)

    def _start(self, games: int, seconds: float) -> None:
        sides, bots = self.sides, self.bots

        def work(executor: Executor) -> Reports[Findings]:
            stores = [self._shelf.store(rules, bots, games) for rules in sides]
            findings = None
            for runs in stream(stores, executor, seconds):
                if runs:
                    comparison = Comparison(*runs) if len(runs) == 2 else None
                    _ = comparison._effects if comparison else runs[0]._rows()  # outside the lock
                    findings = Findings(runs, comparison, False)
                yield findings if runs else None
            yield findings and findings._replace(done=True)

        self._feed.start(work, self._delay)
        self._tell()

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
    runs, _, done = study.findings
    counts = [f"{run._scores.games:,}" for run in runs]
    games = f"{counts[0]} games" + " each" * (len(runs) - 1)
    games = games if len(set(counts)) == 1 else f"{' and '.join(counts)} games"
    unfinished = " → ".join(f"{run._scores.unfinished:,}" for run in runs)
    return f"{games}{'' if done else ' so far'}", f"{runs[0]._job.bots}, {unfinished} unfinished"
