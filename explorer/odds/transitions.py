"""Markov chains to look into: the states of a battle, or whatever a game hands over."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.core.errors import RulesError
from explorer.core.params import whole
from explorer.core.rules import Rules, checked_rules
from explorer.core.words import counted, percent
from explorer.draw.spec import Spec
from explorer.odds.battles import checked_armies, checked_fight, has_battles
from explorer.odds.chain_charts import matrix_spec, states_spec
from explorer.odds.combat.chain import Grid
from explorer.odds.particular import handed_over
from explorer.odds.results import Result

if TYPE_CHECKING:
    import pandas as pd

MOST_A_SIDE = 30  # 961 states


@dataclass(frozen=True, repr=False, eq=False)
class Transition(Result):
    """A Markov chain that moves once a roll, and starts in its first state."""

    states: tuple[str, ...]
    array: Grid  # the chance that one roll leads from the row's state to the column's

    _place = "state"

    @property
    def places(self) -> Sequence[str]:
        """What `chances` has a chance for."""
        return self.states

    def chances(self, rolls: int | None = None) -> Grid:
        """Where the chain stands after so many rolls, or else in the long run, as an array."""
        if rolls is None:
            return self._by_place(self._long_run)
        rolls = whole("rolls", rolls, 0, 1_000_000)
        if rolls > 500:
            return self._by_place(np.linalg.matrix_power(self.array, rolls)[0])
        chances = np.eye(1, len(self.states))[0]
        for _ in range(rolls):
            chances = chances @ self.array
        return self._by_place(chances)

    @cached_property
    def matrix(self) -> pd.DataFrame:
        """The array, with the names of the states."""
        import pandas as pd

        rows, columns = (pd.Index(self.states, name=name) for name in ("from", "to"))
        return pd.DataFrame(self.array, index=rows, columns=columns)

    def after(self, rolls: int) -> pd.Series[float]:
        """The chances after so many rolls, with the names of the places."""
        return self._series(self.chances(whole("rolls", rolls, 0, 1_000_000)))

    @cached_property
    def long_run(self) -> pd.Series[float]:
        """Where the chain spends its time in the end."""
        return self._series(self.chances())

    @cached_property
    def _long_run(self) -> Grid:
        raise NotImplementedError

    def _by_place(self, by_state: Grid) -> Grid:
        return by_state.copy()

    def _series(self, chances: Grid) -> pd.Series[float]:
        import pandas as pd

        return pd.Series(chances, pd.Index(self.places, name=self._place), name="probability")


@dataclass(frozen=True, repr=False, eq=False)
class BattleChain(Transition):
    """A state is the armies left, as "3 v 2". Those with a 0 are absorbing, and come last."""

    attackers: int
    defenders: int
    _armies: tuple[tuple[int, int], ...]

    @cached_property
    def _long_run(self) -> Grid:
        fight = checked_fight(self._rules, dict(self._support))
        endings = fight.chain(self.attackers, self.defenders).endings()
        return np.asarray(endings[tuple(zip(*self._armies, strict=True))])

    @cached_property
    def expected_rolls(self) -> float:
        """How many rolls the battle takes on average."""
        going = sum(map(all, self._armies))
        stays = np.eye(going) - self.array[:going, :going]
        return float(np.linalg.solve(stays, np.ones(going))[0])

    def _ended(self, rolls: int | None) -> tuple[float, float]:
        """The chances that the attacker has won, and that the defender has."""
        pairs = list(zip(self._armies, self.chances(rolls), strict=True))
        return sum(p for (_, d), p in pairs if not d), sum(p for (a, _), p in pairs if not a)

    def _spec(self, rolls: int | None = None, matrix: bool = False) -> Spec:
        """Each state with its chance after so many rolls, or else its name; or the matrix."""
        if matrix:
            some = dict(list(enumerate(self.states))[:: 1 + len(self.states) // 18])
            return matrix_spec(self.states, self.array.tolist(), some, "state")
        chances = None if rolls is None else self.chances(rolls).tolist()
        when = "" if rolls is None else f", after {counted(rolls, 'roll')}"
        title = f"The chain of {self.attackers} v {self.defenders}{when}"
        return states_spec(self._armies, self.states, self.array, chances, title)

    def _sentence(self) -> str:
        endings = sum(not all(state) for state in self._armies)
        return (
            f"{self.attackers} v {self.defenders} is a chain of {len(self._armies)} states, "
            f"{endings} of them absorbing. It lasts {self.expected_rolls:.2f} rolls on average, "
            f"and the attacker wins {percent(self._ended(None)[0])} of the time."
        )


def battle_chain(rules: Rules, attackers: int, defenders: int, **support: Any) -> BattleChain:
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


def transition(
    rules: Rules,
    attackers: int | None = None,
    defenders: int | None = None,
    *,
    stage: str | None = None,
    dice: str | None = None,
    jail: str | None = None,
    **support: Any,
) -> Transition:
    """The Markov chain of a battle, if armies are given, or else of the Monopoly board.

    The board's `stage` is "dice" (tokens only move), "jail" (Go to Jail and too many doubles
    count) or "cards" (everything does). `dice` and `jail` are as for `landing`.
    """
    options = {"stage": stage, "dice": dice, "jail": jail}
    board = {name: value for name, value in options.items() if value is not None}
    has_board = "transition" in checked_rules(rules).design.odds
    if attackers is not None and defenders is not None and not board:
        return battle_chain(rules, attackers, defenders, **support)
    if (
        attackers is None
        and defenders is None
        and not support
        and (board or has_board or not has_battles(rules))
    ):
        chain: Transition = handed_over(rules, "transition")(rules, **board)
        return chain
    raise RulesError(
        "Ask either for a battle, as transition(rules, attackers=3, defenders=2), or for the "
        "Monopoly board, as transition(rules, stage='jail')."
    )
