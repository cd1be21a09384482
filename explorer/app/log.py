"""The log of the whole game, and what has happened to a person since their last turn."""

import re
from collections.abc import Sequence
from typing import Any

from explorer.app import kit
from explorer.app.session import Session
from explorer.app.standings import figure
from explorer.core.words import humanised, shown
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

_PAGE = 100  # steps in one widget, so that a step sends only the last page again
_WATCHING = 12  # lines, until more are asked for: a bot's steps take time to put into words
# The fields by which an event names a second player.
_OTHERS = ("defender", "owner", "loser", "creditor", "partner", "proposer", "ally", "guest", "by")
_BLOWS = ("attacked", "rolled", "rolled_at_sea", "fleets_met", "bid")  # their outcome says it all


class Log:
    """Newest first; the style sheet turns it round."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._newest = kit.html()
        self._earlier = kit.button(session, "Show all earlier steps", self._show_all)
        self._pages: dict[int, tuple[object, Any]] = {}
        self._whole: object = None  # the entry whose log a spectator wanted in full
        self._lines = kit.column(self._newest, self._earlier, css="rx-lines")
        self.widget = kit.column(self._lines, css="rx-log")

    def update(self) -> None:
        game = self._session.game
        last = game.position
        whole = game.seating.people or self._whole is self._session.entry
        first = 0 if whole else max(last - _WATCHING + 1, 0)
        changes = dict(game.rule_changes)
        self._newest.value = _line(game, last, changes)
        old, self._pages = self._pages, {}
        for index, start in enumerate(range(first, last, _PAGE)):
            steps = range(start, min(start + _PAGE, last))
            was, page = old.get(index) or (None, kit.html())
            showing = game.lineage, game.viewer, steps
            if was != showing:
                page.value = "".join(_line(game, step, changes) for step in steps)
            self._pages[index] = showing, page
        pages = [page for _, page in reversed(self._pages.values())]
        kit.refill(self._lines, [self._newest, *pages, self._earlier])
        kit.show(self._earlier, first > 0)

    def _show_all(self) -> None:
        self._whole = self._session.entry
        self.update()


def _line(game: Game, step: int, changes: dict[int, RuleSet]) -> str:
    line = f"<div>{kit.safe(game.text(step))}</div>"
    if step in changes:
        change = kit.safe(_change(game.rules_after(step - 1), changes[step]))
        line += f'<div class="rx-rule-change">{change}</div>'
    return line


def _change(old: RuleSet, new: RuleSet) -> str:
    moved = [
        f"{new.design.params[name].title} {shown(old.params[name])} → {shown(value)}"
        for name, value in new.params.items()
        if value != old.params.get(name, value)
    ]
    return f"The rules change here{': ' * bool(moved)}{'; '.join(moved)}."


def rules_notice(game: Game) -> str:
    """The panel shows the latest rules, so say when the step on the board had others."""
    later = [step for step, _ in game.rule_changes if step > game.position]
    if not later:
        return ""
    change = _change(game.rules_after(later[0] - 1), game.rules_after(later[0]))
    return change.replace("here", f"later, after step {later[0]:,}", 1)


def recap_html(game: Game, seat: int, columns: Sequence[str]) -> str:
    """What the others have done to this seat, from the end of its last turn to its next."""
    log, last = game.log, game.position
    since = last
    while since and (log[since].kind, log[since].seat) != ("turn_ended", seat):
        since -= 1
    if not since and not game.round:
        return ""
    since = since or min(game.turn_ends[0], last)
    mine = (
        s for s in range(since, last + 1) if (log[s].kind, log[s].seat) == ("turn_started", seat)
    )
    until = next(mine, last)
    then, now = game.view(since).standing(seat), game.view(until).standing(seat)
    moved = [
        f"{kit.safe(humanised(name).lower())} {figure(then[name]) or 'no'}\xa0→\xa0"
        f"{figure(now[name]) or 'no'}"
        for name in columns
        if name in then and then[name] != now.get(name, then[name])
    ]
    told = [game.text(s) for s in range(since + 1, until + 1) if _concerns(game, s, seat)]
    if not (moved or told):
        return ""
    heading = f"Since your last turn{': ' * bool(moved)}{', '.join(moved)}"
    count = f" <small>({len(told)} events)</small>" * (len(told) > 2)
    lines = "".join(f"<div>{kit.safe(each)}</div>" for each in told)
    return f"<details open><summary>{heading}{count}</summary><div>{lines}</div></details>"


def _concerns(game: Game, step: int, seat: int) -> bool:
    event = game.event(step)
    if event.kind in _BLOWS or event.kind == "turn_started":
        return False
    said = event.kind in ("house_rule", "house_secret")
    if said and game.answered(seat, step - 1) and event.seat in (seat, None):
        return False  # it only tells what they chose
    if event.seat == seat:
        return True
    if said:
        return bool(re.search(rf"\b{re.escape(game.seating.names[seat])}\b", game.text(step)))
    return any(type(value := event.data.get(name)) is int and value == seat for name in _OTHERS)
