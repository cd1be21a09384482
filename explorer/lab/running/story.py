"""How the lead moved in one game, and the order in which it finished."""

from collections.abc import Sequence
from operator import ne
from typing import Any

from explorer.core.table import UNFINISHED

Strengths = list[tuple[bool, Any]]  # by seat: whether it still plays, then the rule `strength`


def places(
    final: Strengths, lasted: Sequence[int], winners: Sequence[int], outcome: str | None
) -> list[int]:
    """By seat, from 1: winners, those still in by strength, the others by how long they lasted.

    Equals share the better place, as do all who are still in at a draw.
    """
    drawn = not winners and outcome != UNFINISHED
    merits = [
        (2,) if seat in winners else (0, lasted[seat]) if not plays else (1, drawn or strength)
        for seat, (plays, strength) in enumerate(final)
    ]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def story(strengths: Sequence[Strengths], winner: int | None) -> dict[str, Any]:
    """How the lead moved, from the strengths at the set-up and after each round."""
    last = len(strengths) - 1
    leaders: list[int | None] = []
    for after in strengths[1:]:
        best = max(after)
        held = leaders[-1] if leaders else None
        if after.count(best) == 1:
            leaders.append(after.index(best))
        else:  # a leader who is only caught up with keeps the lead
            leaders.append(held if held is not None and after[held] == best else None)
    if winner is not None and leaders:
        leaders[-1] = winner
    known = [seat for seat in leaders if seat is not None]
    comeback = decided = None
    if winner is not None:
        halfway = strengths[last // 2]
        comeback = halfway[winner] < max(halfway)
        behind = [round for round, seat in enumerate(leaders, start=1) if seat != winner]
        decided = min(max(behind, default=0) + 1, last)
    seats = range(len(strengths[0]))
    dropouts = (
        round
        for round in range(1, last + 1)
        for seat in seats
        if not strengths[round][seat][0] and strengths[round - 1][seat][0]
    )
    return {
        "lead_changes": sum(map(ne, known, known[1:])),
        "comeback": comeback,
        "decided_round": decided,
        "first_elimination": next(dropouts, None),
    }
