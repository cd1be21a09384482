"""How bots make and judge deals, whatever the goods."""

from collections.abc import Iterator
from math import ceil
from typing import Any, ClassVar

from explorer.bots.player import Player
from explorer.core.errors import IllegalMove
from explorer.core.params import Param
from explorer.core.questions import Question
from explorer.core.view import View

from .appraisal import VICTORY
from .assets import cash_after
from .board import dollars
from .deals import Consider, OfferDeal, bot_may_offer, offers_made
from .goods import Side, doubt, gains, greatest_doubt
from .menu import Menu

Order = tuple[Any, ...]
SMALLEST_SURPLUS = 20  # dollars that a deal must create to be worth proposing
HARDEST = 0.9  # the largest share of a partner's gain that still leaves room for a deal
PATIENCE = 5  # rounds before the same thing is asked of the same player again


def fair_price(view: View, idea: Side) -> float:
    """The cash from its giver that would share a deal's surplus evenly."""
    mine, theirs = gains(view, idea)
    return (mine - theirs) / 2


class Bargainer(Player):
    """Proposes deals that leave both sides better off, with cash to share the surplus.

    A subclass yields its ideas from `proposals`, without the cash.
    """

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("rivalry", 0.5, "The least share of a partner's gain that it wants too.", 0, 2),
    )

    def proposals(self, view: View) -> Iterator[Side]:
        raise NotImplementedError

    def budget(self, view: View, seat: int) -> int:
        """The most cash that a seat would put into a deal."""
        return int(view.monopoly.cash[seat])

    def powers(self, view: View) -> list[float]:
        """What each seat has to win with, in dollars."""
        return [*map(view.monopoly.assets, view.seats)]

    def due_share(self, view: View, seat: int, rival: int) -> float:
        """The share of a rival's gain that a seat must gain too, to keep its chance of winning.

        Chances go by the square of power. What the rival's rises by comes out of all the others',
        so it costs little while the rival is one of many, and all once the two are alone.
        """
        powers = self.powers(view)
        others = sum([power * power for power in powers]) - powers[seat] ** 2
        return min(powers[seat] * powers[rival] / others, HARDEST) if others > 0 else 0

    def on_consider_deal(self, view: View, question: Consider) -> bool:
        return not self.against(view, question)

    def objection(self, view: View, question: Question) -> str:
        return self.against(view, question) if isinstance(question, Consider) else ""

    def against(self, view: View, question: Consider) -> str:
        """Why it refuses an offer, or nothing if it accepts. All that it weighs is public."""
        seat, rival = self.seat, question.proposer
        offer, budget = Side(rival, seat, question.give, question.take), self.budget(view, seat)
        if offer.gets.get("cash", 0) - offer.gives.get("cash", 0) > budget:
            return f"I can spare only {dollars(budget)}." if budget else "I have no cash to spare."
        theirs, mine = gains(view, offer)
        if rival in view.rules.team(view, seat):
            return "" if mine + theirs >= 0 else "Our team would lose by it."
        sure, share = mine - doubt(view, offer), self.settings.rivalry
        if sure >= max(share * theirs, HARDEST * theirs, 0):
            return ""  # whatever its due share is, which is slow to find
        share = max(share, self.due_share(view, seat, rival))
        if sure >= (wanted := max(share * theirs, 0)):
            return ""
        if theirs > VICTORY / 2:
            return "It would win you the game."
        amount, misgiving = greatest_doubt(view, offer)
        if amount > wanted - mine:
            why = misgiving
        elif mine < 0:
            why = "I would give more than I get."
        else:
            why = "It would do more for your chance of winning than for mine."
        lacking = max((share * theirs - sure) / (1 + share), -sure)
        return f"{why} The terms are about {dollars(5 * ceil(lacking / 5))} short."

    def next_offer(self, view: View, menu: Menu) -> Order | None:
        """The first proposal not made lately that can be priced, as the menu has checked it."""
        memory, turn, now = self.memory, view.core.turns, view.core.round
        if memory.get("out_of_ideas") == turn or not bot_may_offer(view, self.seat):
            return None
        if "offered" not in memory and offers_made(view, self.seat):
            return None  # it has just taken the seat, and cannot know what was refused
        for idea in self.proposals(view):
            if side := self.priced(view, idea):
                topic = idea.taker, idea.gets or idea.gives
                recent = [each for each in memory.get("offered", ()) if each[1] > now]
                if recent and topic in [asked for asked, _ in recent]:
                    continue
                try:
                    offer: Order = menu.check((OfferDeal.name, side.taker, side.gives, side.gets))
                except IllegalMove:
                    continue
                memory["offered"] = [*recent, (topic, now + PATIENCE)]
                return offer
        memory["out_of_ideas"] = turn
        return None

    def priced(self, view: View, idea: Side) -> Side | None:
        """The deal with the cash that comes nearest to sharing its surplus evenly."""
        mine, theirs = gains(view, idea)
        surplus, state = mine + theirs, view.monopoly
        if surplus < SMALLEST_SURPLUS:
            return None
        if surplus - (unsure := doubt(view, idea)) < SMALLEST_SURPLUS:
            return None
        paid = 5 * ceil((mine - theirs + unsure) / 10)
        if paid < 0 or idea.gives:  # or else the partner has nothing to pay, not even interest
            paid = max(paid, -min(self.budget(view, idea.taker), cash_after(state, idea.other)))
        paid = min(paid, self.budget(view, self.seat), cash_after(state, idea))
        mine, theirs = mine - paid, theirs + paid - unsure
        rivalry = min(self.settings.rivalry, HARDEST)
        if min(mine, theirs) < rivalry * max(mine, theirs):
            return None
        if mine < HARDEST * theirs and mine < theirs * self.due_share(view, self.seat, idea.taker):
            return None  # the first test spares most of the cost of the second
        if paid >= 0:
            return Side(idea.giver, idea.taker, {**idea.gives, "cash": paid}, idea.gets)
        return Side(idea.giver, idea.taker, idea.gives, {**idea.gets, "cash": -paid})
