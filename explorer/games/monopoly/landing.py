"""Where Monopoly's rolls end in the long run, from a Markov chain with a step for each roll."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.core.errors import RulesError
from explorer.core.params import Param
from explorer.core.rules import Rules
from explorer.odds.exactness import Assumption, check_exact

from .board import track_of
from .dice import dice_named

ASSUMED = (
    Assumption(
        "change how tokens move",
        fields=("position", "jailed"),
        nested=("decks",),
        modelled=(
            "roll_and_move", "land", "draw_monopoly_card", "go_to_jail", "roll_in_jail",
            "pay_fine", "use_release_card",
        ),
        route=("monopoly_turn",),
        may_end=True,
        may_act=True,
    ),
)  # fmt: skip
HABIT = Param("jail", "pay", "Leave jail at once, or stay.", choices=("pay", "stay"))
STAGE = Param("stage", "cards", "The last rule to count.", choices=("dice", "jail", "cards"))


class Token(NamedTuple):
    """Where a token stands between two rolls."""

    square: int
    doubles: int = 0  # rolled so far in this turn
    tries: int | None = None  # failed so far, if it sits in jail


def square_shares(rules: Rules, dice: str | None = None, jail: str = "pay") -> list[float]:
    """What `rx.odds.landing` gives, as a list, for which pandas need not load."""
    (tokens, matrix), size = roll_chain(rules, dice, jail), track_of(rules).size
    shares = np.bincount([token.square for token in tokens], steady_shares(matrix), size)
    return list(map(float, shares))


def steady_shares(matrix: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each state's share in the long run: the shares that add up to 1 and that no roll changes."""
    identity = np.eye(len(matrix))
    system = matrix.T - identity
    system[0] = 1
    return np.linalg.solve(system, identity[0]).clip(0)


def roll_chain(
    rules: Rules, dice: str | None = None, jail: str = "pay", stage: str = "cards"
) -> tuple[list[Token], NDArray[np.float64]]:
    """The states that a token can reach from Go, and the chance of a roll from each to each.

    The stage "dice" only moves, "jail" adds Go to Jail and too many doubles, "cards" the rest.
    """
    check_exact(rules, "landing")
    if not isinstance(dice, str | None):
        raise RulesError(f"Write dice as text, such as '2d6' or '1d20', not {dice!r}.")
    walk = _Walk(rules, rules.params.move_dice if dice is None else dice, jail, stage)
    tokens, steps = [Token(0)], []
    known = set(tokens)
    for token in tokens:
        for after, chance in walk.roll(token):
            steps.append((token, after, chance))
            if after not in known:
                known.add(after)
                tokens.append(after)
    tokens.sort(key=lambda token: (token.tries is not None, token.doubles, token))
    place = {token: index for index, token in enumerate(tokens)}
    matrix = np.zeros((len(tokens), len(tokens)))
    for token, after, chance in steps:
        matrix[place[token], place[after]] += chance
    return tokens, matrix


class _Walk:
    def __init__(self, rules: Rules, dice: str, jail: str, stage: str) -> None:
        self._params, self._stage = rules.params, STAGE.check(stage)
        self._track = track = track_of(rules)
        self._moves, self._escapes = (
            _round_the_board(dice, track.size),
            _round_the_board(rules.params.jail_dice, track.size),
        )
        may_pay = rules.params.jail_rolls > 1 or rules.params.fine_on_last_try
        self._jailed = Token(
            track.jail, tries=None if HABIT.check(jail) == "pay" and may_pay else 0
        )
        self._stops = [list(self._act_on(square)) for square in range(track.size)]

    def roll(self, token: Token) -> Iterator[tuple[Token, float]]:
        in_jail = token.tries is not None
        for (steps, doubles), chance in (self._escapes if in_jail else self._moves).items():
            run = token.doubles + 1 if doubles and not in_jail and self._stage != "dice" else 0
            if run >= self._params.doubles_to_jail:
                yield self._jailed, chance
            elif (
                token.tries is not None
                and not doubles
                and token.tries + 1 < self._params.jail_rolls
            ):
                yield Token(self._track.jail, tries=token.tries + 1), chance
            else:
                for square, share in self._stops[(token.square + steps) % self._track.size]:
                    yield (self._jailed if square is None else Token(square, run)), chance * share

    def _act_on(self, square: int) -> Iterator[tuple[int | None, float]]:
        """Where a token that lands here ends up. None is jail."""
        kind = self._track.squares[square].kind
        if kind not in self._track.decks or self._stage != "cards":
            yield (None if kind == "go_to_jail" and self._stage != "dice" else square), 1.0
            return
        for card in self._track.decks[kind]:
            steps, each = self._track.steps(card, square), 1 / len(self._track.decks[kind])
            if steps is None:
                yield (None if card.effect == "go_to_jail" else square), each
            else:
                ends = self._act_on((square + steps) % self._track.size)
                yield from ((end, chance * each) for end, chance in ends)


def _round_the_board(dice: str, size: int) -> dict[tuple[int, bool], float]:
    """The dice's chances, with totals that differ by whole laps taken together."""
    chances: dict[tuple[int, bool], float] = {}
    for (total, doubles), chance in dice_named(dice).chances.items():
        chances[total % size, doubles] = chances.get((total % size, doubles), 0) + chance
    return chances
