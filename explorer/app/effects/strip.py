"""The effect strip: exact figures at once, and simulated ones as they come."""

from collections.abc import Callable, Iterator
from functools import cache
from math import isnan

from explorer.app import kit
from explorer.app.effects.study import method, study_of
from explorer.app.screen import screens
from explorer.app.session import Session
from explorer.core.errors import RulesError
from explorer.core.words import percent
from explorer.lab.comparison import Comparison
from explorer.lab.reports import interval
from explorer.lab.run import Run
from explorer.lab.styles import DEPENDS, HOLDS
from explorer.odds.battles import battle, has_battles
from explorer.record.ruleset import RuleSet

Figures = dict[str, str]
Source = Callable[[RuleSet], Figures]

_BATTLE = "Attacker wins 10 v 10"
_ALWAYS = {"rounds": "Rounds", "win_seat_0": "First seat wins"}
_THIRD = "lead_changes"


def _battle_figures(rules: RuleSet) -> Figures:
    try:
        return {_BATTLE: percent(battle(rules, 10, 10).win)} if has_battles(rules) else {}
    except RulesError:  # the Odds tab says why
        return {_BATTLE: "unknown"}


def _sources(rules: RuleSet) -> list[Source]:
    """What can be worked out exactly."""
    return [_battle_figures, *(s.exact_figures for s in screens(rules) if s.exact_figures)]


def _cell(css: str, label: str, value: str, note: str) -> str:
    return (
        f'<div class="rx-figure {css}"><small>{kit.safe(label)}</small> '
        f"<b>{kit.safe(value)}</b> <small>{kit.safe(note)}</small></div>"
    )


class EffectStrip:
    def __init__(self, session: Session) -> None:
        self._study = study_of(session)
        self._study.listeners.append(self.update)
        self._sides: list[RuleSet] = []
        self._exact = ""
        self._baseline: RuleSet | None = None
        self._of_baseline: Callable[[Source], Figures]
        self.widget = kit.html(css="rx-strip")

    def update(self) -> None:
        study = self._study
        if study.sides is not self._sides:
            self._sides, self._exact = study.sides, self._exact_cell(*study.sides)
        if study.error:
            simulated = f'<div class="rx-failure" role="alert">{kit.safe(study.error)}</div>'
        else:
            found = study.findings
            if found is None:
                cells = [_cell("rx-waiting", label, "…", "") for label in _ALWAYS.values()]
            else:
                cells = [
                    *(_changes(found.comparison) if found.comparison else _levels(*found.runs))
                ]
            title = "Effect of your changes" if len(study.sides) == 2 else "No rule changed yet"
            title = f"Trying {found.trying} bots…" if found and found.trying else title
            simulated = "".join(cells) + _cell("rx-method", title, *method(study))
        self.widget.value = f'<div class="rx-figures">{self._exact}{simulated}</div>'

    def close(self) -> None:
        """Stop any work that is under way."""
        self._study.close()

    def _exact_cell(self, baseline: RuleSet, changed: RuleSet | None = None) -> str:
        """The first figure that has moved, or else the first. No later one is worked out."""
        if baseline is not self._baseline:
            self._baseline, self._of_baseline = baseline, cache(lambda source: source(baseline))
        first = ""
        for source in _sources(changed or baseline):
            before = self._of_baseline(source)
            for label, value in (source(changed) if changed else before).items():
                route = f"{before.get(label, '–')} → {value}" if changed else value
                if value != before.get(label):
                    return _cell("rx-exact rx-clear", label, route, "exact")
                first = first or _cell("rx-exact", label, route, "exact")
            if first and not changed:
                break
        return first


def _levels(run: Run) -> Iterator[str]:
    metrics = run._scores.metrics
    for name in (*_ALWAYS, _THIRD):
        metric = metrics[name]
        found = run._scores.estimate(metric)
        label = _ALWAYS.get(name, metric.label)
        yield _cell("rx-simulated", label, metric.shown(found.value), interval(metric, found))


def _changes(comparison: Comparison) -> Iterator[str]:
    """Length, the first seat, and whichever other metric has changed most."""
    effects = comparison._effects
    others = [e for n, e in effects.items() if e.clear and n not in (*_ALWAYS, "turns")]
    third = max(
        (each for each in others if not isnan(each.scaled.value)),
        key=lambda each: (each.metric.headline, abs(each.scaled.value)),
        default=effects[_THIRD],
    )
    for effect in (*map(effects.__getitem__, _ALWAYS), third):
        label = _ALWAYS.get(effect.metric.name, effect.metric.label)
        mark = comparison._styles.mark(effect.metric.name) if comparison._styles else ""
        if effect.clear or mark == DEPENDS:
            note = effect.size + f", {mark}" * (mark in (HOLDS, DEPENDS))
        else:
            note = effect.reading + f" ({effect.size})" * (not effect.hopeless)
        css = f"rx-simulated{' rx-clear' * effect.clear}"
        yield _cell(css, label, effect.route, note.replace(" points", ""))
