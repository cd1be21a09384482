"""The board as a Markov chain to look into."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from explorer.core.params import Param
from explorer.core.rules import Rules
from explorer.core.words import counted, listed
from explorer.draw.spec import Spec
from explorer.odds.chain_charts import HEIGHT, matrix_spec
from explorer.odds.combat.chain import Grid
from explorer.odds.transitions import Transition
from explorer.pages.odds import Case, Topic

from .board import Track, track_of
from .dice import checked_dice
from .landing import HABIT, Token, roll_chain, steady_shares
from .picture.shares import shares_spec

STAGES = {"dice": "Dice only", "jail": "Dice and jail", "cards": "Dice, jail and cards"}


def _labels(track: Track) -> list[str]:
    return [f"{square.index} {square.name}" for square in track.squares]


@dataclass(frozen=True, repr=False, eq=False)
class BoardChain(Transition):
    """A state is a square, with the doubles rolled so far or the tries made in jail.

    The chances add up the states of each square, and name it as "24 Illinois Avenue".
    """

    stage: str
    dice: str
    jail: str
    _squares: tuple[int, ...]  # of each state
    _track: Track

    _place = "square"

    @property
    def places(self) -> list[str]:
        return _labels(self._track)

    @cached_property
    def _long_run(self) -> Grid:
        return steady_shares(self.array)

    def _by_place(self, by_state: Grid) -> Grid:
        return np.asarray(np.bincount(self._squares, by_state, self._track.size), float)

    def _between_squares(self) -> Grid:
        """The matrix from square to square, with each square's states in their long-run mix."""
        square_of = np.eye(self._track.size)[list(self._squares)]
        flows: Grid = square_of.T @ (self._long_run[:, None] * self.array) @ square_of
        totals = flows.sum(axis=1, keepdims=True)
        return flows / np.where(totals > 0, totals, 1)

    def _likeliest(self) -> str:
        shares, squares = self.chances(), self._track.squares
        top = sorted(squares, key=lambda square: -shares[square.index])[:3]
        ends = listed(f"{s.name} (square {s.index}, {shares[s.index]:.2%})" for s in top)
        if shares.max() - shares.min() < 1e-9:
            return f"In the long run every square gets {shares.max():.2%} of the rolls."
        return f"In the long run the most rolls end on {ends}."

    def _spec(self, rolls: int | None = None, matrix: bool = False) -> Spec:
        """The board after so many rolls from Go, or in the long run; or the matrix, by squares."""
        if matrix:
            names = self.places
            numbers = {at: str(at) for at in range(0, len(names), 5 * -(-len(names) // 60))}
            return matrix_spec(names, self._between_squares().tolist(), numbers, "square")
        spec = shares_spec(self._track, self.chances(rolls).tolist())
        return spec | {"layout": spec["layout"] | {"height": HEIGHT}}

    def _sentence(self) -> str:
        states = counted(len(self.states), "state")
        return f"{STAGES[self.stage]} ({self.dice}): a chain of {states}. {self._likeliest()}"


def _state_name(token: Token, square: str) -> str:
    if token.tries is not None:
        return f"{square}, inside after {counted(token.tries, 'try')}"
    return square + f", after {counted(token.doubles, 'double')}" * bool(token.doubles)


def board_chain(
    rules: Rules, stage: str = "cards", dice: str | None = None, jail: str = "pay"
) -> BoardChain:
    tokens, matrix = roll_chain(rules, dice, jail, stage)
    labels = _labels(track := track_of(rules))
    names = tuple(_state_name(token, labels[token.square]) for token in tokens)
    places = tuple(token.square for token in tokens)
    return BoardChain(
        rules, {}, names, matrix, stage, dice or rules.params.move_dice, jail, places, track
    )


class Squares(Topic):
    """The odds explorer's page on where rolls end."""

    title = "where the rolls end"
    usual = ("dice", "jail", "doubles_to_jail")
    own = ("dice", "jail", "move_dice", "jail_dice", "jail_rolls", "doubles_to_jail")

    def __init__(self, rules: Rules) -> None:
        dice = Param("dice", rules.params.move_dice, "What tokens move by.", accept=checked_dice)
        self.options = {"dice": dice, "jail": HABIT}

    def values(self, param: Param, now: Any) -> list[Any]:
        if param.accept is checked_dice:
            return list(dict.fromkeys([now, "2d6", "2d10", "1d20"]))
        return super().values(param, now)

    def case(self, rules: Rules, options: dict[str, Any]) -> Case:
        chain = board_chain(rules, **options)
        return {"headline": chain._likeliest(), "figure": chain._spec()}
