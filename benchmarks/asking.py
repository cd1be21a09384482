"""Rules that ask something, and small games, on which bots are measured and tested."""

from collections.abc import Callable, Sequence
from typing import Any

import explorer as rx
from explorer.record.ruleset import RuleSet


def _largest(table: rx.Table, seat: int) -> str:
    return max(table.risk.held(seat), key=table.risk.armies.get)  # type: ignore[no-any-return]


def _add(table: rx.Table, territory: str, armies: int) -> None:
    table.risk.armies[territory] = max(table.risk.armies[territory] + armies, 1)


def _ask(table: rx.Table, text: str, options: Sequence[Any]) -> Any:
    """Ask the first seat, with the options as written or backwards."""
    return table.choose(0, text, options[::-1] if table.params.backwards else options)


def boon(table: rx.Table, event: rx.Event) -> None:
    """Lose the largest stack, do nothing, or gain 3 armies."""
    if event.seat == 0:
        gain = {"lose": -1000, "nothing": 0, "gain": 3}
        _add(table, _largest(table, 0), gain[_ask(table, "Which boon?", [*gain])])


def gamble(table: rx.Table, event: rx.Event) -> None:
    """Stake 4 armies to win 6 on a six."""
    if event.seat == 0 and _ask(table, "Gamble?", [True, False]):
        _add(table, _largest(table, 0), 6 if table.roll() == 6 else -4)


def paratroopers(table: rx.Table, event: rx.Event) -> None:
    """Fly up to 3 armies from the largest stack to any territory, where they fight one for one."""
    if event.seat == 0 and (armies := min(table.risk.armies[_largest(table, 0)] - 1, 3)):
        target = _ask(table, "Where do the paratroopers land?", [*table.board.territories, None])
        if target:
            _add(table, _largest(table, 0), -armies)
            _add(table, target, armies if table.risk.owner[target] == 0 else -armies)


def capital(table: rx.Table, event: rx.Event) -> None:
    """Name a capital, which gets 2 armies each turn while it is held."""
    if event.seat == 0:
        state = table.state
        state.kept = state.kept or _ask(table, "Which capital?", table.risk.held(0))
        _add(table, state.kept, 2 * (table.risk.owner[state.kept] == 0))


def loan(table: rx.Table, event: rx.Event) -> None:
    """Borrow up to 4 armies, and give back three times as many next turn, as far as they go."""
    if event.seat == 0:
        for _ in range(3 * (table.state.kept or 0)):
            _add(table, _largest(table, 0), -1)
        table.state.kept = _ask(table, "How many armies do you borrow?", range(5))
        _add(table, _largest(table, 0), table.state.kept)


HOUSE_RULES = boon, gamble, paratroopers, capital, loan


def risk_with(rule: Callable[..., None], **values: Any) -> RuleSet:
    rules = rx.rules("risk", **values).with_param("backwards", False).with_state("kept")
    return rules.on("turn_started", rule)


def pig_turn(table: rx.Table, seat: int) -> None:
    """Roll as often as you dare. A 1 loses the pot. The first to {goal} wins."""
    state = table.state
    state.pot = 0
    while (die := table.roll()) != 1:
        state.pot += die
        if table.choose(seat, f"The pot is {state.pot}. Go on?", ["roll", "hold"]) == "hold":
            state.score[seat] += state.pot
            break
    state.pot = 0
    if state.score[seat] >= table.params.goal:
        table.end([seat])


PIG = rx.new_game("Pig", pig_turn, params={"goal": 100}, state={"pot": 0}, per_seat={"score": 0})


class Holder(rx.Bot):
    """Holds at so many, or as soon as that wins."""

    def __init__(self, at: int = 20) -> None:
        self.at = at

    def on_choice(self, view: Any, question: Any) -> str:
        enough = min(self.at, view.params.goal - view.state.score[self.seat])
        return "hold" if view.state.pot >= enough else "roll"


def nim_turn(table: rx.Table, seat: int) -> None:
    """Take one to three sticks. Whoever takes the last wins."""
    table.state.sticks -= table.choose(seat, "How many?", range(1, min(table.state.sticks, 3) + 1))
    if not table.state.sticks:
        table.end([seat])


NIM = rx.new_game("Nim", nim_turn, state={"sticks": 13})
