"""What a bot sees on the squares ahead of its token."""

from functools import cache
from operator import mul

from explorer.core.view import View
from explorer.games.monopoly.dice import dice_named

AVERAGE_STEP = 8  # squares that the further roll after doubles is worth


def best_dice(view: View, seat: int) -> str | None:
    """Of the dice that a seat can afford, those whose squares and progress are worth most."""
    cash, on_offer = view.monopoly.cash[seat], view.rules.dice_on_offer(view, seat)
    size = view.monopoly.track.size
    choices = {dice: _prospect(dice, size) for dice, cost in on_offer.items() if cost <= cash}
    if not choices:
        return None
    ahead = _worth_ahead(view, seat, max([len(chances) for chances, _ in choices.values()]))
    a_step = (view.params.go_salary + view.rules.go_income(view, seat)) / size
    worth: dict[str, float] = {
        dice: sum(map(mul, chances, ahead)) + a_step * steps - on_offer[dice]
        for dice, (chances, steps) in choices.items()
    }
    return max(worth, key=worth.__getitem__)


@cache
def _prospect(dice: str, size: int) -> tuple[list[float], float]:
    """The chance of stopping on each next square in reach, and the steps that a roll is worth."""
    roll = dice_named(dice)
    chances, steps = [0.0] * min(roll.count * roll.sides, size), 0.0
    for (total, doubles), chance in roll.chances.items():
        chances[(total - 1) % size] += chance
        steps += chance * (total + AVERAGE_STEP * doubles)
    return chances, steps


def _worth_ahead(view: View, seat: int, squares: int) -> list[float]:
    """What stopping on each of so many next squares would gain or cost a seat."""
    state, params, team = view.monopoly, view.params, view.rules.team(view, seat)
    cash, first = state.cash[seat], state.position[seat] + 1
    others = {
        "income_tax": -params.income_tax,
        "luxury_tax": -params.luxury_tax,
        "go_to_jail": -params.jail_fine,
        "free_parking": state.jackpot,
    }
    worth: list[float] = []
    for square in (state.track.squares * 2)[first : first + squares]:
        if not square.price:
            worth.append(others.get(square.kind, 0))
        elif (owner := state.owner.get(square.name)) is None:
            worth.append(square.price / 4 if square.price < cash else 0)
        else:
            worth.append(0 if owner in team else -view.rules.rent(view, square.name, 7))
    return worth


def rent_ahead(view: View, seat: int) -> int:
    """The highest rent within one ordinary roll."""
    state = view.monopoly
    here, track = state.position[seat], state.track
    rents = [
        track.built_rent[street][level]
        for street, level in state.level.items()
        if state.owner[street] != seat
        and 2 <= (track.deeds[street].index - here) % track.size <= 12
    ]
    return int(state.scaled(max(rents, default=0)))
