"""Playing in teams."""

from collections.abc import Callable, Mapping, Sequence

from explorer.core.book import Chapter
from explorer.core.errors import RulesError
from explorer.core.table import Table
from explorer.core.view import View

chapter = Chapter("Teams")


@chapter.rule("P14")
def team(view: View, seat: int) -> Sequence[int]:
    """[team_size!=1] Ruling: Players form teams of {team_size}, in alternating seats. A team wins
    as one: by the land that its members hold between them, or once all its rivals are bankrupt."""
    if view.params.team_size == 1:
        return (seat,)
    count = len(view.seats) // view.params.team_size
    return tuple(range(seat % count, len(view.seats), count))


@chapter.rule("P14")
def form_teams(table: Table) -> None:
    players, size = len(table.seats), table.params.team_size
    if players % size or players == size:
        raise RulesError(
            f"{players} players do not make two or more teams of {size}. "
            f"Seat {'4 or 6' if size == 2 else 6}, or set team_size=1."
        )


@chapter.wrap("spared_players", "P14")
def spare_team_mates(
    usual: Callable[..., Mapping[int, str]], view: View, seat: int
) -> Mapping[int, str]:
    """[team_size!=1] Ruling: Team-mates never attack each other."""
    if view.params.team_size == 1:
        return usual(view, seat)
    mates = [mate for mate in view.rules.team(view, seat) if mate != seat]
    return {**usual(view, seat), **{mate: f"{view.name(mate)} is on your team." for mate in mates}}


@chapter.wrap("charge_rent", "P14")
def no_rent_in_a_team(
    charge: Callable[..., None], table: Table, seat: int, deed: str, amount: int
) -> None:
    """[team_size!=1] Ruling: They pay each other no rent, and nothing that a card demands."""
    owner = table.monopoly.owner[deed]
    if owner in table.rules.team(table, seat):
        table.emit("waived_rent", owner, guest=seat, deed=deed, amount=amount)
    else:
        charge(table, seat, deed, amount)
