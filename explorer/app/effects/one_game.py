"""Pages on the game that is on the board: its chances and luck, and its twin under other rules."""

import time
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.effects.feed import Reports
from explorer.app.effects.pages import BLANK, WorkingPage, untitled
from explorer.app.plot import Plot
from explorer.app.session import Session
from explorer.app.starting import unshuffled
from explorer.core.state import ONLOOKER
from explorer.lab.charts.one_game import board_spec
from explorer.lab.fortune import Luck, rolls_of
from explorer.lab.pairs import SideBySide
from explorer.lab.playouts import WinChances, plan
from explorer.lab.reports import html_table
from explorer.lab.running import live
from explorer.lab.running.executors import Executor
from explorer.lab.running.schedule import Gathered, play_batches
from explorer.odds.battles import has_battles
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

PLAYOUTS = 100
SECONDS = 60.0


def _recording(*games: Game) -> Reports[Any]:
    """Record games as far as bots can take them, with a pause after each turn."""
    for game in games:
        while not game.seating.people and game.record_more():
            yield None


def playing_out(
    game: Game, steps: list[int] | None, most: int, seconds: float, executor: Executor
) -> Reports[WinChances]:
    """Ever better chances of winning, with as many play-outs from each step."""
    playouts = plan(game, steps, live.SEED)
    points = len(playouts.starts)
    batch = Gathered(playouts, points * most)
    deadline = time.monotonic() + seconds
    for played in live.paced(play_batches([batch], executor)):
        even = batch.results[: batch.done - batch.done % points]
        due = even and (played is not None or batch.done == batch.stop)
        yield WinChances(playouts, even) if due else None
        if due and time.monotonic() > deadline:
            break


class GamePage(WorkingPage[Any]):
    """Starts by itself whenever it is in sight and the game is another."""

    follows_study = False
    _worked_on: object = None

    def update(self) -> None:
        if self._worked_on is None:
            self._begin()

    def drop_stale(self) -> None:
        if self._worked_on not in (None, self._subject()):
            self.stop()
            self._clear()

    def stop(self) -> None:
        self._worked_on = None
        super().stop()

    def _start(self, work: Callable[[Executor], Reports[Any]]) -> None:
        self._worked_on = self._subject()
        super()._start(work)

    def leave(self) -> None:
        if self._feed.busy:  # nobody asked for this work, so it must not hold up any other
            self.stop()

    def _begin(self) -> None:
        raise NotImplementedError

    def _subject(self) -> object:
        game = self._session.game
        return game.lineage, game.seating, game.viewer, game.steps if game.seating.people else None

    def _go_to(self, step: int) -> None:
        def move(game: Game) -> None:
            while game.steps < step and game.record_more():
                pass
            game.goto(min(step, game.steps))

        self._session.move(move)
        self._session.publish("board")


class ChancesPage(GamePage):
    title = "Win chances"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._plot = kit.styled(Plot(on_click=session.action(self._go_to)), "rx-chances")
        self.widget = kit.column(self._note, kit.row(self._plot, css="rx-charts"))

    def _begin(self) -> None:
        game = self._session.game.copy()  # as clicks go on changing the one on the board

        def work(executor: Executor) -> Reports[WinChances]:
            yield from _recording(game)
            yield from playing_out(game, None, PLAYOUTS, SECONDS, executor)

        self._start(work)

    def _show(self, report: WinChances) -> None:
        self._say(report._sentences()[1], "Click a point to see that step on the board.")
        self._plot.show(untitled(report._spec()))

    def _clear(self) -> None:
        self._plot.show(BLANK)


class LuckPage(GamePage):
    title = "Luck"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._table = kit.html(css="rx-effects rx-luck")
        self._plot = Plot(on_click=session.action(self._go_to))
        self.widget = kit.column(self._note, kit.row(self._plot, self._table, css="rx-charts"))

    @classmethod
    def suits(cls, session: Session) -> bool:
        return has_battles(session.rules)

    def _begin(self) -> None:
        game = self._session.game.copy()

        def work(executor: Executor) -> Reports[Luck]:
            yield from _recording(game)
            rolls = []
            for roll in rolls_of(game):
                rolls.append(roll)
                yield None
            yield Luck(game, rolls)

        self._start(work)

    def _show(self, report: Luck) -> None:
        self._say(report._sentences()[1], "Click a point to see that roll on the board.")
        self._table.value = html_table(report._rows())
        self._plot.show(untitled(report._spec()))

    def _clear(self) -> None:
        self._table.value = ""
        self._plot.show(BLANK)


def _under(baseline: RuleSet, game: Game) -> Game | None:
    """The same game, had its rules not been changed. None if they were not."""
    if game.rules_after(-1) != baseline:
        seating = game.seating
        players, names = unshuffled(game, seating.players), unshuffled(game, seating.names)
        twin = Game(baseline, players, game.seed, names=names, number=seating.number)
    elif game.rule_changes:
        twin = game.copy()
        twin.goto(game.rule_changes[0][0])
        twin = twin.branch(baseline)
    else:
        return None
    return twin.play() if twin.seating.people else twin


class PairPage(GamePage):
    title = "Side by side"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pair: SideBySide | None = None
        self._step = kit.watch(session, w.IntSlider(description="Step"), lambda _: self._draw())
        buttons = [
            kit.button(session, "Back", lambda: self._move(self._step.value - 1)),
            kit.button(session, "Next", lambda: self._move(self._step.value + 1)),
            kit.button(session, "Jump to where they part", self._jump, True),
        ]
        self._controls = kit.row(kit.styled(self._step, "rx-steps"), *buttons, css="rx-inputs")
        self._plots = Plot(), Plot()
        self._captions = kit.html(css="rx-caption"), kit.html(css="rx-caption")
        sides = map(kit.column, self._captions, self._plots)
        self._boards = kit.row(*(kit.styled(side, "rx-side") for side in sides), css="rx-charts")
        self.widget = kit.column(self._note, self._controls, self._boards)

    def _begin(self) -> None:
        session = self._session
        game, other = session.game, session.other
        twin = other.copy() if other else _under(session.baseline, game)
        if twin is None:
            self._clear()
            self._say("Move a rule on the left, to watch this game go both ways.")
            return
        pair = [game.copy(), twin] if session.showing_original else [twin, game.copy()]
        if game.viewer is not None:  # the twin has the same deal, and would give secrets away too
            pair = [each.seen_by(ONLOOKER) for each in pair]

        def work(executor: Executor) -> Reports[SideBySide]:
            yield from _recording(*pair)
            yield SideBySide(*pair)

        self._start(work)

    def _show(self, report: SideBySide) -> None:
        self._pair = report
        played = "With a person in it, each game goes only as far as it has been played."
        self._say("{}. {}".format(*report._sentences()), played * bool(report.b.seating.people))
        with kit.quietly(self._step):
            self._step.max = max(report.a.steps, report.b.steps)
            self._step.value = report.parting or 0
        for part in (self._controls, self._boards):
            kit.show(part, True)
        self._draw()

    def _move(self, step: int) -> None:
        self._step.value = step

    def _jump(self) -> None:
        self._move((self._pair and self._pair.parting) or 0)

    def _draw(self) -> None:
        if not self._pair:
            return
        self._pair.goto(self._step.value)
        games = {"Original": self._pair.a, "Changed": self._pair.b}
        for (name, game), plot, caption in zip(
            games.items(), self._plots, self._captions, strict=True
        ):
            if game.viewer is None:
                self._session.audience.watched(game, game.position)
            caption.value = f"<b>{name}, round {game.round}.</b> {kit.safe(game.text())}"
            plot.show(board_spec(game))

    def _clear(self) -> None:
        self._pair = None
        for plot, caption in zip(self._plots, self._captions, strict=True):
            plot.show(BLANK)
            caption.value = ""
        for part in (self._controls, self._boards):
            kit.show(part, False)
