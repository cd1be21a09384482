"""Pages of the Odds tab: any two stacks in an arena, and every species against every other."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.plot import Plot
from explorer.app.session import Session
from explorer.core.errors import RulesError
from explorer.core.words import humanised
from explorer.draw.spec import board
from explorer.odds.exactness import blind_spot
from explorer.record.ruleset import RuleSet

from ..arena import Duel, all_duels, duel
from ..arena_charts import duel_spec, matchups_spec
from ..bestiary import Creature, bestiary
from ..tables import spoken

_MOST = 30
_LEGEND = (
    "The sides keep to stack limits, and fight to the end. A cell is the share of hit points that "
    "the attacker keeps, less the defender's: above 0 favours the attacker."
)
_STACK = 6  # enough for every swarm


def exact_figures(rules: RuleSet) -> dict[str, str]:
    """For the effect strip, which shows the first that has moved. Only a changed creature's duels
    can move, and a new winner comes before a new margin."""
    if blind_spot(rules, "duel"):  # the Odds tab says why
        return {}
    species = bestiary(rules).species
    duels = {"8 biters v 2 reapers": (duel(rules, {"biter": 8}, {"reaper": 2}), "biter", "reaper")}
    for size, name in (
        (1, "{}s v {}s, one a side"),
        (_STACK, f"{{}}s v {{}}s, up to {_STACK} a side"),
    ):
        for one, row in zip(species, all_duels(rules, size), strict=True):
            for other, result in zip(species, row, strict=True):
                duels[name.format(spoken(one), spoken(other))] = result, one, other
    winners = {f"Winner of {name}": _winner(*each) for name, each in duels.items()}
    left = {f"Left after {name}": _left(*each) for name, each in duels.items()}
    return winners | left


def _winner(result: Duel, attacker: str, defender: str) -> str:
    if not result.winner or attacker == defender:
        return humanised(result.winner or "draw")
    return humanised(attacker if result.winner == "attacker" else defender) + "s"


def _left(result: Duel, attacker: str, defender: str) -> str:
    points = f", {max(result._hit_points(-1))} hp" if result.winner else ""
    return _winner(result, attacker, defender) + points


class StackPicker:
    """Rows of a species, a count and the wounds of each."""

    def __init__(self, session: Session, title: str, changed: Callable[[], None]) -> None:
        self._session, self._changed = session, changed
        self._rows = kit.column()
        more = kit.button(session, "Add a species", self._add_another)
        heading = kit.row(kit.html(f"<b>{title}</b>"), more, css="rx-quiet")
        self.widget = kit.column(heading, self._rows)

    def add(self, species: str, count: int) -> None:
        known = bestiary(self._session.rules).species
        inputs = (
            kit.dropdown([(humanised(name), name) for name in known], species),
            w.BoundedIntText(count, min=0, max=_MOST, description="Count"),
            w.BoundedIntText(0, min=0, max=_MOST, description="Wounds"),
        )
        for each in inputs:
            kit.watch(self._session, each, lambda _: self._changed())
        self._rows.children += (kit.row(*inputs),)

    def creatures(self) -> list[Creature]:
        rows = [[each.value for each in row.children] for row in self._rows.children]
        return [(species, wounds) for species, count, wounds in rows for _ in range(count)]

    def _add_another(self) -> None:
        known, present = bestiary(self._session.rules).species, dict(self.creatures())
        self.add(next((name for name in known if name not in present), known[0]), 1)
        self._changed()


class ArenaPanel:
    title = "Arena"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._sides = [StackPicker(session, t, self.update) for t in ("Attackers", "Defenders")]
        self._sides[0].add("biter", 8)
        self._sides[1].add("reaper", 2)
        self._headline, self._story = kit.html(css="rx-headline"), kit.html(css="rx-exchanges")
        self._plot = Plot()
        self.widget = kit.column(
            kit.row(*(side.widget for side in self._sides), css="rx-inputs rx-arena"),
            self._headline,
            kit.row(self._plot, self._story, css="rx-charts"),
        )

    def update(self) -> None:
        stacks = [side.creatures() for side in self._sides]
        try:
            result = duel(self._session.rules, *stacks)
        except RulesError as error:
            self._headline.value, self._story.value = kit.safe(humanised(str(error))), ""
            self._plot.show(board([], (0, 1), (0, 1)))
            return
        verdict, before = result._verdict(), self._baseline_verdict(stacks)
        was = f" Before your changes: {kit.safe(before)}" if before not in ("", verdict) else ""
        self._headline.value = f"<big>{kit.safe(verdict)}</big>{was}"
        self._plot.show(duel_spec(result._rows()))
        self._story.value = _table(result._rows())

    def _baseline_verdict(self, stacks: list[list[Creature]]) -> str:
        try:
            return duel(self._session.baseline, *stacks)._verdict()
        except RulesError:  # such wounds would have killed them
            return ""


def _table(rows: list[dict[str, Any]]) -> str:
    columns = ("exchange", "attackers", "defenders", "powers")
    header = "".join(f"<th>{humanised(name)}</th>" for name in columns)
    cells = [[row["exchange"] or "Start", *(row[name] for name in columns[1:])] for row in rows]
    lines = ["".join(f"<td>{kit.safe(cell)}</td>" for cell in line) for line in cells]
    return f"<table><tr>{header}</tr>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


class MatchupPanel:
    title = "Matchups"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._size = kit.watch(
            session, kit.slider("Creatures a side", 1, 1, 10), lambda _: self.update()
        )
        self._legend = kit.html(css="rx-help")
        self._plot = Plot()
        inputs = kit.row(self._size, self._legend, css="rx-inputs rx-matchups")
        self.widget = kit.column(inputs, kit.row(self._plot, css="rx-charts"))

    def update(self) -> None:
        rules = self._session.rules
        try:
            duels = all_duels(rules, self._size.value)
        except RulesError as error:
            self._legend.value = kit.safe(error)
            self._plot.show(board([], (0, 1), (0, 1)))
            return
        self._legend.value = _LEGEND
        self._plot.show(matchups_spec(bestiary(rules).species, duels))
