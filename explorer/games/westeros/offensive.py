"""Which attacks a bot makes."""

from explorer.engine.params import Params
from explorer.games.westeros.attacks import AttackOrder
from explorer.games.westeros.campaign import Campaign
from explorer.games.westeros.fights import aid_against


def stacks_of(campaign: Campaign) -> list[str]:
    """Where the house could attack from: besieged citadels, then its land, the strongest last."""
    troops = campaign.realm.troops
    stacks = [each for each in campaign.realm.held(campaign.seat) if troops[each] > 1]
    stacks.sort(key=troops.__getitem__)
    return campaign.realm.besieged(campaign.seat) + stacks


def attack_from(campaign: Campaign, origin: str, settings: Params) -> AttackOrder | None:
    """The best use of the house's pieces in a territory or in its citadel, if they have one."""
    realm = campaign.realm
    if realm.owner[origin] != campaign.seat:
        return _sally(campaign, origin, settings.min_odds)
    spare = realm.troops[origin] - 1
    if spare < 1 or origin in realm.gained:
        return None
    if origin in realm.sieges:
        if assault := _assault(campaign, origin):
            return assault
        spare -= 2 * realm.garrison(origin)  # enough to hold the siege
    return _best_attack(campaign, origin, spare, settings) if spare > 0 else None


def worth_storming(turns_left: int) -> float:
    """The chance at which an assault beats waiting. With one turn to wait, none does."""
    return 0.85 + 0.2 / max(turns_left, 1)


def _sally(campaign: Campaign, territory: str, min_odds: float) -> AttackOrder | None:
    """Break out at fair odds, or at poor ones when the next turn would be too late."""
    view, realm = campaign.view, campaign.realm
    if territory not in realm.besieged(campaign.seat):
        return None
    force = realm.force(view.board.citadels[territory])
    desperate = realm.sieges[territory][1] + 1 >= view.params.siege_turns
    if campaign.chance(force, territory) < min_odds / (4 if desperate else 1):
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


def _best_attack(
    campaign: Campaign, origin: str, troops: int, settings: Params
) -> AttackOrder | None:
    realm, hostility, worth = campaign.realm, campaign.hostility, campaign.worth
    owner, sieges, prizes = realm.owner, realm.sieges, []
    for target in campaign.adjacent[origin]:
        holder = owner[target]
        if keenness := hostility[holder]:
            prize = campaign.prize(target) if target in sieges else worth[target] * keenness
            prizes.append((prize, target, 0))
        elif holder in campaign.betrayable:
            prizes.append((_temptation(campaign, target, settings), target, 0))
    force = load = troops, realm.knights[origin], realm.catapults[origin]
    if realm.ships.get(origin) and (ships := min(realm.ready_ships(origin), troops)):
        view = campaign.view
        room = view.rules.capacity(view.params, ships)
        load = min(force[0], room[0]), min(force[1], room[1]), min(force[2], room[2])
        for target in campaign.foes_by_sea(origin):
            prizes.append((campaign.prize(target), target, ships))

    prizes.sort()
    best, choice = 0.0, None
    while prizes:
        prize, target, ships = prizes.pop()
        if prize <= best:
            break
        odds = campaign.chance(load if ships else force, target)
        if odds >= settings.min_odds and odds * prize > best:
            best, choice = odds * prize, (target, ships)
    if not choice:
        return None
    target, ships = choice
    if ships:
        return origin, target, *load, ships, 0, False
    return origin, target, *force, 0, min(troops // 4, 3), False


def _temptation(campaign: Campaign, target: str, settings: Params) -> float:
    """What betraying an ally here would gain, beyond the gold that it would cost."""
    view, seat = campaign.view, campaign.seat
    if view.round >= settings.patience:
        return 0.0
    urge = 2 if campaign.leader is None else 4
    cost = 0 if seat in campaign.realm.oathbreakers else view.rules.income(view, seat)
    cost *= 3 if view.params.betrayal_costs_troops else 1
    return float(urge * campaign.worth[target] - settings.loyalty * (cost + 1))
