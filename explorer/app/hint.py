"""The Hint button: the best few answers to a person's question, in words and on the board."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from explorer.app import kit
from explorer.app.effects.feed import Feed, Reports
from explorer.app.effects.study import study_of
from explorer.app.session import Session
from explorer.bots.advice import Advice
from explorer.core.lazy import finished
from explorer.draw.scene import Mark
from explorer.lab.running.executors import Executor
from explorer.lab.running.schedule import learn_on
from explorer.record.game import Game

_CLOSE = "The first two are too close to call."


class Hint:
    """It lasts as long as its question, so it never shows to the next person at the screen."""

    def __init__(self, session: Session, repaint: Callable[[], None]) -> None:
        self._session, self._repaint, study = session, repaint, study_of(session)
        self._loop = study.loop
        self._feed: Feed[list[Advice]] = Feed(study.loop, session, self._show, self._fail)
        study.closers.append(self._feed.stop)
        self.marks: dict[Any, Mark] = {}
        self.button = kit.button(session, "Hint", self._ask, icon="lightbulb-o")
        self.widget = kit.column(css="rx-hints")
        self.clear()

    def clear(self) -> None:
        self._feed.stop()
        self.marks = {}
        self._fill()

    def _fill(self, *widgets: Any) -> None:
        kit.refill(self.widget, widgets)
        kit.show(self.widget, bool(widgets))

    def _ask(self) -> None:
        if not self._session.question:
            return
        game = self._session.game.copy()
        if self._loop:
            self._fill(kit.html("Thinking…"))
            self._feed.start(partial(_thinking, game))
        else:
            self._show(finished(game.advising()))

    def _show(self, best: list[Advice]) -> None:
        session, rows, self.marks = self._session, [], {}
        known = getattr(session.rules.design.board, "neighbors", ())
        for rank, each in enumerate(best, 1):
            take = kit.button(session, f"{rank}. {each.text}", partial(session.answer, each.answer))
            take.tooltip = each.text
            spread = f"{each.low * 100:.0f} to {each.high:.0%}"
            rows.append(
                kit.row(take, kit.html(f"<b>{each.chance:.0%}</b> <small>{spread}</small>"))
            )
            for place in [part for part in _parts(each.answer) if part in known]:
                self.marks.setdefault(place, Mark(f"Hint {rank}", chosen=rank == 1))
        close = len(best) > 1 and not best[1].behind
        note = f"Your chance of winning, with its 95% interval. {_CLOSE * close}"
        self._fill(*rows, kit.html(f"<small>{note}</small>"))
        session.action(self._repaint, clears=False)()

    def _fail(self, message: str) -> None:
        self._fill()
        self._session.say(message, failed=True)


def _thinking(game: Game, executor: Executor) -> Reports[list[Advice]]:
    for _ in learn_on(executor, game.rules, len(game.seating.players)):
        yield None
    yield (yield from game.advising())


def _parts(answer: Any) -> Iterator[Any]:
    if isinstance(answer, dict):
        yield from _parts([*answer.items()])
    elif isinstance(answer, list | tuple):
        for part in answer:
            yield from _parts(part)
    else:
        yield answer
