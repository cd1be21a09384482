"""Alliances: making, ending and breaking them, and the win that they can share."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove, suggest
from explorer.core.events import Event
from explorer.core.forms import Form
from explorer.core.params import as_whole
from explorer.core.questions import Choice, InParts, YesOrNo
from explorer.core.table import Table
from explorer.core.words import counted

from .state import Realm, pair
from .words import RULE, against, does, house

PROPOSE, NOTICE = "propose", "notice"
LONGEST_TERM = 2000
Overture = tuple[str, int, int]  # what, to which house, and for how many rounds

chapter = Chapter("Alliances")


@chapter.rule("W17")
def diplomacy_phase(table: Table, seat: int) -> None:
    """Houses may make and end alliances.

    Ruling: An alliance joins two houses that both agree to it, and forbids attacks and treachery
    between them. They share no land or ports. They fix a term in rounds, or leave it open. An open
    alliance ends by notice, which runs from its giver's turn for this many rounds: {notice_rounds}.

    Ruling: After its muster, a house may approach each other house once. Allies may agree new
    terms. A siege between two houses rules out their alliance.
    """
    realm: Realm = table.westeros
    approached: list[int] = []
    while order := table.ask(seat, Diplomacy(approached)):
        action, other, rounds = order
        approached.append(other)
        two = pair(seat, other)
        since = realm.alliances[two][0] if two in realm.alliances else table.round
        if action == NOTICE:
            ends = table.round + table.params.notice_rounds
            realm.alliances[two] = since, ends, seat
            table.emit("notice_given", seat, ally=other, ends=ends)
        elif table.ask(other, proposal := Proposal(seat, rounds)):
            renewed = two in realm.alliances
            realm.alliances[two] = since, rounds and table.round + rounds, seat
            for each in () if renewed else two:
                table.tally(each, "alliances")
            table.emit("alliance_made", seat, ally=other, rounds=rounds, renewed=renewed)
        elif table.heeds("alliance_refused"):
            table.emit("alliance_refused", seat, by=other, reason=table.objection(proposal))


@chapter.rule("W17")
def lapse_alliances(table: Table, seat: int) -> None:
    """Ruling: A term runs out as a turn of the house that proposed it begins."""
    realm: Realm = table.westeros
    for two, (_, ends, clock) in list(realm.alliances.items()):
        if clock == seat and 0 < ends <= table.round:
            del realm.alliances[two]
            table.emit("alliance_ended", seat, ally=sum(two) - seat)


@chapter.rule("W17")
def keep_faith(table: Table, seat: int, victim: int) -> None:
    """A house that breaks an alliance forfeits the income of its next turn.

    [not betrayal_costs_troops] Ruling: It loses that turn's gold, but still musters.

    [betrayal_costs_troops] Ruling: It loses that turn's muster as well as its gold.

    Ruling: The breach ends the alliance. Several breaches cost no more than one.
    """
    realm: Realm = table.westeros
    if realm.alliances.pop(pair(seat, victim), None):
        if seat not in realm.oathbreakers:
            realm.oathbreakers.append(seat)
        table.tally(seat, "betrayals")
        table.emit("betrayal", seat, ally=victim)


@chapter.on("round_ended", "W18")
def win_by_alliance(table: Table, event: Event) -> None:
    """The surviving houses share the win if they form a stable alliance.

    Ruling: Once every two of them have been allied for {stable_alliance_rounds} full rounds, they
    are asked at the end of each round, and the game ends if all agree.
    """
    realm: Realm = table.westeros
    survivors, by_round = realm.survivors(), table.round - table.params.stable_alliance_rounds
    for two in combinations(survivors, 2):
        if two not in realm.alliances or realm.alliances[two][0] > by_round:
            return
    text = "All the surviving houses have kept the peace. End the game, and share the win?"
    for seat in survivors:
        if not table.ask(seat, question := Choice(text, (False, True), "peace")):
            table.emit("peace_refused", seat, reason=table.objection(question))
            return
    table.end(survivors, "alliance")


def term_in_words(rounds: int) -> str:
    return f"for {counted(rounds, 'round')}" if rounds else "until notice"


class Proposal(YesOrNo):
    """Answer True to accept an alliance, or False."""

    kind = "alliance"

    def __init__(self, proposer: int, rounds: int) -> None:
        self.proposer, self.rounds = proposer, rounds

    @property
    def text(self) -> str:
        offers = does(self.view, self.proposer, "offer")
        return f"{offers} you an alliance {term_in_words(self.rounds)}. Do you accept?"


class Diplomacy(InParts):
    """Answer None to stop, ("propose", house, rounds) or ("notice", house).

    A house is a seat or a name. Without `rounds`, or with 0, an alliance lasts until notice.
    """

    kind = "diplomacy"
    passing = "Done talking"

    def __init__(self, approached: list[int]) -> None:
        self.approached = approached

    @property
    def text(self) -> str:
        return "Offer an alliance, give notice to end one, or go on to moving."

    def fields(self, form: Form) -> Overture:
        def barred(other: int) -> str | None:
            bar = self.bar(action, other)
            return bar and against("W17", bar)

        action = form.pick("action", (PROPOSE, NOTICE))
        other = form.pick("house", self.view.seats, barred, read=self.seat_named)
        longest = LONGEST_TERM if action == PROPOSE else 0
        return action, other, form.amount("rounds", 0, longest, 0, "The rounds", RULE["W17"])

    def bar(self, action: str, other: int) -> str | None:
        """Why the house cannot make that approach now, if it cannot."""
        view, seat = self.view, self.seat
        realm: Realm = view.westeros
        if other == seat:
            return "An alliance needs two houses."
        if not realm.lives(other):
            return f"The house of {house(view, other)} has fallen."
        if other in self.approached:
            return f"You have approached {house(view, other)} already this turn."
        if action == PROPOSE:
            at_siege = realm.at_siege(seat, other)
            return "Two houses cannot ally while one besieges the other." if at_siege else None
        if not realm.allied(seat, other):
            return f"You have no alliance with {house(view, other)}."
        if ends := realm.alliances[pair(seat, other)][1]:
            return f"Your alliance with {house(view, other)} is set to end in round {ends}."
        return None

    def seat_named(self, given: object) -> int:
        names = self.view.core.names
        seat = names.index(given) if isinstance(given, str) and given in names else as_whole(given)
        if seat is None or seat not in self.view.seats:
            raise IllegalMove(f"There is no house {given!r}. {suggest(given, names)}")
        return seat

    def orders(self) -> Iterator[Any]:
        return iter(sorted(super().orders(), key=lambda overture: overture[1]))

    def describe(self, order: Any) -> str:
        deed = "Offer an alliance to" if order[0] == PROPOSE else "Give notice to"
        return f"{deed} {house(self.view, order[1])}"
