"""What the Export drawer can write, of what the app shows."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from explorer.app.session import Session
from explorer.odds.battles import has_battles
from explorer.odds.combat.rules import COMBAT_PARAMS
from explorer.pages.kit import export_kit
from explorer.pages.odds import around, export_odds
from explorer.pages.replay import export_replay
from explorer.pages.worksheet import export_worksheet
from explorer.record.ruleset import RuleSet

RULE_FILE = ".toml"


class Export(NamedTuple):
    label: str
    ending: str  # of the suggested name, after the rule set's
    write: Callable[[Session, Path], object]
    offered: Callable[[RuleSet], bool] = lambda rules: True


def _rulebook(session: Session, path: Path) -> None:
    session.rules.rulebook(session.baseline).save(path)


def _moved_dice(session: Session) -> list[str]:
    rules, before = session.rules.params, session.baseline.params
    return [p.name for p in COMBAT_PARAMS if rules.get(p.name) != before.get(p.name)]


def _has_odds(rules: RuleSet) -> bool:
    return has_battles(rules) or "export_odds" in rules.design.odds


def _odds(session: Session, path: Path) -> None:
    """Over the rules of the dice that were moved, from before to after, or else the usual ones."""
    rules, vary = session.rules, {}
    for name in _moved_dice(session)[:3]:
        values = around(rules.design.params[name], rules.params[name])
        both = {*values, session.baseline.params[name]}
        vary[name] = values if len(both) == len(values) else sorted(both)
    export_odds(rules, path, vary or None)


def _worksheet(session: Session, path: Path) -> None:
    """If the dice were changed, the last question is about that change."""
    if _moved_dice(session):
        export_worksheet(session.baseline, path, changed=session.rules)
    else:
        export_worksheet(session.rules, path)


def _kit(paper: str) -> Export:
    def write(session: Session, path: Path) -> None:
        export_kit(session.rules, path, paper)

    return Export(f"Kit to print, {paper}", f"-kit-{paper.lower()}.html", write)


EXPORTS = (
    Export("Rulebook to print", "-rulebook.html", _rulebook),
    Export("Rulebook in Markdown", "-rulebook.md", _rulebook),
    Export("Rule file", RULE_FILE, lambda session, path: session.rules.save(path)),
    Export("Replay, as a page", "-replay.html", lambda it, path: export_replay(it.game, path)),
    Export("Odds explorer, as a page", "-odds.html", _odds, _has_odds),
    Export("Worksheet with answers", "-worksheet.html", _worksheet, has_battles),
    _kit("A4"),
    _kit("Letter"),
)
