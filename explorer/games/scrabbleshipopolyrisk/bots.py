"""The combined game's bots: a Riskopoly bot and a Scrabbleship bot that plan together."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from operator import itemgetter

from explorer.core.params import Param
from explorer.core.view import View
from explorer.games.monopoly.goods import Side
from explorer.games.riskopoly import bots as riskopoly
from explorer.games.riskopoly.appraisal import army_worth
from explorer.games.riskopoly.bots import RiskopolyBot
from explorer.games.scrabbleship.bots import WordBot
from explorer.games.scrabbleship.heat import Heat

from .appraisal import Front, exchange_rates
from .questions import AssignShips, Posts

ARMIES_A_HIT = 2  # how it weighs damage to a ship against money
NEARLY_SCRABBLE = 2  # letters that it may lack, and still hold on to the others
FRONTS = 4  # the likeliest fights on each side, among which it shares its ships
ARMIES_A_TERRITORY = 3  # what holding an ordinary territory is worth

Forces = dict[str, int]  # attacking armies, by the territory that they would attack


class AdmiralBot(RiskopolyBot, WordBot):
    """Fires at the ships of the strongest rivals, and posts its own where they save most armies."""

    SETTINGS = (
        Param("naval_defense", 0.5, "How much it values ships in defence, against attack.", 0, 10),
    )

    def dollar_worth(self, view: View) -> float:
        return 0 if view.monopoly.bankrupt[self.seat] else 1 / (ARMIES_A_HIT * army_worth(view))

    def saves_up(self, view: View, lacking: int, heat: Heat) -> bool:
        prize = view.params.scrabble_bonus * self.dollar_worth(view)
        return bool(prize > 1 and (lacking <= NEARLY_SCRABBLE or not any(heat)))

    def grudge(self, view: View, rival: int) -> float:
        return float(0.2 + len(view.seats) * view.risk.count(rival) / len(view.risk.owner))

    def on_assign_ships(self, view: View, question: AssignShips) -> Posts:
        """Each ship in turn goes where it adds most. The least damaged go to the best posts."""
        ships = sorted(question.ships, key=view.scrabbleship.unhit, reverse=True)
        fronts = self.fronts(view, len(ships)) if view.risk.count(self.seat) else []
        if not fronts:
            return dict.fromkeys(ships, question.reach[0])
        # A front's offers may rise before they fall, but `merge` only ever looks at the next.
        offers = merge(*[front.offers() for front in fronts], key=itemgetter(0))
        return {ship: territory for ship, (_, territory) in zip(ships, offers, strict=False)}

    def fronts(self, view: View, ships: int) -> list[Front]:
        """The largest attacks that it could make next, and that could be made on it."""
        plan, coming = self.plan(view), max(view.rules.reinforcements(view, self.seat), 1)
        strikes, threats = _forces(view, self.seat, self.bases(view, plan, coming, 1)[0], coming)
        armies, region_of, worth = view.risk.armies, view.board.region_of, plan["worth"]
        fronts = []
        for forces, side, weight in (
            (strikes, "attack_ships", 1),
            (threats, "defense_ships", -self.settings.naval_defense),
        ):
            rates = exchange_rates(view.rule_set, side, ships)
            stakes = [
                (min(force, armies[name]) + ARMIES_A_TERRITORY * worth[region_of[name]], name)
                for name, force in forces.items()
                if 2 * force > armies[name] and view.rules.within_reach(view, name)
            ]
            for stake, name in sorted(stakes, reverse=True)[:FRONTS]:
                fronts.append(Front(stake, name, forces[name], armies[name], weight, rates))
        return fronts

    def proposals(self, view: View) -> Iterator[Side]:
        """A player without land has no use for ships, so they are for sale."""
        yield from super().proposals(view)
        if view.risk.count(self.seat):
            for other, ships in enumerate(view.scrabbleship.fleets):
                if ships and not view.risk.count(other):
                    yield Side(self.seat, other, {}, {"ships": tuple(ships)})


def _forces(view: View, seat: int, base: str, coming: int) -> tuple[Forces, Forces]:
    """The most that a seat could send against each neighbour, and meet in each of its own lands."""
    owner, armies, neighbors = view.risk.owner, view.risk.armies, view.board.neighbors
    spared = view.rules.spared_players(view, seat)
    strikes: Forces = {}
    threats: Forces = {}
    for own in view.risk.held(seat):
        force = armies[own] - 1 + coming * (own == base)
        for other in neighbors[own]:
            if (holder := owner[other]) != seat and holder not in spared:
                if force and force > strikes.get(other, 0):
                    strikes[other] = force
                if holder >= 0 and armies[other] + coming > threats.get(own, 0):
                    threats[own] = armies[other] + coming
    return strikes, threats


BOTS = {
    name: replace(strategy, kind=AdmiralBot) if strategy.kind is RiskopolyBot else strategy
    for name, strategy in riskopoly.BOTS.items()
}
