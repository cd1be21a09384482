"""The Export drawer's offline pages, of what the app shows."""

from collections.abc import Callable
from pathlib import Path

from explorer.app.session import Session
from explorer.odds.battles import has_battles
from explorer.odds.combat.rules import COMBAT_PARAMS
from explorer.pages.kit import export_kit
from explorer.pages.odds import around, export_odds
from explorer.pages.replay import export_replay
from explorer.pages.worksheet import export_worksheet
from explorer.record.ruleset import RuleSet


def _moved_dice(session: Session) -> list[str]:
    rules, before = session.rules.params, session.baseline.params
    return [p.name for p in COMBAT_PARAMS if rules.get(p.name) != before.get(p.name)]


def _has_odds(rules: RuleSet) -> bool:
    return has_battles(rules) or "export_odds" in rules.design.odds


def _replay(session: Session, path: Path) -> None:
    export_replay(session.game, path)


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


def _kit(paper: str) -> Callable[[Session, Path], None]:
    def write(session: Session, path: Path) -> None:
        export_kit(session.rules, path, paper)

    return write


PAGES: tuple[tuple[str, str, Callable[[Session, Path], None], Callable[[RuleSet], bool]], ...] = (
    ("Replay, as a page", "-replay.html", _replay, lambda rules: True),
    ("Odds explorer, as a page", "-odds.html", _odds, _has_odds),
    ("Worksheet with answers", "-worksheet.html", _worksheet, has_battles),
    ("Kit to print, A4", "-kit-a4.html", _kit("A4"), lambda rules: True),
    ("Kit to print, Letter", "-kit-letter.html", _kit("Letter"), lambda rules: True),
)
