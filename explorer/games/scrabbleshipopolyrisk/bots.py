"""The combined game's bots: a Riskopoly bot and a Scrabbleship bot that plan together."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heapify, heapreplace
from math import erf, sqrt
from typing import NamedTuple

from explorer.engine.params import Param
from explorer.engine.view import View
from explorer.games.monopoly.goods import Side
from explorer.games.riskopoly import bots as riskopoly
from explorer.games.riskopoly.appraisal import army_worth
from explorer.games.riskopoly.bots import RiskopolyBot
from explorer.games.scrabbleship.bots import Heat, WordBot
from explorer.games.scrabbleshipopolyrisk.appraisal import exchange_rates
from explorer.games.scrabbleshipopolyrisk.navy import AssignShips, Posts

ARMIES_A_HIT = 2  # how it weighs damage to a ship against money
NEARLY_SCRABBLE = 2  # letters that it may lack, and still hold on to the others
FRONTS = 4  # the likeliest fights on each side, among which it shares its ships
ARMIES_A_TERRITORY = 3  # what holding an ordinary territory is worth


class Front(NamedTuple):
    """A battle that may come before the ships are next assigned."""

    stake: float  # in armies
    territory: str
    attackers: int
    defenders: int
    weight: float  # how much it counts; below 0 for a defence
    rates: list[float]  # attackers lost for each defender, by the ships that it posts there

    def worth(self, ships: int) -> float:
        """What the battle is worth in armies, by a normal approximation to its odds."""
        rate = self.rates[ships]
        cost = self.defenders * rate
        chance = (1 + erf((self.attackers - cost) / sqrt(2 * cost * (1 + rate)))) / 2
        return self.weight * chance * max(self.stake + self.defenders * self.rates[0] - cost, 0)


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
        fronts = self.fronts(view, len(ships) + 1) if view.risk.count(self.seat) else []
        if not fronts:
            return dict.fromkeys(ships, question.reach[0])
        best = [(front.worth(0) - front.worth(1), index, 1) for index, front in enumerate(fronts)]
        heapify(best)
        posts = {}
        for ship in ships:
            _, index, posted = best[0]
            front = fronts[index]
            posts[ship] = front.territory
            heapreplace(best, (front.worth(posted) - front.worth(posted + 1), index, posted + 1))
        return posts

    def fronts(self, view: View, ships: int) -> list[Front]:
        """The largest attacks that it could make next, and that could be made on it."""
        seat, owner, armies = self.seat, view.risk.owner, view.risk.armies
        plan, spared = self.plan(view), view.rules.spared_players(view, seat)
        coming = max(view.rules.reinforcements(view, seat), 1)
        base = self.bases(view, plan, coming, 1)[0]
        strikes: dict[str, int] = {}
        threats: dict[str, int] = {}
        for own in view.risk.held(seat):
            force = armies[own] - 1 + coming * (own == base)
            for other in view.board.neighbors[own]:
                if (holder := owner[other]) != seat and holder not in spared:
                    if force > strikes.get(other, 0):
                        strikes[other] = force
                    if holder >= 0 and armies[other] + coming > threats.get(own, 0):
                        threats[own] = armies[other] + coming

        def largest(forces: dict[str, int], side: str, weight: float) -> Iterator[Front]:
            rates = exchange_rates(view.rule_set, side, ships)
            sizes = [
                (
                    min(force, armies[name]) + ARMIES_A_TERRITORY * plan["worth"][region_of[name]],
                    name,
                )
                for name, force in forces.items()
                if 2 * force > armies[name] and view.rules.within_reach(view, name)
            ]
            for stake, name in sorted(sizes, reverse=True)[:FRONTS]:
                yield Front(stake, name, forces[name], armies[name], weight, rates)

        region_of = view.board.region_of
        return [
            *largest(strikes, "attack_ships", 1),
            *largest(threats, "defense_ships", -self.settings.naval_defense),
        ]

    def proposals(self, view: View) -> Iterator[Side]:
        """A player without land has no use for ships, so they are for sale."""
        yield from super().proposals(view)
        if view.risk.count(self.seat):
            for other, ships in enumerate(view.scrabbleship.fleets):
                if ships and not view.risk.count(other):
                    yield Side(self.seat, other, {}, {"ships": tuple(ships)})


BOTS = {
    name: replace(strategy, kind=AdmiralBot) if strategy.kind is RiskopolyBot else strategy
    for name, strategy in riskopoly.BOTS.items()
}
