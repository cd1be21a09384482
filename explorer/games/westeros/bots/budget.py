"""How a bot spends its gold."""

from itertools import chain

from ..offers import best_offer
from ..spending import TREACHERY
from ..state import UNDEAD, Force
from ..words import PIECES
from .campaign import Campaign, Fronts, Order

_LASTING = 4.0  # a troop is spent in one battle; knights and catapults fight in about this many
_GOLD_PER_WORTH = 1.5  # what a bot will pay in bribes for a territory, besides its garrison
_WALL_RETURN = 6  # times its price, that a wall must save: many are never put to the test
_NO_AID = (0, 0, 0, False, False, False, False)
_WALLED = (0, 0, 0, True, False, False, False)


class Budget:
    """A turn's orders: bribes that are worth their gold, any ship or wall needed, then arms."""

    def __init__(self, campaign: Campaign) -> None:
        self.realm, self.campaign = campaign.realm, campaign
        self.gold = self.realm.gold[campaign.seat]
        self.price = campaign.judgement.price
        self.orders: list[Order] = []
        fronts = campaign.fronts()
        self.bribe(fronts, campaign.settings.treachery)
        if self.gold >= self.price["ship"]:
            self.build_ship(fronts, campaign.settings.seafaring)
        if self.gold >= self.price["fortification"]:
            self.fortify(fronts)
        if self.gold:
            self.arm(fronts)

    def buy(self, item: str, place: str, number: int = 1) -> None:
        self.gold -= number * self.price[item]
        self.orders.append((item, place, number))

    def bribe(self, fronts: Fronts, taste: float) -> None:
        """Gold is best spent on garrisons that are rich in knights, or hard to beat by arms."""
        realm, campaign = self.realm, self.campaign
        troops, knights, seen, chances = realm.troops, realm.knights, {*realm.tempted}, []
        most_heads = self.gold // campaign.judgement.least_bribe
        for base, foes in fronts.items():
            for target in foes:
                if troops[target] > most_heads or target in seen:
                    continue
                seen.add(target)
                heads = troops[target] + knights[target]
                if heads > most_heads or realm.owner[target] == UNDEAD:
                    continue
                offer = best_offer(campaign.rules, heads, self.gold)
                assert offer
                land = campaign.prize(target) * _GOLD_PER_WORTH
                spoils = heads + 2 * knights[target] + 1.5 * realm.ships.get(target, 0)
                if taste * (land + spoils) * offer.chance > offer.gold:
                    land *= 1 - 0.9 * campaign.chance(realm.free_to_attack(base), target)
                    gain = taste * (land + spoils) * offer.chance - offer.gold
                    if gain > 0:
                        chances.append((gain, target, offer.gold))
        chances.sort(reverse=True)
        for _, target, gold in chances:
            if gold <= self.gold:
                self.gold -= gold
                self.orders.append((TREACHERY, target, gold))

    def build_ship(self, fronts: Fronts, taste: float) -> None:
        """In a port with more idle troops than its ships can carry, and somewhere to take them."""
        realm, campaign, load = self.realm, self.campaign, self.campaign.judgement.shipload
        enough = self.price["ship"] / self.price["knight"]
        for port, ships in realm.ships.items():
            if realm.owner[port] == campaign.seat and port not in fronts:
                waiting = (realm.troops[port] - 1) / load - ships
                if waiting * taste >= enough and campaign.foes_by_sea(port):
                    self.buy("ship", port)
                    return

    def fortify(self, fronts: Fronts) -> None:
        """Where a garrison faces a larger threat, and a wall would repay its price well."""
        realm, campaign = self.realm, self.campaign
        saving = (campaign.tolls[_WALLED][0] - campaign.tolls[_NO_AID][0]) * self.price["troop"]
        worthwhile = _WALL_RETURN * self.price["fortification"]
        for place in fronts:
            troops = realm.troops[place]
            if troops * saving <= worthwhile or place in realm.fortified:
                continue
            if campaign.threat(place, troops + 1) > troops:
                self.buy("fortification", place)
                return

    def arm(self, fronts: Fronts) -> None:
        """Buy whatever adds most for its price to the strongest army, against its chief rival."""
        realm, campaign = self.realm, self.campaign
        for base in chain(fronts, realm.ships):
            if foes := fronts[base] if base in fronts else campaign.raids_from(base):
                break
        else:
            return
        rival = max(foes, key=lambda each: realm.troops[each] + 2 * realm.knights[each])
        before = realm.force(base)
        for item, had, wanted in zip(PIECES, before, self.army(before, rival), strict=True):
            if wanted > had:
                self.buy(item, base, wanted - had)

    def army(self, force: Force, rival: str) -> Force:
        """What the gold would best make of a force. It saves up for a piece beyond its means."""
        realm, tolls, price, gold = self.realm, self.campaign.tolls, self.price, self.gold
        troops, knights, catapults = force
        their_knights, their_catapults = realm.knights[rival], realm.catapults[rival]
        fortified, undead = rival in realm.fortified, realm.owner[rival] == UNDEAD

        def edge(knights: int, catapults: int) -> float:
            """The share of a battle's losses that would be the rival's."""
            lead = knights - their_knights
            many, last = tolls[lead, catapults, their_catapults, fortified, False, False, undead]
            return 0.7 / (1 + many) + 0.3 / (1 + last)

        # A knight who adds nothing today is still a guard against the rival's next ones.
        least = 0.01 * self.campaign.view.params.knight_bonus
        while gold:
            now, lasting = edge(knights, catapults), _LASTING * troops
            by_knight = lasting * max(edge(knights + 1, catapults) - now, least) / price["knight"]
            by_catapult = lasting * (edge(knights, catapults + 1) - now) / price["catapult"]
            if by_knight <= now / price["troop"] >= by_catapult:
                return troops + gold // price["troop"], knights, catapults
            item = "knight" if by_knight >= by_catapult else "catapult"
            if gold < price[item]:
                break
            number = gold // price[item] // 3 or 1
            gold -= number * price[item]
            if item == "knight":
                knights += number
            else:
                catapults += number
        return troops, knights, catapults
