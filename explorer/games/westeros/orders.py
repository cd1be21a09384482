"""What several kinds of order share. Each refusal names its rule."""

from explorer.core.errors import IllegalMove, suggest
from explorer.core.forms import amount
from explorer.core.view import View

from .state import Force
from .words import against, house


def territory(view: View, name: object) -> str:
    if isinstance(name, str) and name in view.board.neighbors:
        return str(name)
    raise IllegalMove(
        f"There is no territory called {name!r}. {suggest(name, view.board.territories)}"
    )


def own_territory(view: View, seat: int, name: object, clause: str) -> str:
    if type(name) is str and view.westeros.owner.get(name) == seat:
        return name
    found = territory(view, name)
    holder = view.westeros.owner[found]
    if holder == seat:
        return found
    reason = f"{found} belongs to {house(view, holder)}, not to {house(view, seat)}."
    if found in view.westeros.besieged(seat):
        raise against("W12", f"{reason} Its besieged garrison can only sally.")
    raise against(clause, reason)


def count(value: object, low: int, high: int, clause: str, what: str) -> int:
    """Check a number in an order. Left out, it is the most that is allowed."""
    if value is None:
        return high
    if type(value) is int and low <= value <= high:
        return value
    try:
        return amount(value, low, high, what)
    except IllegalMove as error:
        raise against(clause, str(error)) from None


def force_within(
    given: tuple[object, ...], least: int, most: Force, clause: str, why: str
) -> Force:
    """Check an order's troops, knights and catapults. `why` opens a refusal, as 'Here, '."""
    troops, knights, catapults = given
    if (
        type(troops) is int and type(knights) is int and type(catapults) is int
        and least <= troops <= most[0] and 0 <= knights <= most[1] and 0 <= catapults <= most[2]
    ):  # fmt: skip
        return troops, knights, catapults
    return (
        count(given[0], least, most[0], clause, why + "the troops"),
        count(given[1], 0, most[1], clause, why + "the knights"),
        count(given[2], 0, most[2], clause, why + "the catapults"),
    )


def not_adjacent(view: View, clause: str, origin: str, target: str) -> IllegalMove:
    if target in view.board.neighbors[origin]:
        return against("W15", f"Only ships cross the white line from {origin} to {target}.")
    return against(clause, f"{target} does not border {origin}.")
