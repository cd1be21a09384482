"""How the lead moved in one game."""

from collections.abc import Sequence
from typing import Any

Strengths = list[tuple[bool, Any]]  # by seat: whether it still plays, then the rule `strength`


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
    dropouts = (
        round
        for round in range(1, last + 1)
        for before, after in zip(strengths[round - 1], strengths[round], strict=True)
        if before[0] and not after[0]
    )
    return {
        "lead_changes": sum(known[index] != known[index - 1] for index in range(1, len(known))),
        "comeback": comeback,
        "decided_round": decided,
        "first_elimination": next(dropouts, None),
    }
