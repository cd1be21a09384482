"""The teaching tools as panels: pages of the Odds tab, or the heart of a small widget."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from zlib import crc32

import ipywidgets as w
from traitlets import TraitError

from explorer import odds
from explorer.app import kit
from explorer.app.plot import Plot
from explorer.app.screen import screens
from explorer.app.session import Session
from explorer.app.tally_file import TallyFile
from explorer.core.errors import FileError, RulesError
from explorer.core.words import counted, listed, percent
from explorer.draw.spec import Spec, as_figure, board
from explorer.odds.battles import has_battles
from explorer.odds.checks import Check
from explorer.odds.paths import Path
from explorer.odds.results import in_words
from explorer.odds.samples import MOST_ROLLS, Sample
from explorer.odds.spaces import SampleSpace
from explorer.odds.tallies import SIMULATED, Typed
from explorer.odds.transitions import BattleChain, battle_chain
from explorer.record.ruleset import RuleSet

Shown = tuple[str, Sequence[Spec]]  # a headline, and a figure for each plot


class Lesson:
    """Inputs, a headline and plots. An error takes the headline's place."""

    title: str
    about: Sequence[str] = ()  # the parameters to show beside it, if not those of combat

    def __init__(self, session: Session, inputs: Sequence[Any], *beside: Any, plots: int = 1):
        self._session = session
        self._headline = kit.html(css="rx-headline")
        self._plots = [Plot() for _ in range(plots)]
        charts = kit.row(*beside, *self._plots, css="rx-charts")
        controls = kit.row(*inputs, css="rx-inputs")
        self.widget = kit.column(controls, self._headline, charts, css="rx-lesson")
        for each in (*inputs, *beside):
            if each.has_trait("value"):
                kit.watch(session, each, lambda _: self.update())

    def update(self) -> None:
        try:
            headline, specs = self._work_out()
        except RulesError as error:
            headline, specs = str(error), [board([], (0, 1), (0, 1))] * len(self._plots)
        self._headline.value = kit.safe(headline)
        for plot, spec in zip(self._plots, specs, strict=True):
            plot.show(spec)

    def still(self) -> list[Any]:
        """What it shows now, as HTML and figures."""
        return [self._headline.value, *(as_figure(plot.spec) for plot in self._plots)]

    def _work_out(self) -> Shown:
        raise NotImplementedError


class Armies:
    """Sliders for both sides, and a control for whatever else aids a side under these rules."""

    def __init__(self, session: Session, start: Any, most: int, **armies: int) -> None:
        values = {name: getattr(start, name, usual) for name, usual in armies.items()}
        self._inputs = {
            name: kit.slider(name.capitalize(), value, 1, max(most, value))
            for name, value in values.items()
        }
        for name, param in session.rules.design.support.items():
            value = start._support.get(name, param.default) if start else param.default
            self._inputs[name] = kit.param_input(param, value, param.title)
        self.inputs = list(self._inputs.values())

    @property
    def values(self) -> dict[str, Any]:
        return {name: each.value for name, each in self._inputs.items()}

    def restore(self, values: dict[str, int]) -> None:
        for name in values.keys() & self._inputs.keys():
            with suppress(TraitError):
                self._inputs[name].value = values[name]


class SpacePanel(Lesson):
    title = "Sample space"

    def __init__(self, session: Session, start: SampleSpace | None = None) -> None:
        self._armies = Armies(session, start, 5, attackers=1, defenders=1)
        super().__init__(session, self._armies.inputs)

    def _work_out(self) -> Shown:
        space = odds.sample_space(self._session.rules, **self._armies.values)
        shares = (
            f"{in_words(k)}: {percent(ways / space.ways)}." for k, ways in space.counts.items()
        )
        return " ".join([space._sentence(), *shares]), [space._spec()]


class SamplePanel(Lesson):
    title = "Rolling"

    def __init__(self, session: Session, start: Sample | None = None) -> None:
        self._armies = Armies(session, start, 5, attackers=3, defenders=2)
        self._seed = start.seed if start else session.game.seed
        self._rolls = len(start._rolls) if start else 1
        self._outcome = kit.dropdown([("", start.outcome if start else None)], label="Follow")
        self._wanted = self._outcome.value  # it comes back when the rules allow it again
        kit.watch(session, self._outcome, partial(setattr, self, "_wanted"))
        keys = [
            kit.button(session, f"Roll {more:,}", partial(self._roll, more), primary=True)
            for more in (1, 10, 100, 1000, 10_000)
        ]
        again = kit.button(session, "Start again", self._restart)
        super().__init__(session, [*self._armies.inputs, self._outcome, kit.row(*keys, again)])

    def _roll(self, more: int) -> None:
        self._rolls = min(self._rolls + more, MOST_ROLLS)
        self.update()

    def _restart(self) -> None:
        self._seed, self._rolls = secrets.randbelow(1_000_000), 1
        self.update()

    def _work_out(self) -> Shown:
        rules, armies = self._session.rules, self._armies.values
        possible = odds.roll(rules, **armies)
        outcome = self._wanted if self._wanted in possible else None
        sample = odds.sample(rules, rolls=self._rolls, seed=self._seed, outcome=outcome, **armies)
        with kit.quietly(self._outcome) as menu, menu.hold_sync():
            if (options := tuple((in_words(each), each) for each in possible)) != menu.options:
                menu.options = options
            menu.value = sample.outcome
        return f"Last roll: {sample._last_roll()}. {sample._sentence()}", [sample._spec()]


class CheckPanel(Lesson):
    """Whatever is typed goes to a file at once, and takes the place of the cell's own tallies."""

    title = "Real dice"

    def __init__(self, session: Session, start: Check | None = None) -> None:
        self._armies = Armies(session, start, 5, attackers=3, defenders=2)
        given = "\n".join(
            f"{SIMULATED}: " * each.simulated + " ".join(map(str, each.counts))
            for each in (start._tallies if start else ())
        )
        box = "{}-{attackers}v{defenders}".format(session.rules.name, **self._armies.values)
        if start and start.simulated < start.rolls:  # other real tallies in the cell are news
            box += f"-{crc32(given.encode()):08x}"
        self._file = TallyFile(box)
        armies, typed = self._file.read()
        self._has_typed = bool(typed.strip())
        self._note = kit.html(css="rx-kept")
        if self._has_typed:
            self._armies.restore(armies)
            self._note.value = f"Your tallies, from {kit.safe(self._file.name)}"
        elif start and start.simulated:
            self._note.value = "<b>These lines are simulated.</b> Replace them with yours."
        text = typed if self._has_typed else given
        self._tallies = w.Textarea(text, placeholder="A line for each team")
        self._order = kit.html()
        kit.watch(session, self._tallies, lambda _: self._keep())
        for each in self._armies.inputs:
            kit.watch(session, each, lambda _: self._keep() if self._has_typed else None)
        desk = kit.column(self._order, self._tallies, self._note)
        super().__init__(session, self._armies.inputs, desk)
        kit.styled(self.widget, "rx-tallies")
        kit.watch(session, self._tallies, lambda _: self.update())

    def _keep(self) -> None:
        self._has_typed = True
        try:
            self._file.write(self._armies.values, self._tallies.value)
            self._note.value = f"Kept in {kit.safe(self._file.name)}"
        except FileError as error:
            self._note.value = f"<b>Not kept: copy your lines elsewhere.</b> {kit.safe(error)}"

    def still(self) -> list[Any]:
        source = self._note.value * self._has_typed
        return [f"{source}<pre>{kit.safe(self._tallies.value)}</pre>", *super().still()]

    def _work_out(self) -> Shown:
        rules, armies = self._session.rules, self._armies.values
        items = "".join(f"<li>{in_words(each)}</li>" for each in odds.roll(rules, **armies))
        self._order.value = f"Each team's counts, in this order:<ol>{items}</ol>"
        if not self._tallies.value.strip():
            raise RulesError("Roll real dice, tally how each roll ends, and type the counts here.")
        check = odds.check(rules, counts=Typed(self._tallies.value), **armies)
        return check._sentence(), [check._spec()]


class ChainPanel(Lesson):
    title = "Battle chain"

    def __init__(self, session: Session, start: BattleChain | None = None) -> None:
        self._armies = Armies(session, start, 10, attackers=3, defenders=2)
        self._rolls = kit.slider("Rolls", 0, 0, 20)
        super().__init__(session, [*self._armies.inputs, self._rolls], plots=2)
        kit.styled(self.widget, "rx-chain")

    def _work_out(self) -> Shown:
        chain, rolls = battle_chain(self._session.rules, **self._armies.values), self._rolls.value
        won, held = map(percent, chain._ended(rolls))
        now = f" After {counted(rolls, 'roll')}: {won} conquered, {held} held." * bool(rolls)
        matrix = chain._spec(matrix=True)
        return chain._sentence() + now, [chain._spec(rolls or None), matrix]


class PathPanel(Lesson):
    title = "Path"

    def __init__(self, session: Session, start: Path | None = None) -> None:
        attackers = start.attackers if start else 12
        self._attackers = kit.slider("Attackers", attackers, 1, max(60, attackers))
        self._names = [leg.territory for leg in start._legs] if start else []
        garrisons = [leg.defenders for leg in start._legs] if start else [3, 1, 2, 4]
        self._garrisons = w.Text(_typed(garrisons), description="Defenders in turn")
        self._aids = {}
        for name, param in session.rules.design.support.items():
            given = _typed(start._support.get(name, []) if start else [])
            box = w.Text(given, description=param.title, placeholder="0", tooltip=param.help)
            self._aids[name] = kit.styled(box, "rx-plan")
        super().__init__(session, [self._attackers, self._garrisons, *self._aids.values()])

    def _work_out(self) -> Shown:
        garrisons = _numbers(self._garrisons.value, "The list of defenders")
        same = garrisons and len(garrisons) == len(self._names)
        defenders = dict(zip(self._names, garrisons, strict=True)) if same else garrisons
        rules, aids = self._session.rules, {}
        for name, box in self._aids.items():
            kind = type(rules.design.support[name].default)  # a 1 stands for True
            if values := [kind(each) for each in _numbers(box.value, box.description)]:
                aids[name] = values if len(values) > 1 else values[0]
        path = odds.path(rules, self._attackers.value, defenders, **aids)
        tip = " Type aid as one number for all, or one for each territory: 0, 1, 0."
        return f"{path._sentence()} One army stays on each.{tip * bool(self._aids)}", [path._spec()]


def _typed(numbers: Any) -> str:
    return ", ".join(str(int(n)) for n in (numbers if isinstance(numbers, list) else [numbers]))


def _numbers(line: str, where: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", line)
    if wrong := [word[:20] for word in words if not re.fullmatch(r"[0-9]{1,12}", word)]:
        raise RulesError(f"{where} must hold whole numbers alone, not {listed(map(repr, wrong))}.")
    return [int(word) for word in words]


_OF_BATTLES: dict[type, Any] = {
    SampleSpace: SpacePanel,
    Sample: SamplePanel,
    Check: CheckPanel,
    BattleChain: ChainPanel,
    Path: PathPanel,
}


def lessons_for(rules: RuleSet) -> dict[type, Any]:
    """The tools that have something to say about these rules, by the result that each shows."""
    lessons = dict(_OF_BATTLES) if has_battles(rules) else {}
    for screen in screens(rules):
        lessons |= screen.lessons
    return lessons
