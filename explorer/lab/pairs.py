"""One game under two rule sets, and the step at which the two part."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from textwrap import wrap
from typing import Any

from explorer.core.params import whole
from explorer.core.rules import checked_rules
from explorer.core.seating import Players
from explorer.core.words import listed
from explorer.draw.position import together
from explorer.draw.spec import Spec, text
from explorer.lab.charts.one_game import board_spec
from explorer.lab.charts.runs import titled
from explorer.lab.reports import Charted, differences
from explorer.lab.running.job import checked_seed
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet


def recorded(game: Game) -> Game:
    """A copy of a game that is recorded as far as bots can take it, with the same cursor."""
    copy = game.copy()
    if not game.seating.people:
        copy.play().goto(game.position)
    return copy


class SideBySide(Charted):
    """Two games, `a` and `b`. Both cursors start at the step where they part."""

    def __init__(self, a: Game, b: Game) -> None:
        self.a, self.b = recorded(a), recorded(b)
        self.goto(self.parting or 0)

    @cached_property
    def parting(self) -> int | None:
        """The first step that differs, or None if the games are the same throughout."""
        for step in range(min(self.a.steps, self.b.steps) + 1):
            if not _alike(self.a, self.b, step):
                return step
        return None

    def goto(self, position: int) -> None:
        """Move both cursors. The shorter game stays at its end."""
        position = whole("position", position, 0, max(self.a.steps, self.b.steps))
        for game in (self.a, self.b):
            game.goto(min(position, game.steps))

    def _spec(self, board: str | None = None) -> Spec:
        games = self.a, self.b
        spec = together([board_spec(game, board) for game in games])
        layout = spec["layout"]
        for name, suffix, left, game in zip("ab", ("", "2"), (0, 0.51), games, strict=True):
            layout[f"xaxis{suffix}"]["domain"] = [left, left + 0.49]
            layout[f"yaxis{suffix}"]["domain"] = [0.14, 1]
            sentence = game.text()
            lines = wrap(f"{name}, step {game.position}: {sentence}", 60)
            place: dict[str, Any] = {"xref": "paper", "yref": "paper", "x": left + 0.245, "y": 0.13}
            layout["annotations"].append(
                place
                | {"text": "<br>".join(map(text, lines)), "showarrow": False}
                | {"xanchor": "center", "yanchor": "top"}
            )
        layout["height"] = 480
        return titled(spec, *self._sentences())

    def _sentences(self) -> list[str]:
        changes = listed(differences(self.a.rules, self.b.rules)) or "The same rules"
        if self.parting is None:
            return [f"{changes}, seed {self.a.seed}", "The two games do not part."]
        round = self.a.log[self.parting].round
        where = f"at step {self.parting}, in round {round}" if self.parting else "in the set-up"
        return [f"{changes}, seed {self.a.seed}", f"The games part {where}."]

    def _rows(self) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [("Game", "At the cursor", "Last step")]
        for name, game in (("a", self.a), ("b", self.b)):
            steps = game.position, game.steps
            rows.append((name, *(game.text(step) for step in steps)))
        return rows


def _alike(a: Game, b: Game, step: int) -> bool:
    """Whether the same happened, with the same result on the boards that both games have."""
    one, other = a.log[step].event, b.log[step].event
    here, there = a.whole_view(step).sections, b.whole_view(step).sections
    boards = (here.keys() & there.keys()) - {"core", "state"}
    same_event = (one.kind, one.seat, one.data) == (other.kind, other.seat, other.data)
    return same_event and all(vars(here[name]) == vars(there[name]) for name in boards)


def side_by_side(
    a: RuleSet | Game, b: RuleSet | Game, players: Players = None, seed: int | None = 1
) -> SideBySide:
    """Play two rule sets on one seed, or take two games, and find where they part."""
    seed = checked_seed(seed)
    one, other = (
        each if isinstance(each, Game) else Game(checked_rules(each), players, seed)
        for each in (a, b)
    )
    return SideBySide(one, other)
