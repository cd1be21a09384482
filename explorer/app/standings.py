"""Beside the board: the log of sentences, the players' table, and the chart over the rounds."""

from bisect import bisect_left
from collections.abc import Sequence
from fnmatch import fnmatchcase
from html import escape

from explorer.app import kit
from explorer.app.plot import Plot
from explorer.app.screen import Outsider, outsiders, screens
from explorer.app.session import Session
from explorer.core.view import View
from explorer.core.words import humanised, listed
from explorer.draw.history import history_spec
from explorer.record.game import Game
from explorer.record.timeline import Step

_SETTLING = ("game_started", "turn_ended", "round_ended")
_ROUND_MARKS = ("round_started", "game_over")


def goal_html(view: View) -> str:
    """What wins the game, or at its end what has."""
    goals = [screen.goal for screen in screens(view.rule_set) if screen.goal]
    goal, core = goals[-1] if goals else None, view.core
    if core.winners:
        figures = view.standing(core.winners[0]).items()
        first = [f"{humanised(name).lower()} {figure(value)}" for name, value in figures][:1]
        reason = goal.reason(view) if goal else "".join(first)
        winners = listed(map(view.name, core.winners))
        return f"<b>{kit.safe(winners)} won{': ' * bool(reason)}{kit.safe(reason)}.</b>"
    if not goal:
        return ""
    own = view.rule_set.design.own_rules
    if not core.set_up or any(rule.how != "on" and rule.target in goal.rules for rule in own):
        return ""
    return f"<b>To win:</b> {kit.safe(goal.target(view))}."


def players_html(game: Game, view: View, columns: Sequence[str]) -> str:
    if any(rule.own for rule in game.rules.design.rules):
        built_in = [name for section in view.sections.values() for name in section.COLUMNS]
        own = [t for t in view.core.tallies if not any(fnmatchcase(t, each) for each in built_in)]
        columns = [*columns, *own]
    tellers = [screen.secrets for screen in screens(game.rules) if screen.secrets]
    rows, footer = [], ""
    for seat, player in enumerate(game.seating.labels):
        visible = view.viewer in (None, seat)
        secrets = " ".join(line for tell in tellers if visible for line in tell(view, seat))
        footer = secrets if view.viewer == seat else footer
        standing = view.standing(seat)
        state = "rx-moving" if seat == view.core.seat else ""
        state = "rx-out" if view.core.set_up and not view.in_play(seat) else state
        who = "person" if player == "human" else player.partition("(")[0]
        cells = "".join(f"<td>{figure(standing.get(name))}</td>" for name in columns)
        rows.append(
            f'<tr class="{state}" title="{escape(secrets)}"><th>{kit.badge(seat, view.name(seat))}'
            f" <small>{kit.safe(who)}</small></th>{cells}</tr>"
        )
    between_rounds = view.core.seat is None and game.log[game.position].kind not in _ROUND_MARKS
    for other in outsiders(view):
        glyph = f'<span style="color:{other.look.colour}">{other.look.glyph}</span>'
        cells = "".join(f"<td>{figure(other.standing.get(name))}</td>" for name in columns)
        rows.append(
            f'<tr class="{"rx-moving" * between_rounds}"><th>{glyph}&nbsp;{kit.safe(other.name)}'
            f"</th>{cells}</tr>"
        )
    header = "".join(f"<th>{kit.safe(humanised(name))}</th>" for name in columns)
    return (
        f"<table><thead><tr><th></th>{header}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
        f'<div class="rx-secrets">{kit.safe(footer)}</div>'
    )


def figure(value: object) -> str:
    if isinstance(value, bool) or value is None:
        return "yes" if value else ""
    return f"{value:,.10g}" if isinstance(value, int | float) else kit.safe(value)


class History:
    """One figure of the standing, over the rounds so far. A click on it goes to that round."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._known: list[tuple[Step, list[dict[str, float]], list[Outsider]]] = []  # by round
        self.widget = kit.styled(Plot(on_click=session.action(self._go)), "rx-history")

    def update(self, view: View, column: str) -> None:
        game, settled = self._session.game, self._session.game.position
        # The last point moves when a turn ends, so most steps leave the chart as it is.
        while settled and not view.core.outcome and game.log[settled].kind not in _SETTLING:
            settled -= 1
        rounds = range(view.round + 1)
        del self._known[len(rounds) :]
        for number in rounds:
            index = min(self._last_step_of(number), settled)
            if number >= len(self._known) or self._known[number][0] is not game.log[index]:
                then = game.whole_view(index)
                seated = [*map(then.standing, then.seats)]
                self._known[number:] = [(game.log[index], seated, outsiders(then))]
        looks = {each.name: each.look for *_, others in self._known for each in others}
        values: list[list[float | None]] = []
        for _, seated, others in self._known:
            present = {each.name: each.standing.get(column) for each in others}
            values.append([*(each.get(column, 0) for each in seated), *map(present.get, looks)])
        names = [*view.core.names, *looks]
        spec = history_spec(humanised(column), names, values, view.round, [*looks.values()])
        self.widget.show(spec)

    def _last_step_of(self, number: int) -> int:
        steps = self._session.game.log
        return max(bisect_left(steps, number + 1, key=lambda step: step.round) - 1, 0)

    def _go(self, number: int) -> None:
        self._session.move(lambda game: game.goto(self._last_step_of(number)))
