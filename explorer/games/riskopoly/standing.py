"""Victory, teams, and life on one board only."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import ceil

from explorer.engine.book import Chapter
from explorer.engine.errors import RulesError
from explorer.engine.table import Table
from explorer.engine.view import View
from explorer.games.monopoly.deals import OfferDeal
from explorer.games.monopoly.menu import Menu, attend
from explorer.games.risk.state import NEUTRAL

victory = Chapter("Victory")
one_board = Chapter("Life on one board")
teams = Chapter("Teams")


def territories_to_win(view: View) -> int:
    return _share_of(len(view.risk.owner) - view.risk.count(NEUTRAL), view.params.victory_share)


@lru_cache
def _share_of(territories: int, share: float) -> int:
    return ceil(round(share * territories, 9))


@victory.rule("P8")
def win_by_conquest(table: Table, seat: int) -> None:
    """Holding a share of {victory_share} of the territories, rounded up, wins at once by conquest.
    So does being the last solvent player, by bankruptcy.

    Ruling: Bankruptcy is no bar to winning by conquest. In a game of two, the share is taken of the
    territories that are not neutral.
    """
    members, held = table.rules.team(table, seat), 0
    for member in members:
        held += table.risk.count(member)
    if held >= territories_to_win(table):
        table.end(members, "conquest")


one_board.remark("P9", "Being driven off the map costs a player nothing on the Monopoly board.")


@one_board.wrap("reinforce", "P10")
def no_pay_no_armies(reinforce: Callable[..., None], table: Table, seat: int) -> None:
    """Bankruptcy ends a player's Monopoly. Their armies fight on, but are never reinforced."""
    if table.monopoly.bankrupt[seat] and table.params.max_offers:
        attend(table, seat, BankruptOffers())
    if seat not in table.risk.owner.values():
        return  # they have just traded their last territory away
    if table.monopoly.bankrupt[seat]:
        table.emit("unreinforced", seat)
    else:
        reinforce(table, seat)


@one_board.wrap("reinforcements", "P10")
def none_for_bankrupts(usual: Callable[..., int], view: View, seat: int) -> int:
    return 0 if view.monopoly.bankrupt[seat] else usual(view, seat)


@one_board.wrap("uses_cards", "P10")
def no_cards_for_bankrupts(usual: Callable[..., bool], view: View, seat: int) -> bool:
    """Ruling: They neither draw Risk cards nor trade sets, and cannot sell armies."""
    return not view.monopoly.bankrupt[seat] and usual(view, seat)


@one_board.wrap("is_out", "P10")
def out_of_both(out_of_monopoly: Callable[..., bool], view: View, seat: int) -> bool:
    """Ruling: A bankrupt player without territory is out for good."""
    return out_of_monopoly(view, seat) and not view.risk.count(seat)


class BankruptOffers(Menu):
    """Answer "end" to go on, or ("offer_deal", partner, give, take)."""

    kind = "bankrupt_offers"
    done_label = "Go on to attack"
    actions = (OfferDeal(),)

    @property
    def text(self) -> str:
        return "You are bankrupt, but may offer deals. Any deed brings you back into Monopoly."

    @property
    def is_over(self) -> bool:
        return not (self.view.monopoly.bankrupt[self.seat] and self.view.risk.count(self.seat))


@teams.rule("P14")
def team(view: View, seat: int) -> Sequence[int]:
    """[team_size!=1] Ruling: Players form teams of {team_size}, in alternating seats. A team wins
    as one: by the land that its members hold between them, or once all its rivals are bankrupt."""
    if view.params.team_size == 1:
        return (seat,)
    count = len(view.seats) // view.params.team_size
    return tuple(range(seat % count, len(view.seats), count))


@teams.rule("P14")
def form_teams(table: Table) -> None:
    players, size = len(table.seats), table.params.team_size
    if players % size or players == size:
        raise RulesError(
            f"{players} players do not make two or more teams of {size}. "
            f"Seat {'4 or 6' if size == 2 else 6}, or set team_size=1."
        )


@teams.wrap("spared_players", "P14")
def spare_team_mates(
    usual: Callable[..., Mapping[int, str]], view: View, seat: int
) -> Mapping[int, str]:
    """[team_size!=1] Ruling: Team-mates never attack each other."""
    if view.params.team_size == 1:
        return usual(view, seat)
    mates = [mate for mate in view.rules.team(view, seat) if mate != seat]
    return {**usual(view, seat), **{mate: f"{view.name(mate)} is on your team." for mate in mates}}


@teams.wrap("charge_rent", "P14")
def no_rent_in_a_team(
    charge: Callable[..., None], table: Table, seat: int, deed: str, amount: int
) -> None:
    """[team_size!=1] Ruling: They pay each other no rent, and nothing that a card demands."""
    owner = table.monopoly.owner[deed]
    if owner in table.rules.team(table, seat):
        table.emit("waived_rent", owner, guest=seat, deed=deed, amount=amount)
    else:
        charge(table, seat, deed, amount)
