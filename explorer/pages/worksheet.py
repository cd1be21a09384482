"""A printable worksheet and its answer sheet: predict, roll, enumerate, simulate, change a rule."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from math import sqrt
from pathlib import Path
from typing import Any

from explorer import odds
from explorer.core.errors import RulesError
from explorer.core.files import PathLike
from explorer.core.own import HOUSE_RULES
from explorer.core.rules import checked_rules
from explorer.core.words import counted, percent
from explorer.odds.battles import checked_armies, checked_fight
from explorer.odds.combat.dice import Losses
from explorer.odds.lesson_charts import letters
from explorer.odds.results import attackers_gain, in_words
from explorer.pages.page import write_page
from explorer.record.rulebook import paragraphs
from explorer.record.ruleset import RuleSet

_ROLLS, _BATTLES = 30, 10
_LARGEST_GRID = 144  # cells that can be filled in by hand

_CONTROLS = """
<nav class="bar">
<label><input type="radio" name="sheet" id="questions" checked> Worksheet</label>
<label><input type="radio" name="sheet" id="answers"> Answer sheet</label>
<label><input type="radio" name="sheet" id="both"> Both</label>
<button id="print" class="primary" hidden>Print</button>
<span id="how">JupyterLab cannot print this. Right-click the file in its list, choose
<b>Open in New Browser Tab</b>, and there press Ctrl+P, or ⌘P on a Mac.</span>
</nav><script>
// A sandbox, such as JupyterLab's viewer or its server's, ignores print() without a word.
const [button, how] = ["print", "how"].map((id) => document.getElementById(id));
if (top === self && origin === "null" && location.protocol.startsWith("http")) {
  how.textContent = "To print, press Ctrl+P, or ⌘P on a Mac.";
} else if (top === self) {
  [button.hidden, how.hidden, button.onclick] = [false, true, () => print()];
}
</script>"""


def export_worksheet(
    rules: RuleSet,
    path: PathLike,
    attackers: int = 3,
    defenders: int = 2,
    *,
    changed: RuleSet | None = None,
) -> Path:
    """Write a worksheet on these rules' dice, and its answer sheet, as one page to print.

    Its last question is about the rules `changed`, by default with ties going the other way.
    """
    checked_fight(rules, {})
    changed = _usual_change(rules) if changed is None else changed
    checked_fight(changed, {})
    if _dice_rules(changed) == _dice_rules(rules):
        raise RulesError(
            "The changed rules have the same dice, so the last question would ask nothing. "
            "Pass, say, changed=rules.tweak(defense_dice=1)."
        )
    armies = checked_armies(attackers, defenders)
    sheets = (_Sheet(rules, changed, *armies, solved).html() for solved in (False, True))
    title = f"{rules.design.title}: who has the edge?"
    return write_page(path, "worksheet", title, _CONTROLS + "".join(sheets))


def _usual_change(rules: RuleSet) -> RuleSet:
    """Ties go the other way. Where that would not matter, the attacker's dice get other sides."""
    turned = rules.tweak(ties="defender" if rules.params.ties == "attacker" else "attacker")
    if odds.roll(turned, 1, 1) != odds.roll(rules, 1, 1):
        return turned
    return rules.tweak(attack_sides=6 if rules.params.attack_sides == 8 else 8)


def _dice_rules(rules: RuleSet) -> list[str]:
    found = paragraphs(checked_rules(rules))
    return [each.text for each in found if each.chapter in ("Combat", HOUSE_RULES)]


@dataclass(frozen=True)
class _Sheet:
    """The questions, with their blanks empty or filled in. One text serves both sheets."""

    rules: RuleSet
    changed: RuleSet
    attackers: int
    defenders: int
    solved: bool

    def html(self) -> str:
        title = f"{escape(self.rules.design.title)}: who has the edge?"
        name = "<b>Answer sheet</b>" if self.solved else f"Name {_LINE} Date {_LINE}"
        parts = {
            "Predict, then roll": self._roll(),
            "Count the ways": self._count(),
            "Expected losses": self._expect(),
            "A whole battle": self._battle(),
            "Change the rule": self._change(),
        }
        questions = "".join(
            f"<section><h2>{number}. {heading}</h2>{part}</section>"
            for number, (heading, part) in enumerate(parts.items(), start=1)
        )
        return (
            f'<article class="{"answers" if self.solved else "questions"}"><h1>{title}</h1>'
            f'<p>{name}</p><p class="rule">{escape(" ".join(_dice_rules(self.rules)))}</p>'
            f"{questions}</article>"
        )

    def _blank(self, answer: object, lines: int = 0) -> str:
        """A short blank, or room for some lines of working."""
        if self.solved:
            return f"<p><ins>{answer}</ins></p>" if lines else f"<ins>{answer}</ins>"
        return f'<p style="height: {1.5 * lines}em"></p>' if lines else _LINE

    def _cell(self, answer: object) -> str:
        return f"<ins>{answer}</ins>" if self.solved else ""

    @property
    def _chances(self) -> dict[Losses, Fraction]:
        return odds.roll(self.rules, self.attackers, self.defenders)

    def _roll(self) -> str:
        def usual(chance: Fraction) -> str:
            mean, spread = _ROLLS * float(chance), 2 * sqrt(_ROLLS * chance * (1 - chance))
            return f"usually {max(mean - spread, 0):.0f} to {min(mean + spread, _ROLLS):.0f}"

        rows = [
            (in_words(losses), "", "", self._cell(usual(p)), self._cell(f"about {_percent(p)}"))
            for losses, p in self._chances.items()
        ]
        return (
            f"<p>An attack of {counted(self.attackers, 'army')} meets {self.defenders}. Guess the "
            f"chance of each way in which one roll can end. Then roll it {_ROLLS} times, with the "
            "same dice each time.</p>"
            + _table(("Outcome", "Your guess", "Tally", "Count", "Share"), rows, "tally")
            + "<p>Pool the whole class's counts. Why trust the pooled shares more than yours?</p>"
            + self._blank("With 4 times the rolls, a share strays about half as far.", 2)
        )

    def _count(self) -> str:
        fight = checked_fight(self.rules, {})
        attack, defense = fight.roller(1, 1).throw
        total, chances = attack.ways * defense.ways, fight.losses(1, 1)
        by_hand = total <= _LARGEST_GRID and len(attack.sides) == len(defense.sides) == 1
        rows = []
        for number, (losses, chance) in enumerate(chances.items(), start=1):
            given, ways = not by_hand and number < len(chances), f"{int(chance * total):,}"
            name = f"{in_words(losses)}{f' ({letters(losses)})' * by_hand}"
            rows.append((name, ways if given else self._cell(ways), self._cell(_exactly(chance))))
        table = _table(("Outcome", "Ways", "Chance"), rows)
        ways = f"The dice can fall in {self._blank(f'{total:,}')} equally likely ways."
        if not by_hand:
            return f"<p>One army attacks one. {ways} Complete the table.</p>{table}"
        return (
            f"<p>One army attacks one. {ways} Mark in each cell who loses an army, and count.</p>"
            f'<div class="beside">{self._grid()}{table}</div>'
        )

    def _grid(self) -> str:
        space = odds.sample_space(self.rules, 1, 1)
        rows = [
            (str(sum(mine)), *(self._cell(letters(losses)) for losses in row))
            for mine, row in zip(space._attack, space._cells, strict=True)
        ]
        heads = ("Attacker ↓ Defender →", *(str(sum(theirs)) for theirs in space._defense))
        return _table(heads, rows, "grid")

    def _is_counted(self, chances: Mapping[Losses, Fraction]) -> bool:
        """Whether these are question 2's answer, which no other question may give away."""
        return chances == odds.roll(self.rules, 1, 1)

    def _expect(self) -> str:
        chances = self._chances
        shown = self._cell if self._is_counted(chances) else str
        rows = [(in_words(losses), shown(_exactly(chance))) for losses, chance in chances.items()]
        given = "Copy from question 2" if self._is_counted(chances) else "These are"
        gain = sum(attackers_gain(losses) * chance for losses, chance in chances.items())
        edge = "The attacker" if gain > 0 else "The defender" if gain else "Neither side"
        working = [
            f"{side}: {_weighted({k: p for k, p in chances.items() if k[at]}, at)}"
            for at, side in enumerate(("Attacker", "Defender"))
        ]
        return (
            f"<p>{given} the exact chances for one roll of {self.attackers} v {self.defenders}."
            f"</p>{_table(('Outcome', 'Chance'), rows)}"
            "<p>How many armies does each side expect to lose in a roll? Who has the edge?</p>"
            + self._blank("<br>".join([*working, f"{edge} has the edge."]), 4)
        )

    def _battle(self) -> str:
        rows, working = [], []
        for a in (1, 2):
            chances = odds.roll(self.rules, a, 1)
            words = (f"{in_words(losses)}: {_percent(p)}" for losses, p in chances.items())
            withheld = self._is_counted(chances) and not self.solved
            rows.append((f"{a} v 1", "As in question 2" if withheld else " · ".join(words)))
            terms = [
                f"{float(p):.3f}" + f" × W({a - lost} v 1)" * (not killed)
                for (lost, killed), p in chances.items()
                if lost < a
            ]
            win = odds.battle(self.rules, a, 1).win
            working.append(
                f"W({a} v 1) = {' + '.join(terms) or 0}, so W({a} v 1) is {_percent(win)}."
            )
        return (
            f"<p>Two armies attack one, and roll until a side is gone. Play this {_BATTLES} times. "
            f"The attacker won {self._blank(f'about {win * _BATTLES:.0f}')} times.</p>"
            f"{_table(('Armies', 'One roll'), rows)}<p>Draw the tree, and work out the attacker's "
            "exact chance W of winning. Start with 1 v 1.</p>"
            + self._blank("<br>".join(working), 6)
        )

    def _change(self) -> str:
        old = _dice_rules(self.rules)
        new = " ".join(text for text in _dice_rules(self.changed) if text not in old)
        gone = " ".join(text for text in old if text not in _dice_rules(self.changed))
        before, after = (odds.battle(each, 10, 10).win for each in (self.rules, self.changed))
        results = (
            f"{in_words(losses)}: {_exactly(p)}."
            for losses, p in odds.roll(self.changed, 1, 1).items()
        )
        return (
            f"<p>{'A new rule' if new else 'This rule is dropped'}: <i>{escape(new or gone)}</i> "
            "Does that change a roll of 1 v 1? Give its chances now.</p>"
            + self._blank(" ".join(results), 3)
            + f"<p>Under the old rule, the attacker wins {_percent(before)} of battles of "
            f"10 v 10. Predict the new figure: {self._blank(_percent(after))}</p>"
        )


_LINE = '<span class="line"></span>'


def _percent(chance: Any) -> str:
    return escape(percent(float(chance)))


def _exactly(chance: Fraction) -> str:
    return f"{chance} = {_percent(chance)}" if chance.denominator < 10**6 else _percent(chance)


def _weighted(chances: Mapping[Losses, Fraction], side: int) -> str:
    terms = " + ".join(f"{losses[side]} × {float(p):.3f}" for losses, p in chances.items())
    mean = float(sum(losses[side] * p for losses, p in chances.items()))
    return f"{terms or 0} = {mean:.2f} armies."


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]], css: str = "") -> str:
    lines = [
        f"<tr><th>{first}</th>{''.join(f'<td>{cell}</td>' for cell in rest)}</tr>"
        for first, *rest in rows
    ]
    header = "".join(f"<th>{head}</th>" for head in heads)
    table = f'<table class="{css}"><thead><tr>{header}</tr></thead>{"".join(lines)}</table>'
    return f'<div class="wide">{table}</div>'
