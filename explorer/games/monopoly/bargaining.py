"""How bots make and judge deals, whatever the goods."""

from collections.abc import Iterator
from math import ceil
from typing import Any, ClassVar

from explorer.core.bots import Bot
from explorer.core.params import Param
from explorer.core.view import View

from .assets import cash_after
from .deals import Consider, OfferDeal, bot_may_offer, offers_made
from .goods import Side, gains
from .menu import Menu

SMALLEST_SURPLUS = 20  # dollars that a deal must create to be worth proposing
PATIENCE = 5  # rounds before the same thing is asked of the same player again


def fair_price(view: View, idea: Side) -> float:
    """The cash from its giver that would share a deal's surplus evenly."""
    mine, theirs = gains(view, idea)
    return (mine - theirs) / 2


class Bargainer(Bot):
    """Proposes deals that leave both sides better off, with cash to share the surplus.

    A subclass yields its ideas from `proposals`, without the cash.
    """

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("rivalry", 0.5, "The share of a partner's gain that it wants to gain too.", 0, 2),
    )

    def proposals(self, view: View) -> Iterator[Side]:
        yield from ()

    def budget(self, view: View, seat: int) -> int:
        """The most cash that a seat would put into a deal."""
        return int(view.monopoly.cash[seat])

    def on_consider_deal(self, view: View, question: Consider) -> bool:
        side = Side(self.seat, question.proposer, question.take, question.give)
        if side.gives.get("cash", 0) - side.gets.get("cash", 0) > self.budget(view, self.seat):
            return False
        mine, theirs = gains(view, side)
        if side.taker in view.rules.team(view, self.seat):
            return mine + theirs >= 0
        return bool(mine >= max(self.settings.rivalry * theirs, 0))

    def next_offer(self, view: View, menu: Menu) -> tuple[Any, ...] | None:
        """The first proposal that can be priced and has not been made lately."""
        memory, turn, now = self.memory, view.core.turns, view.core.round
        if memory.get("out_of_ideas") == turn or not bot_may_offer(view, self.seat):
            return None
        if "asked" not in memory and offers_made(view, self.seat):
            return None  # it has just taken the seat, and cannot know what was refused
        for idea in self.proposals(view):
            if side := self.priced(view, idea):
                asked, topic = memory.get("asked", {}), f"{idea.taker} {idea.gets or idea.gives}"
                offer = OfferDeal.name, side.taker, side.gives, side.gets
                if asked.get(topic, 0) <= now and menu.allows(offer):
                    recent = {each: until for each, until in asked.items() if until > now}
                    memory["asked"] = recent | {topic: now + PATIENCE}
                    return offer
        memory["out_of_ideas"] = turn
        return None

    def priced(self, view: View, idea: Side) -> Side | None:
        """The deal with the cash that comes nearest to sharing its surplus evenly."""
        mine, theirs = gains(view, idea)
        surplus, state = mine + theirs, view.monopoly
        if surplus < SMALLEST_SURPLUS:
            return None
        most = min(self.budget(view, self.seat), cash_after(state, idea))
        least = -min(self.budget(view, idea.taker), cash_after(state, idea.other))
        paid = min(max(5 * ceil((mine - theirs) / 10), least), most)
        mine, theirs, rivalry = mine - paid, theirs + paid, min(self.settings.rivalry, 0.9)
        if min(mine, theirs) < rivalry * max(mine, theirs):
            return None
        if paid >= 0:
            return Side(idea.giver, idea.taker, {**idea.gives, "cash": paid}, idea.gets)
        return Side(idea.giver, idea.taker, idea.gives, {**idea.gets, "cash": -paid})
