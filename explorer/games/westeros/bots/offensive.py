"""Which attacks a bot makes."""

from ..attacks import AttackOrder
from ..fights import aid_against
from .campaign import Campaign


def stacks_of(campaign: Campaign) -> list[str]:
    """Where the house could attack from: besieged citadels, then its land, the strongest last."""
    realm, seat, least = campaign.realm, campaign.seat, campaign.least
    troops, knights = realm.troops, realm.knights
    stacks = [each for each in campaign.holdings() if troops[each] > least or knights[each]]
    stacks.sort(key=troops.__getitem__)
    return realm.besieged(seat) + stacks if realm.sieges else stacks


def attack_from(campaign: Campaign, origin: str) -> AttackOrder | None:
    """The best use of the house's pieces in a territory or in its citadel, if they have one."""
    realm = campaign.realm
    if realm.owner[origin] != campaign.seat:
        return _sally(campaign, origin)
    spare = realm.troops[origin] - 1
    if spare < (1 if realm.knights[origin] else campaign.least) or origin in realm.gained:
        return None
    if origin in realm.sieges:
        if assault := _assault(campaign, origin):
            return assault
        spare -= 2 * realm.garrison(origin)  # enough to hold the siege
    return _best_attack(campaign, origin, spare) if spare > 0 else None


def worth_storming(turns_left: int) -> float:
    """The chance at which an assault beats waiting. With one turn to wait, none does."""
    return 0.85 + 0.2 / max(turns_left, 1)


def _sally(campaign: Campaign, territory: str) -> AttackOrder | None:
    """Break out at fair odds, or at poor ones when the next turn would be too late."""
    view, realm = campaign.view, campaign.realm
    if territory not in realm.besieged(campaign.seat):
        return None
    force = realm.force(view.board.citadels[territory])
    desperate = realm.sieges[territory][1] + 1 >= view.params.siege_turns
    if campaign.chance(force, territory) < campaign.settings.min_odds / (4 if desperate else 1):
        return None
    return territory, territory, *force, 0, 0, False


def _assault(campaign: Campaign, territory: str) -> AttackOrder | None:
    """Besiegers storm the citadel if that is all but sure, and the siege has long to run."""
    view, realm = campaign.view, campaign.realm
    force, citadel = realm.free_to_attack(territory), view.board.citadels[territory]
    aid = aid_against(realm, campaign.seat, force, citadel, True)
    odds = campaign.tolls.chance(aid, force[0], realm.troops[citadel])
    if odds <= worth_storming(view.params.siege_turns - realm.sieges[territory][1]):
        return None
    return territory, territory, *force, 0, 0, False


def _best_attack(campaign: Campaign, origin: str, troops: int) -> AttackOrder | None:
    """The richest target that it can take at good enough odds; of equals, the least defended."""
    realm, hostility, worth = campaign.realm, campaign.hostility, campaign.worth
    owner, garrisons, sieges, prizes = realm.owner, realm.troops, realm.sieges, []
    force = load = troops, realm.knights[origin], realm.catapults[origin]
    for target in campaign.adjacent[origin]:
        if keenness := hostility[owner[target]]:
            prize = campaign.prize(target) if target in sieges else worth[target] * keenness
            prizes.append((prize, -garrisons[target], target, 0))
        elif owner[target] in campaign.betrayable:
            prizes.append((_temptation(campaign, target), -garrisons[target], target, 0))
    if realm.ships.get(origin) and (ships := min(realm.ready_ships(origin), troops)):
        view = campaign.view
        room = view.rules.capacity(view.params, ships)
        load = min(force[0], room[0]), min(force[1], room[1]), min(force[2], room[2])
        for target in campaign.foes_by_sea(origin):
            keenness = hostility[owner[target]]
            prize = campaign.prize(target) if target in sieges else worth[target] * keenness
            prizes.append((prize, -garrisons[target], target, ships))

    prizes.sort()
    min_odds = campaign.settings.min_odds
    while prizes:
        prize, _, target, ships = prizes.pop()
        if prize > 0 and campaign.chance(load if ships else force, target) > min_odds:
            if ships:
                return origin, target, *load, ships, 0, False
            stop_at = troops // 4 if troops < 12 else 3
            return origin, target, troops, force[1], force[2], 0, stop_at, False
    return None


def _temptation(campaign: Campaign, target: str) -> float:
    """What betraying an ally here would gain, beyond the gold that it would cost."""
    view, seat, settings = campaign.view, campaign.seat, campaign.settings
    if view.round >= settings.patience:
        return 0.0
    urge = 2 if campaign.leader is None else 4
    cost = 0 if seat in campaign.realm.oathbreakers else view.rules.income(view, seat)
    cost *= 3 if view.params.betrayal_costs_troops else 1
    return float(urge * campaign.worth[target] - settings.loyalty * (cost + 1))
