"""The luck meter: what the dice of battle cost each player, against what they should have."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from math import sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.core.errors import RulesError
from explorer.draw.spec import GREY, Spec, chart
from explorer.lab.charts.one_game import seat_line
from explorer.lab.charts.runs import titled
from explorer.lab.playouts import checked_game
from explorer.lab.reports import Charted, title_of
from explorer.lab.statistics.estimates import Z
from explorer.odds.battles import has_battles
from explorer.odds.combat.fight import fight
from explorer.odds.exactness import check_exact
from explorer.record.edits import EDITED
from explorer.record.game import Game

if TYPE_CHECKING:
    import pandas as pd


class Roll(NamedTuple):
    """One roll, as one of its sides saw it."""

    step: int
    seat: int | None
    lost: int
    expected_lost: float
    killed: int
    expected_killed: float
    variance: float  # of killed less lost

    @property
    def luck(self) -> float:
        return self.killed - self.expected_killed + self.expected_lost - self.lost


class Account(NamedTuple):
    seat: int
    name: str
    rolls: int
    lost: int
    expected_lost: float
    killed: int
    expected_killed: float
    luck: float
    usual: float


class Luck(Charted):
    """Each player's luck with the dice of battle, over the recorded steps of a game."""

    def __init__(self, game: Game, rolls: Iterable[Roll]) -> None:
        self._rules, self._names, self._last = game.rules, game.seating.names, game.steps
        self._rolls = list(rolls)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each seat, in armies.

        `luck` is the armies that it kept, and the enemies that it killed, beyond the odds. Fair
        dice stay within `usual` of nothing about 19 times in 20.
        """
        import pandas as pd

        return pd.DataFrame(self._accounts())

    def _spec(self) -> Spec:
        lines = []
        for seat, name in enumerate(self._names):
            rolls = [roll for roll in self._rolls if roll.seat == seat]
            totals = [round(total, 2) for total in accumulate((r.luck for r in rolls), initial=0.0)]
            lines.append(seat_line(seat, name, [0, *(roll.step for roll in rolls)], totals, "+.1f"))
        axis = {"zeroline": True, "zerolinecolor": GREY}
        spec = chart(lines, "Step", "Luck, in armies", showlegend=True, yaxis=axis)
        return titled(spec, *self._sentences())

    def _accounts(self) -> list[Account]:
        accounts = []
        for seat, name in enumerate(self._names):
            rolls = [roll for roll in self._rolls if roll.seat == seat]
            totals: list[Any] = [sum(roll[field] for roll in rolls) for field in range(2, 6)]
            luck, usual = sum(r.luck for r in rolls), Z * sqrt(sum(r.variance for r in rolls))
            accounts.append(Account._make([seat, name, len(rolls), *totals, float(luck), usual]))
        return accounts

    def _sentences(self) -> list[str]:
        return [
            f"{title_of(self._rules)}: luck with the dice over {self._last:,} steps",
            "Luck is armies kept and enemies killed beyond the odds of each roll.",
        ]

    def _rows(self) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [("Player", "Lost", "Expected", "Luck", "Fair dice give")]
        for each in self._accounts():
            losses = str(each.lost), f"{each.expected_lost:.1f}"
            rows.append((each.name, *losses, f"{each.luck:+z.1f}", f"± {each.usual:.0f}"))
        return rows


def rolls_of(game: Game) -> Iterator[Roll]:
    """The event that ends a battle tells the forces with which its rolls began.

    Those of each later roll follow from the losses, unless something else changes the armies: a
    rule that could is refused, and the rolls that follow an edit in mid-battle are left out.
    """
    rolled: list[int] = []
    edited = False
    for index, step in enumerate(game.log):
        if step.kind == "attacked":  # any rolls before it were another kind of contest
            rolled, edited = [], False
        elif step.kind == EDITED:
            edited = True
        elif step.kind == "rolled" and not edited:
            rolled.append(index)
        elif step.kind == "battle":
            battle = step.event.data
            attackers, defenders = battle["attackers"], battle["defenders"]
            for at in rolled:
                roll = game.log[at].event.data
                check_exact(rules := game.rules_after(at - 1), "battle")
                combat = fight(rules, battle.get("support") or {})
                odds = [(*n, float(p)) for n, p in combat.losses(attackers, defenders).items()]
                mine, theirs = sum(a * p for a, _, p in odds), sum(d * p for _, d, p in odds)
                variance = sum((d - a - theirs + mine) ** 2 * p for a, d, p in odds)
                lost, killed = roll["attacker_losses"], roll["defender_losses"]
                yield Roll(at, step.seat, lost, mine, killed, theirs, variance)
                yield Roll(at, battle["defender"], killed, theirs, lost, mine, variance)
                attackers, defenders = attackers - lost, defenders - killed
            rolled = []


def luck(game: Game) -> Luck:
    """Actual against expected losses in battle, for each player, over the steps recorded so far."""
    if not has_battles(checked_game(game).rules):
        raise RulesError(f"{game.rules.design.title} has no battles with dice to be lucky in.")
    return Luck(game, rolls_of(game))
