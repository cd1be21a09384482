"""The Check-up page: one button that says what is broken, with a game to watch for each finding."""

from functools import partial

from explorer.app import kit
from explorer.app.effects.pages import WorkingPage
from explorer.app.session import Session
from explorer.lab.audits.checkup import check_up
from explorer.lab.audits.report import Audit
from explorer.lab.running.job import new_job
from explorer.lab.running.live import SEED

_EFFORTS = (("The usual check", 1.0), ("A quick look", 0.2), ("Thorough", 4.0))
_INVITATION = (
    "A check-up plays thousands of games. It looks for unfair seats, games that stall or are "
    "decided early, rules and options that are dead, ways to beat the field, and too much luck."
)


class CheckUpPage(WorkingPage[Audit]):
    """The work goes on whatever becomes of the rules, and the study keeps its report."""

    title = "Check-up"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._kept: list[Audit] = self._study.kept.setdefault((self.title, session.rules.name), [])
        self._effort = kit.dropdown(_EFFORTS)
        self._stop = kit.button(session, "Stop", self.stop)
        run = kit.button(session, "Check these rules", self._run, primary=True)
        self._faults, self._rest = kit.column(css="rx-faults"), kit.html()
        self._listed: object = None
        body = kit.column(self._faults, self._rest, css="rx-scroll rx-check-up")
        inputs = kit.row(run, self._effort, self._stop, css="rx-inputs")
        self.widget = kit.column(inputs, self._note, body)
        self._draw()

    def update(self) -> None:
        if self._kept:
            self._draw()

    def stop(self) -> None:
        super().stop()
        self._kept[:] = [each.stopped() for each in self._kept]
        if self.widget.comm:
            self._draw()

    def _run(self) -> None:
        job, effort = new_job(self._study.rules, len(self._study.bots), SEED), self._effort.value
        self._start(lambda executor: check_up(job, executor, effort))
        kit.show(self._stop, True)

    def _show(self, report: Audit) -> None:
        self._kept[:] = [report]
        self._draw()

    def _draw(self) -> None:
        report = self._kept[0] if self._kept else None
        kit.show(self._stop, bool(report and report.doing))
        if not report:
            self._say(_INVITATION)
            self._rest.value, self._listed = "", None
            kit.refill(self._faults, [])
            return
        title, method = map(kit.safe, report._heading())
        state = f"{report.doing}… ({report.share:.0%})" if report.doing else ""
        if report.rules != self._study.rules:
            state += " The rules have changed since this began."
        self._note.value = f"<b>{title}.</b> {kit.safe(state)}"
        if (faults := report._faults()) != self._listed:  # a button must outlast a click
            self._listed, session = faults, self._session
            lines = [
                kit.row(
                    kit.html(_line(headline, text)),
                    kit.button(
                        session, "Watch a game", partial(self._watch, report, row, headline)
                    ),
                )
                for row, headline, text in faults
            ]
            kit.refill(self._faults, lines)
        page = ""
        for heading, rest in report._remainder().items():
            page += f"<h4>{heading}</h4>{''.join(f'<p>{_line(*words)}</p>' for words in rest)}"
        self._rest.value = f'{page}<p class="rx-method">{method}</p>'

    def _watch(self, report: Audit, row: int, headline: str) -> None:
        session, game = self._session, report.game(row)
        seated = zip(game.seating.names, game.seating.labels, strict=True)
        odd = [f" {name} is {bot}." for name, bot in seated if game.seating.labels.count(bot) == 1]
        news = f"{headline}: this is simulated game {game.seating.number}.{''.join(odd)}"
        session.watch(game, news, session.baseline)

    def _clear(self) -> None:
        self._kept.clear()
        self._draw()


def _line(headline: str, text: str) -> str:
    return f"<b>{kit.safe(headline)}.</b> {kit.safe(text)}"
