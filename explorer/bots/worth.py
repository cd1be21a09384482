"""What a position is worth: each seat's chance of winning, judged from the public standings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import copysign, exp, log1p
from numbers import Real
from typing import Any

from explorer.core.fork import Outcome
from explorer.core.table import UNFINISHED

LEAD = "(strength)"  # the first figure of the rule `strength`, as one more standing
OUT = -6.0  # added to the score of a seat that is out of play
KNEE = 0.1  # of a figure's usual size: below it a share or a logarithm says little


def figures(outcome: Outcome, name: str) -> list[float]:
    """One standing, by seat."""
    if name == LEAD:
        firsts = (s[0] if isinstance(s, tuple | list) and s else s for s in outcome.strengths)
        return [float(each) if isinstance(each, Real) else 0.0 for each in firsts]
    return [row.get(name, 0) for row in outcome.standings]


def winners(outcome: Outcome) -> tuple[int, ...]:
    """A game that reaches the round limit goes to its leaders, or bots would play for nothing."""
    if outcome.outcome != UNFINISHED:
        return outcome.winners
    best = max(outcome.strengths)
    leaders = tuple(seat for seat, each in enumerate(outcome.strengths) if each == best)
    return leaders if len(leaders) < len(outcome.strengths) else ()


@dataclass(frozen=True)
class Worth:
    """A softmax over the seats and, if some games have no winner, over nobody too."""

    # By standing: its usual size, and the weights of its share, its logarithm and itself.
    weights: Mapping[str, tuple[float, float, float, float]]
    to_move: float = 0.0
    nobody: tuple[float, float] | None = None  # its score, and what each round adds
    sharing: float = 1.0  # winners in a game that has any

    def chances(self, outcome: Outcome) -> list[float]:
        """Each seat's chance of winning, and last the chance that nobody wins."""
        if outcome.outcome:
            won = winners(outcome)
            return [*(float(seat in won) for seat in range(len(outcome.in_play))), float(not won)]
        scores = [0.0 if plays else OUT for plays in outcome.in_play]
        for name, (size, share, log, linear) in self.weights.items():
            values, knee = figures(outcome, name), KNEE * size
            slope = share / (sum(map(abs, values)) + knee * len(values)) + linear / size
            for seat, value in enumerate(values):
                scores[seat] += slope * value + log * copysign(log1p(abs(value) / knee), value)
        if outcome.next_seat is not None:
            scores[outcome.next_seat] += self.to_move
        scores.append(self.nobody[0] + self.nobody[1] * outcome.round if self.nobody else -1e9)
        top = max(scores)
        *odds, none = (exp(score - top) for score in scores)
        total = sum(odds) + none
        return [*(min(self.sharing * each, total - none) / total for each in odds), none / total]

    def of(self, outcome: Outcome, seat: int) -> float:
        """What a bot plays for: its chance of winning, and a little for a game that nobody wins."""
        chances = self.chances(outcome)
        seats = len(chances) - 1
        return chances[seat] + chances[-1] * (seats > 1) / (2 * seats)


def at_stake(worth: float) -> float:
    """How much a small advantage counts here. Gains are divided by it, to compare positions."""
    return 4 * (worth * (1 - worth) + 0.05)


def is_number(value: Any) -> bool:
    return type(value) in (int, float, bool)
