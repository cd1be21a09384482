"""The rule panel, built from the declarations. A group's controls are made when it is opened."""

from collections.abc import Sequence
from html import escape
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.session import Session
from explorer.core.errors import RulesError, unknown
from explorer.core.params import Param
from explorer.core.words import humanised, shown

_FEATURED = "Key rules"
_MOST_FOUND = 20


class RuleRow:
    """One parameter: its name, marks, control and help."""

    def __init__(self, session: Session, param: Param) -> None:
        self._session, self._param = session, param
        self._label = kit.html(css="rx-rule-name")
        self._reset = kit.button(session, "", self._restore, icon="undo", tooltip="Reset this rule")
        value = session.rules.params[param.name]
        self._input = kit.watch(session, kit.param_input(param, value), self._set)
        help = kit.html(kit.safe(param.help), css="rx-help")
        switch = isinstance(param.default, bool)
        head = kit.row(*[self._input] * switch, self._label, self._reset, css="rx-rule-head")
        css = f"rx-rule rx-param-{param.name}"
        self.widget = kit.column(head, *[self._input] * (not switch), help, css=css)
        self.update()

    def update(self) -> None:
        param = self._param
        value, before = self._session.rules.params[param.name], self._before()
        tags = [
            ("ruling", "Our reading of a gap in the author's rules", param.ruling),
            ("set-up", "Changing this restarts the game", param.setup),
        ]
        marks = "".join(f' <i title="{escape(why)}">{tag}</i>' for tag, why, due in tags if due)
        was = f" <em>was {kit.safe(shown(before))}</em>" if value != before else ""
        self._label.value = f'<b title="{param.name}">{kit.safe(param.title)}</b>{marks}{was}'
        kit.show(self._reset, value != before)
        kit.set_value(self._input, value)

    def _before(self) -> Any:
        return self._session.baseline.params.get(self._param.name, self._param.default)

    def _restore(self) -> None:
        self._set(self._before())

    def _set(self, value: Any) -> None:
        value = round(value, 10) if isinstance(value, float) else value  # a slider's 0.1 + 0.2
        try:
            self._session.tweak(**{self._param.name: value})
        except RulesError:
            self.update()
            raise


class Group:
    """A heading that opens and closes."""

    def __init__(self, session: Session, title: str, params: Sequence[Param]) -> None:
        self._session, self._title, self._params = session, title, params
        self._rows: list[RuleRow] = []
        self._heading = kit.button(
            session, title, self.toggle, icon="caret-right", _dom_classes=("rx-group",)
        )
        self._body = kit.column()
        self.widget = kit.column(self._heading, self._body)
        self.update()

    def toggle(self) -> None:
        self._rows = [] if self._rows else [RuleRow(self._session, each) for each in self._params]
        kit.refill(self._body, [row.widget for row in self._rows])
        self.update()

    def update(self) -> None:
        changed = len(changed_params(self._session) & {param.name for param in self._params})
        self._heading.description = self._title + (f" ({changed} changed)" if changed else "")
        self._heading.icon = "caret-down" if self._rows else "caret-right"
        for row in self._rows:
            row.update()


def changed_params(session: Session) -> set[str]:
    before = session.baseline.params
    return {
        name for name, value in session.rules.params.items() if value != before.get(name, value)
    }


class RulePanel:
    def __init__(self, session: Session, show: Sequence[str] | None) -> None:
        self._session = session
        self._show = [show] if isinstance(show, str) else show
        for name in self._show or ():
            if name not in session.rules.params:
                raise unknown("parameter", name, session.rules.params)
        self._groups: list[Group] = []
        self._search = w.Text(placeholder="Search rules")
        kit.watch(session, self._search, lambda _: self._list())
        self._presets = kit.watch(session, kit.dropdown(()), self._use_preset)
        self._body, self._count = kit.column(css="rx-scroll"), kit.html()
        self._reset = kit.button(session, "Reset", lambda: session.set_rules(session.baseline))
        self._swap = kit.button(session, "", session.swap)
        foot = kit.row(self._count, self._reset, self._swap, css="rx-foot")
        self.widget = kit.column(self._search, self._presets, self._body, foot, css="rx-rules")
        session.listen("design", self.lay_out)
        session.listen("rules", self._update)
        session.listen("position", self._update_swap)

    def lay_out(self) -> None:
        presets = self._session.rules.design.presets
        with kit.quietly(self._presets), kit.quietly(self._search):
            self._presets.options = [("Use a preset…", ""), *((humanised(n), n) for n in presets)]
            self._presets.value = self._search.value = ""
        kit.show(self._presets, bool(presets) and not self._lesson())
        kit.show(self._search, not self._lesson())
        self._list()

    def _lesson(self) -> list[Param]:
        declared = self._session.rules.design.params
        return [declared[name] for name in self._show or () if name in declared]

    def _list(self) -> None:
        self._groups = [Group(self._session, *each) for each in self._grouped().items()]
        self._groups[0].toggle()
        kit.refill(self._body, [group.widget for group in self._groups])
        self._update()
        self._update_swap()

    def _grouped(self) -> dict[str, list[Param]]:
        design, words = self._session.rules.design, self._search.value.casefold().split()
        params = list(design.params.values())
        if self._lesson():
            return {"Rules": self._lesson()}
        if words:
            about = {p: f"{p.name} {p.title} {p.group} {p.help}".casefold() for p in params}
            found = [param for param in params if all(word in about[param] for word in words)]
            found.sort(key=lambda p: words[0] not in f"{p.name} {p.title}".casefold())
            more = f", the first {_MOST_FOUND} shown" if len(found) > _MOST_FOUND else ""
            return {f"{len(found)} found{more}": found[:_MOST_FOUND]}
        key = [p for p in params if p.own] + [design.params[name] for name in design.featured]
        groups = {_FEATURED: key}
        for param in sorted(params, key=lambda param: param.group == "Rounds"):
            groups.setdefault(param.group, []).append(param)
        return groups

    def _update(self) -> None:
        for group in self._groups:
            group.update()
        count = len(changed_params(self._session))
        self._count.value = f"{count} changed" if count else "Move a rule to see what it does."
        kit.show(self._reset, bool(count))

    def _update_swap(self) -> None:
        kit.show(self._swap, self._session.other is not None)
        original = self._session.showing_original
        self._swap.description = "Changed game" if original else "Original game"

    def _use_preset(self, name: str) -> None:
        with kit.quietly(self._presets):
            self._presets.value = ""
        if name:
            self._session.tweak(name)
            help = self._session.rules.design.presets[name].help
            self._session.say(f"{help} {self._session.message}", self._session.failed)
