"""The Versions page: keep the present rules under a name, switch between versions, compare them."""

from contextlib import closing
from functools import partial
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.effects.feed import Reports
from explorer.app.effects.pages import WorkingPage, untitled
from explorer.app.hub import Offer
from explorer.app.plot import Plot
from explorer.app.session import Session
from explorer.app.variants import KeptVariants
from explorer.core.errors import RulesError
from explorer.lab.charts.runs import marked_game
from explorer.lab.reports import differences, html_table
from explorer.lab.running.executors import Executor
from explorer.lab.running.live import Shelf, stream
from explorer.lab.variants import Variants
from explorer.record.ruleset import RuleSet

_MOST_COMPARED = 10
_SECONDS = 120.0


class VersionsPage(WorkingPage[tuple[Variants, bool]]):
    """A comparison names its versions, so it stays true whatever becomes of the present rules."""

    title = "Versions"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        new = [KeptVariants(session.history, session.rules.name)]
        self._kept: KeptVariants = self._study.kept.setdefault(
            (self.title, session.rules.name), new
        )[0]
        self._left_out = set[str]()
        self._listed: object = None
        self._result: Variants | None = None
        self._name = w.Text(placeholder="A name for the present rules")
        self._remark = w.Text(placeholder="A note, if you like")
        self._games = kit.dropdown((f"{count:,} games", count) for count in (400, 1600, 100))
        self._run = kit.button(session, "Compare", self._compare)
        self._stop = kit.button(session, "Stop", self.stop)
        keep = kit.button(session, "Keep these rules", self._keep, primary=True)
        self._list, self._table = kit.column(css="rx-versions"), kit.html(css="rx-effects")
        self._plot = Plot("260px", session.action(self._open))
        inputs = self._name, self._remark, keep, self._games, self._run, self._stop
        body = kit.column(self._list, self._note, self._plot, self._table, css="rx-scroll")
        self.widget = kit.column(kit.row(*inputs, css="rx-inputs rx-naming"), body)
        self._clear()

    def update(self) -> None:
        study, versions = self._study, self._kept.listed()
        state = [*versions], study.sides, self._kept.troubles
        if state != self._listed:
            self._listed = state
            original = self._line("", study.sides[0].named("Original rules"))
            lines = [self._line(id, rules) for id, rules in versions.items()]
            hint = "Move some rules, give them a name, and keep them. They will be here next time."
            words = " ".join(self._kept.troubles) or hint * (not lines)
            kit.refill(self._list, [original, *lines, kit.html(kit.safe(words), "rx-help")])

    def stop(self) -> None:
        if self._feed.busy and self.widget.comm:
            self._tell(self._result, "Stopped early.")
        super().stop()

    def _line(self, id: str, rules: RuleSet) -> Any:
        session, present = self._session, rules == self._study.rules
        tick = w.Checkbox(id not in self._left_out, indent=False, tooltip="Compare this one")
        kit.watch(session, tick, lambda _: self._left_out.symmetric_difference_update({id}))
        changes = "; ".join(differences(self._study.sides[0], rules))
        words = kit.safe(" · ".join(filter(None, (changes, rules.note * bool(id)))))
        switch = partial(self._switch, rules)
        keys = [kit.button(session, "In use" if present else "Switch to", switch, disabled=present)]
        keys.append(
            kit.button(session, "Remove", partial(self._remove, id, rules), disabled=not id)
        )
        return kit.row(tick, kit.html(f"<b>{kit.safe(rules.title)}</b> {words}"), *keys)

    def _keep(self) -> None:
        if not self._name.value.strip():
            raise RulesError("Type a name for these rules first.")
        rules = self._study.rules.named(self._name.value, self._remark.value.strip())
        kin = self._kept.listed().items()
        if same := [id for id, each in kin if each.title.casefold() == rules.title.casefold()]:
            offer = Offer("", "Replace it", partial(self._add, rules, same))
            self._session.say(f"There is a version called {rules.title} already.", offer=offer)
        else:
            self._add(rules, [])

    def _add(self, rules: RuleSet, replaced: list[str]) -> None:
        try:
            self._kept.keep(rules)
            for id in replaced:
                self._kept.remove(id)
            self._name.value = self._remark.value = ""
            self._session.say(f"Kept {rules.title}.")
        finally:
            self.update()

    def _remove(self, id: str, rules: RuleSet) -> None:
        self._kept.remove(id)
        self.update()
        offer = Offer("", "Bring it back", partial(self._add, rules, []))
        self._session.say(f"Removed {rules.title}.", offer=offer)

    def _switch(self, rules: RuleSet) -> None:
        rules.design.check_playable()
        # Without its title, which would cling to whatever the sliders make of it next.
        self._session.set_rules(RuleSet(rules.design, rules.params, self._study.sides[0].label))

    def _compare(self) -> None:
        study, games = self._study, self._games.value
        every = {"": study.sides[0].named("Original rules"), **self._kept.listed()}
        chosen = [rules for id, rules in every.items() if id not in self._left_out]
        chosen += [study.rules.named("Present rules")] * (study.rules not in every.values())
        if not 2 <= len(chosen) <= _MOST_COMPARED:
            raise RulesError(
                f"Tick 2 to {_MOST_COMPARED} versions to compare, not {len(chosen)}. Present rules "
                "that you have not kept count as one."
            )
        bots = study.bots

        def work(executor: Executor) -> Reports[tuple[Variants, bool]]:
            stores, result = [Shelf().store(rules, bots, games) for rules in chosen], None
            with closing(stream(stores, executor, _SECONDS)) as reports:
                for runs in reports:
                    if runs:
                        result = Variants(runs)
                        result._sentences()  # outside the lock
                    yield (result, False) if runs and result else None
            yield (result, True) if result else None

        self._start(work)
        kit.show(self._stop, True)

    def _show(self, report: tuple[Variants, bool]) -> None:
        self._result, done = report
        kit.show(self._plot, True)
        self._plot.layout.height = f"{130 + 36 * len(self._result.titles)}px"
        self._plot.show(untitled(self._result._spec()))
        self._table.value = html_table(self._result._rows()).replace("$", "<span>$</span>")
        self._tell(self._result, "" if done else "Still playing.")
        kit.show(self._stop, not done)

    def _tell(self, result: Variants | None, state: str) -> None:
        _, method, *findings = result._sentences() if result else ("", "")
        self._note.value = "<br>".join(map(kit.safe, [f"{state} {method}", *findings]))
        kit.show(self._stop, False)

    def _open(self, point: Any) -> None:
        if self._result and (place := marked_game(point)):
            session, run = self._session, self._result._runs[place[0]]
            news = f"This is simulated game {place[1]} of {self._result.titles[place[0]]}."
            session.watch(run.game(place[1]), news, session.baseline)

    def _clear(self) -> None:
        self._result, self._table.value = None, ""
        kit.show(self._plot, False)
        kit.show(self._stop, False)
