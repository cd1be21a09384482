"""The effect strip: exact figures at once, and simulated ones as they come."""

from collections.abc import Iterator
from math import isnan

from explorer.engine.errors import RulesError
from explorer.engine.ruleset import RuleSet
from explorer.engine.words import percent
from explorer.figures.scene import plug_ins
from explorer.lab.comparison import Comparison
from explorer.lab.reports import interval
from explorer.lab.run import Run
from explorer.odds.battles import battle, has_battles
from explorer.widgets import kit
from explorer.widgets.effects.study import method, study_of
from explorer.widgets.session import Session

_ALWAYS = {"rounds": "Rounds", "win_seat_0": "First seat wins"}
_THIRD = "lead_changes"


def exact_figures(rules: RuleSet) -> dict[str, str]:
    """What can be worked out exactly. A game adds to it with `exact_figures` in its widgets."""
    figures = {}
    if has_battles(rules):
        try:
            figures["Attacker wins 10 v 10"] = percent(battle(rules, 10, 10).win)
        except RulesError:  # the Odds tab says why
            figures["Attacker wins 10 v 10"] = "unknown"
    for module in plug_ins("explorer.widgets", rules).values():
        figures |= getattr(module, "exact_figures", lambda rules: {})(rules)
    return figures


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
        self.widget = kit.html(css="rx-strip")

    def update(self) -> None:
        study = self._study
        if study.sides is not self._sides:
            self._sides, self._exact = study.sides, "".join(self._exact_cells(study.sides))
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
            simulated = "".join(cells) + _cell("rx-method", title, *method(study))
        self.widget.value = f'<div class="rx-figures">{self._exact}{simulated}</div>'

    def close(self) -> None:
        """Stop any work that is under way."""
        self._study.close()

    def _exact_cells(self, sides: list[RuleSet]) -> Iterator[str]:
        figures = [exact_figures(rules) for rules in sides]
        moved = [label for label, value in figures[-1].items() if value != figures[0].get(label)]
        for label in (moved or list(figures[-1]))[:1]:
            route = " → ".join(each.get(label, "–") for each in figures)
            yield _cell(f"rx-exact{' rx-clear' * bool(moved)}", label, route, "exact")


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
        # Among many metrics, an interval that misses 0 is not yet enough.
        near = effect.change.low > 0 or effect.change.high < 0
        doubt = "not yet clear" if near else "no clear change"
        note = effect.size if effect.clear else f"{doubt} ({effect.size})"
        css = f"rx-simulated{' rx-clear' * effect.clear}"
        yield _cell(css, label, effect.route, note.replace(" points", ""))
