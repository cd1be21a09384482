"""Markov chains to look into: the states of a battle, and the squares of the Monopoly board."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError
from explorer.core.params import whole
from explorer.core.rules import Rules, checked_rules
from explorer.core.words import counted, listed, percent
from explorer.draw.spec import Spec
from explorer.odds.battles import checked_armies, checked_fight
from explorer.odds.results import Result

if TYPE_CHECKING:
    import pandas as pd

    from explorer.games.monopoly.landing import Token
    from explorer.odds.combat.chain import Grid

MOST_A_SIDE = 30  # 961 states
STAGES = {"dice": "Dice only", "jail": "Dice and jail", "cards": "Dice, jail and cards"}


@dataclass(frozen=True, repr=False, eq=False)
class Transition(Result):
    """A Markov chain that moves once a roll, and starts in its first state."""

    _names: tuple[str, ...]
    _matrix: Grid

    @cached_property
    def matrix(self) -> pd.DataFrame:
        """The chance that one roll leads from the row's state to the column's."""
        import pandas as pd

        rows, columns = (pd.Index(self._names, name=name) for name in ("from", "to"))
        return pd.DataFrame(self._matrix, index=rows, columns=columns)

    def after(self, rolls: int) -> pd.Series[float]:
        """Where the chain stands after so many rolls."""
        import numpy as np

        rolls = whole("rolls", rolls, 0, 1_000_000)
        if rolls > 500:
            return self._series(np.linalg.matrix_power(self._matrix, rolls)[0])
        chances = np.eye(1, len(self._names))[0]
        for _ in range(rolls):
            chances = chances @ self._matrix
        return self._series(chances)

    @property
    def long_run(self) -> pd.Series[float]:
        """Where the chain spends its time in the end."""
        raise NotImplementedError

    def _series(self, chances: Grid) -> pd.Series[float]:
        import pandas as pd

        return pd.Series(chances, index=pd.Index(self._names, name="state"), name="probability")


@dataclass(frozen=True, repr=False, eq=False)
class BattleChain(Transition):
    """A state is the armies left, as "3 v 2". Those with a 0 are absorbing, and come last."""

    attackers: int
    defenders: int
    _states: tuple[tuple[int, int], ...]

    @cached_property
    def long_run(self) -> pd.Series[float]:
        fight = checked_fight(self._rules, dict(self._support))
        passes = fight.chain(self.attackers, self.defenders).endings()
        passes[1:, 1:] = 0
        return self._series(passes[tuple(zip(*self._states, strict=True))])

    @cached_property
    def expected_rolls(self) -> float:
        """How many rolls the battle takes on average."""
        import numpy as np

        going = sum(map(all, self._states))
        stays = np.eye(going) - self._matrix[:going, :going]
        return float(np.linalg.solve(stays, np.ones(going))[0])

    def _ended(self, chances: pd.Series[float]) -> tuple[float, float]:
        """The chances that the attacker has won, and that the defender has."""
        pairs = list(zip(self._states, chances, strict=True))
        return sum(p for (_, d), p in pairs if not d), sum(p for (a, _), p in pairs if not a)

    def _spec(self, **options: Any) -> Spec:
        from explorer.odds.chain_charts import battle_chain_spec

        return battle_chain_spec(self, **options)

    def _sentence(self) -> str:
        endings = sum(not all(state) for state in self._states)
        return (
            f"{self.attackers} v {self.defenders} is a chain of {len(self._states)} states, "
            f"{endings} of them absorbing. It lasts {self.expected_rolls:.2f} rolls on average, "
            f"and the attacker wins {percent(self._ended(self.long_run)[0])} of the time."
        )


def battle_chain(rules: Rules, attackers: int, defenders: int, **support: Any) -> BattleChain:
    import numpy as np

    fight = checked_fight(rules, support)
    start = checked_armies(attackers, defenders, MOST_A_SIDE)
    moves: dict[tuple[int, int], dict[tuple[int, int], float]] = {}
    waiting = [start]
    while waiting:
        if (state := waiting.pop()) not in moves:
            a, d = state
            chances = fight.losses(a, d).items() if a and d else [((0, 0), 1)]
            moves[state] = {(a - lost, d - killed): float(p) for (lost, killed), p in chances}
            waiting += moves[state]
    states = sorted(moves, key=lambda state: (not all(state), -state[0], -state[1]))
    index = {state: number for number, state in enumerate(states)}
    matrix = np.zeros((len(states), len(states)))
    for state, onward in moves.items():
        matrix[index[state], [index[each] for each in onward]] = list(onward.values())
    names = tuple(f"{a} v {d}" for a, d in states)
    return BattleChain(rules, support, names, matrix, *start, tuple(states))


@dataclass(frozen=True, repr=False, eq=False)
class BoardChain(Transition):
    """A state is a square, with the doubles rolled so far or the tries made in jail.

    `after` and `long_run` add up the states of each square, and name it as "24 Illinois Avenue".
    """

    stage: str
    dice: str
    jail: str
    _squares: tuple[int, ...]  # of each state

    @cached_property
    def long_run(self) -> pd.Series[float]:
        return self._series(self._steady)

    @cached_property
    def _steady(self) -> Grid:
        from explorer.games.monopoly.landing import steady_shares

        return steady_shares(self._matrix)

    def _series(self, chances: Grid) -> pd.Series[float]:
        import numpy as np
        import pandas as pd

        names = pd.Index(_square_names(), name="square")
        return pd.Series(np.bincount(self._squares, chances, len(names)), names, name="probability")

    def _between_squares(self) -> Grid:
        """The matrix from square to square, with each square's states in their long-run mix."""
        import numpy as np

        square_of = np.eye(len(_square_names()))[list(self._squares)]
        flows: Grid = square_of.T @ (self._steady[:, None] * self._matrix) @ square_of
        totals = flows.sum(axis=1, keepdims=True)
        return flows / np.where(totals > 0, totals, 1)

    def _likeliest(self) -> str:
        shares = self.long_run
        top = [(*str(name).split(" ", 1), share) for name, share in shares.nlargest(3).items()]
        ends = listed(f"{name} (square {number}, {share:.2%})" for number, name, share in top)
        if shares.max() - shares.min() < 1e-9:
            return f"In the long run every square gets {shares.max():.2%} of the rolls."
        return f"In the long run the most rolls end on {ends}."

    def _spec(self, **options: Any) -> Spec:
        from explorer.odds.chain_charts import board_chain_spec

        return board_chain_spec(self, **options)

    def _sentence(self) -> str:
        states = counted(len(self._names), "state")
        return f"{STAGES[self.stage]} ({self.dice}): a chain of {states}. {self._likeliest()}"


def _square_names() -> list[str]:
    from explorer.games.monopoly.board import SQUARES

    return [f"{number} {square.name}" for number, square in enumerate(SQUARES)]


def _state_name(token: Token, square: str) -> str:
    if token.tries is not None:
        return f"{square}, inside after {counted(token.tries, 'try')}"
    return square + f", after {counted(token.doubles, 'double')}" * bool(token.doubles)


def board_chain(
    rules: Rules, stage: str = "cards", dice: str | None = None, jail: str = "pay"
) -> BoardChain:
    from explorer.games.monopoly.landing import roll_chain

    tokens, matrix = roll_chain(rules, dice, jail, stage)
    squares = _square_names()
    names = tuple(_state_name(token, squares[token.square]) for token in tokens)
    places = tuple(token.square for token in tokens)
    return BoardChain(rules, {}, names, matrix, stage, dice or rules.params.move_dice, jail, places)


def transition(
    rules: Rules,
    attackers: int | None = None,
    defenders: int | None = None,
    *,
    stage: str | None = None,
    dice: str | None = None,
    jail: str | None = None,
    **support: Any,
) -> BattleChain | BoardChain:
    """The Markov chain of a battle, if armies are given, or else of the Monopoly board.

    The board's `stage` is "dice" (tokens only move), "jail" (Go to Jail and too many doubles
    count) or "cards" (everything does). `dice` and `jail` are as for `landing`.
    """
    options = {"stage": stage, "dice": dice, "jail": jail}
    board = {name: value for name, value in options.items() if value is not None}
    has_board = "monopoly" in checked_rules(rules).design.sections
    if attackers is not None and defenders is not None and not board:
        return battle_chain(rules, attackers, defenders, **support)
    if attackers is None and defenders is None and not support and (board or has_board):
        return board_chain(rules, **board)
    raise RulesError(
        "Ask either for a battle, as transition(rules, attackers=3, defenders=2), or for the "
        "Monopoly board, as transition(rules, stage='jail')."
    )
