"""How the parts of the app hear of changes, and how a person's action is run and reported."""

import logging
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from explorer.app.advice import for_the_app
from explorer.bots.lessons import LEARNT_ELSEWHERE, learning_elsewhere
from explorer.core.errors import IllegalMove, NotLearnt, RulesError, RulesWarning

Topic = Literal["design", "players", "rules", "position", "board", "drawn", "message", "moment"]


class Offer(NamedTuple):
    """A button beside the message, which lasts until the next action."""

    text: str
    label: str
    accept: Callable[[], None]


class Hub:
    """Parts of the app listen to topics, from the broadest down.

    "design": another rule set or baseline. "players": others are seated. "rules": a value moved.
    "position": another step or game is on the board. "board": bring the Board tab forward.
    "drawn": a page has drawn a board for the first time. "moment": see `gesture`.
    """

    def __init__(self) -> None:
        self.message, self.failed = "", False
        self.offer: Offer | None = None
        self.lock = threading.RLock()  # clicks arrive on another thread than cells and tasks
        self.acted_at = 0.0  # when the page last called for an action
        self.moment = 0  # counts the times that a click has come to mean something else
        self.aimed_at: int | None = None  # the moment on the page when the coming click began
        self.download: Callable[[Path], None] = lambda path: None  # the page sees to it
        self._listeners: list[tuple[Topic, Callable[[], None]]] = []
        self._depth = 0
        self._progress = ""
        # Asked when bots lack a lesson. If it says True they do not stop to learn, and play waits.
        self.learn_later: Callable[[Any, int], bool] = LEARNT_ELSEWHERE.get() or (lambda *_: False)

    def listen(self, topic: Topic, listener: Callable[[], None]) -> None:
        self._listeners.append((topic, listener))

    def forget(self, part: object) -> None:
        """Stop calling a part's methods, before it is closed."""
        self._listeners = [
            each for each in self._listeners if getattr(each[1], "__self__", None) is not part
        ]

    def publish(self, *topics: Topic) -> None:
        """Tell the listeners. One that fails does not keep the others stale."""
        for topic in topics:
            for wanted, listener in list(self._listeners):
                if wanted == topic:
                    with self._reporting():
                        listener()

    def say(self, message: str, failed: bool = False, offer: Offer | None = None) -> None:
        if (message, failed, offer) != (self.message, self.failed, self.offer):
            self.message, self.failed, self.offer = message, failed, offer
            self.publish("message")

    def add_progress(self, text: str) -> None:
        """Put this after the message, in place of the last such text."""
        said, self._progress = self.message.removesuffix(self._progress).strip(), text
        if not self.failed:
            self.say(f"{said} {text}".strip(), offer=self.offer)

    @contextmanager
    def announcing(self, news: str = "") -> Iterator[None]:
        """If what is inside goes well, say so, with the warnings that it gave."""
        with warnings.catch_warnings(record=True, action="always", category=RulesWarning) as caught:
            yield
        if not self.failed:
            doubts = (str(each.message) for each in caught if each.category is RulesWarning)
            self.say(" ".join([news, *dict.fromkeys(doubts)]).strip())

    def action(self, function: Callable[..., object], clears: bool = True) -> Callable[..., None]:
        """Wrap a widget's callback, so that whatever goes wrong shows as a sentence in the app."""

        def guarded(*args: Any) -> None:
            with self.lock:
                if clears and not self._depth:
                    self.say("")
                self._depth += 1
                try:
                    with self._reporting():
                        function(*args)
                finally:
                    self._depth -= 1
                self._settle()
                self.acted_at = time.monotonic()

        return guarded

    def gesture(self, function: Callable[..., object]) -> Callable[..., None]:
        """An action for a click, which is dropped if it was aimed at an earlier moment.

        So are the second half of a double click, and a click made while the last was in hand.
        """
        action = self.action(function)

        def aimed(*args: Any) -> None:
            with self.lock:
                aimed_at, self.aimed_at = self.aimed_at, None
                if aimed_at in (None, self.moment):
                    action(*args)

        return aimed

    def next_moment(self) -> None:
        """From here on a click means something else, so none that has begun may count."""
        self.moment += 1
        self.publish("moment")

    def _settle(self) -> None:
        """Called when an action is done, and the page has been told."""

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            with learning_elsewhere(self.learn_later):
                yield
        except NotLearnt:
            self.say("Try that again when the bots have learnt these rules.")
        except (RulesError, IllegalMove) as error:
            self.say(for_the_app(error), failed=True)
        except Exception as error:
            logging.getLogger("explorer").exception("Unexpected error in the app")
            self.say(f"Unexpected error: {type(error).__name__}: {error}", failed=True)
