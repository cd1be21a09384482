"""Has the app follow what a cell does to `app.game`, so that an undo there cuts nothing."""

from IPython.core.getipython import get_ipython

from explorer.app.session import Session

_EVENT = "post_run_cell"


class Cells:
    def __init__(self, session: Session) -> None:
        self._session, self._shell = session, get_ipython()
        if self._shell:
            self._mark()
            session.listen("position", self._mark)
            self._shell.events.register(_EVENT, self._follow)

    def _mark(self) -> None:
        self._catch_up = self._session.mark("changed in a cell")

    def _follow(self, result: object) -> None:
        self._session.action(lambda: self._catch_up(), clears=False)()

    def close(self) -> None:
        if self._shell:
            self._shell.events.unregister(_EVENT, self._follow)
