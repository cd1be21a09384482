"""What the pages of the Effects tab share."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from explorer.app import kit
from explorer.app.effects.feed import Feed, Reports
from explorer.app.effects.study import study_of
from explorer.app.session import Session
from explorer.draw.spec import Spec, board
from explorer.lab.running.executors import Executor
from explorer.lab.statistics.scores import Metric

T = TypeVar("T")
BLANK = board([], (0, 1), (0, 1))


class Page:
    title: ClassVar[str]
    follows_study: ClassVar[bool] = True
    widget: Any

    @classmethod
    def suits(cls, session: Session) -> bool:
        return True

    def __init__(self, session: Session) -> None:
        self._session, self._study = session, study_of(session)

    def update(self) -> None:
        """Follow the session and the study. It is called only while the page is chosen."""

    def drop_stale(self) -> None:
        """Drop work that the session has moved on from. It is called even when out of sight."""

    def leave(self) -> None:
        """Another page is chosen."""

    def stop(self) -> None:
        """End any work that is under way."""


class WorkingPage(Page, Generic[T]):
    """A page with slow work of its own."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._note = kit.html(css="rx-note")
        self._feed: Feed[T] = Feed(self._study.loop, session, self._show, self._fail)

    def stop(self) -> None:
        self._feed.stop()

    def _start(self, work: Callable[[Executor], Reports[T]]) -> None:
        self._clear()
        self._say("Simulating…")
        self._feed.start(work)

    def _say(self, *sentences: str) -> None:
        self._note.value = kit.safe(" ".join(sentences))

    def _fail(self, message: str) -> None:
        self._clear()
        self._note.value = f'<span class="rx-failure" role="alert">{kit.safe(message)}</span>'

    def _show(self, report: T) -> None:
        raise NotImplementedError

    def _clear(self) -> None:
        raise NotImplementedError


def metric_options(metrics: Mapping[str, Metric]) -> list[tuple[str, str]]:
    return [(metric.label, name) for name, metric in metrics.items()]


def untitled(spec: Spec) -> Spec:
    """A figure for a page that says in its own words what the figure rests on."""
    layout = {key: value for key, value in spec["layout"].items() if key not in ("title", "height")}
    return {"data": spec["data"], "layout": layout | {"margin": layout["margin"] | {"t": 10}}}
