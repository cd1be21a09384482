"""Has the bots learn new rules in the background, while the game on the board waits for them."""

from functools import partial

from explorer.app.effects.feed import Feed, Reports
from explorer.app.effects.study import study_of
from explorer.app.playing import play_on
from explorer.app.session import Session
from explorer.bots.lessons import known_lesson, learning_text
from explorer.core.rules import Rules
from explorer.lab.running.executors import Executor
from explorer.lab.running.schedule import learn_on

_SECONDS_BETWEEN_LOOKS = 0.2


class Tutor:
    def __init__(self, session: Session) -> None:
        self._session, self._study = session, study_of(session)
        self._feed: Feed[bool] = Feed(self._study.loop, session, self._learnt, self._failed)
        self._wanted: tuple[Rules, int] | None = None
        self._study.closers.append(self._close)
        if self._study.loop:  # without one, there is nothing to hold up
            session.learn_later = self._want

    def _want(self, rules: Rules, seats: int) -> bool:
        if self._wanted != (rules, seats):
            self._wanted = wanted = rules, seats
            self._feed.stop()
            self._study.begin()
            self._session.add_progress(learning_text(0))
            self._soon(wanted)
        return True

    def _soon(self, wanted: tuple[Rules, int]) -> None:
        if (loop := self._study.loop) and not loop.is_closed():
            loop.call_soon_threadsafe(loop.call_later, _SECONDS_BETWEEN_LOOKS, self._look, wanted)

    def _look(self, wanted: tuple[Rules, int]) -> None:
        """The effect strip's games mostly need the same lesson, and it is to be learnt once."""
        with self._session.lock:
            if wanted is not self._wanted:
                return
            if known_lesson(*wanted):
                self._learnt(True)
            elif not (self._study.findings or self._study.error):
                self._soon(wanted)
            else:
                self._feed.start(partial(_learning, *wanted))

    def _learnt(self, _: bool) -> None:
        session, self._wanted = self._session, None
        session.action(self._go_on, clears=False)()

    def _go_on(self) -> None:
        session, game = self._session, self._session.game
        session.add_progress("")
        if game.seating.people and game.position == game.steps:
            session.move(play_on)
        session.look_ahead()
        session.publish("position")

    def _failed(self, message: str) -> None:
        """The rules stay wanted, so that a repaint does not set the same failure off again."""
        self._session.say(message, failed=True)

    def _close(self) -> None:
        self._wanted = None
        self._feed.stop()


def _learning(rules: Rules, seats: int, executor: Executor) -> Reports[bool]:
    for _ in learn_on(executor, rules, seats):
        yield None
    yield True
