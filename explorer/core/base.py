"""What every game shares: rounds, the order of turns, and a limit on their number."""

from explorer.core.book import Chapter
from explorer.core.design import Design
from explorer.core.events import Event, EventType
from explorer.core.own_state import OwnState
from explorer.core.params import Param, group
from explorer.core.redeal import deal_afresh
from explorer.core.state import Core
from explorer.core.table import UNFINISHED, WON, Table
from explorer.core.view import View
from explorer.core.words import counted, listed

rounds = Chapter("Rounds and turns")


@rounds.rule()
def turn_order(table: Table) -> list[tuple[str, int]]:
    """[shuffle_seats] The players are seated in random order.

    In a round, everyone still playing takes a turn, in the order of their seats.
    """
    return [(board, seat) for board in table.rule_set.design.turns for seat in table.seats]


@rounds.rule()
def round_limit(table: Table) -> None:
    """Ruling: A game with no winner after {max_rounds} rounds stops. It counts as unfinished,
    never as a win or a draw."""
    if table.round >= table.params.max_rounds:
        table.end((), UNFINISHED)


@rounds.rule()
def strength(view: View, seat: int) -> tuple[float, ...]:
    """Ruling: The leader is the player with the most territories, then the most wealth."""
    standing = view.standing(seat)
    wealth = standing.get("net_worth", standing.get("gold", 0))
    return standing.get("territories", 0), wealth, standing.get("armies", 0)


@rounds.rule()
def redeal(table: Table, seat: int | None) -> None:
    # For a look-ahead: draws anew the secrets in `table.state` that the seat cannot see. A seat
    # of None is a spectator, who sees every hand but no pile.
    deal_afresh(table.own_state, table.chance["redeal"], seat)


def _turn_started(view: View, event: Event) -> str:
    turns = view.rule_set.design.turns
    board = f" {turns[event.board].title}" if len(turns) > 1 else ""
    return f"{view.name(event.seat)}'s{board} turn."


def _game_over(view: View, event: Event) -> str:
    if event.outcome == UNFINISHED:
        leader = view.name(view.core.leader)
        return f"The game stops unfinished after {counted(view.round, 'round')}. {leader} leads."
    how = event.outcome.replace("_", " ")
    if not event.winners:
        return f"The game ends in round {view.round} with no winner ({how})."
    win = f"{listed(map(view.name, event.winners))} {'wins' if len(event.winners) == 1 else 'win'}"
    if " " in event.outcome:
        return f"{win} in round {view.round}: {how}."
    return f"{win}{f' by {how}' * (how != WON)} in round {view.round}."


BASE = Design(seat_names=("Blue", "Orange", "Green", "Pink", "Yellow", "Red")).extend(
    params=group(
        "Rounds",
        Param("max_rounds", 200, "A game stops unfinished after this many rounds.", 1, 2000,
              label="Round limit", ruling=True),
        Param("shuffle_seats", False, "Seat the players in random order.", setup=True),
    ),
    chapters=[rounds],
    events=[
        EventType("game_created", "Before the set-up.", (), "The set-up begins.", opening=True),
        EventType("game_started", "The set-up is done.", (), "The game is set up.", opening=True),
        EventType("round_started", "A round begins.", ("round",), "Round {round} begins."),
        EventType("round_ended", "A round is over.", ("round",), "Round {round} ends."),
        EventType("turn_started", "A turn begins.", ("board",), _turn_started),
        EventType("turn_ended", "A turn is over.", ("board",), "{player}'s turn ends."),
        EventType("house_rule", "A rule of your own spoke.", ("text",), "{text}"),
        EventType("house_secret", "A rule of your own spoke to one player.", ("text", "others"),
                  "{text}", "{others}"),
        EventType("game_over", "The game has ended.", ("winners", "outcome"), _game_over),
    ],
    sections={"core": Core, "state": OwnState},
)  # fmt: skip
