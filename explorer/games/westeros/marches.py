"""Where a bot moves its pieces."""

from explorer.games.westeros.campaign import Campaign, Fronts, Order
from explorer.games.westeros.state import NOBODY, Force


def plan_moves(campaign: Campaign) -> tuple[list[Order], list[Order]]:
    """Marches towards the nearest front, or to a port from which to reach one; then voyages."""
    realm, view, fronts = campaign.realm, campaign.view, campaign.fronts()
    held = campaign.holdings()
    inland = [each for each in held if each not in fronts]
    ports = [port for port in realm.ships if port in inland] if inland else []
    raiding = [port for port in ports if realm.ships[port] and campaign.foes_by_sea(port)]
    onward = _ways_to(campaign, inland, list(fronts), raiding, ports)
    ranks = {front: rank for rank, front in enumerate(fronts)}

    marches: list[Order] = []
    voyages: list[Order] = []
    for origin in held:
        free = realm.free_to_move(origin)
        if origin in raiding:  # what the ships can carry stays, to attack by sea
            room = view.rules.capacity(view.params, realm.ships[origin])
            free = max(free[0] - room[0], 0), max(free[1] - room[1], 0), max(free[2] - room[2], 0)
        if free == NOBODY:
            continue
        if origin in fronts:
            target = _stronger_front(campaign, origin, ranks)
            if target and not _has_work(campaign, origin, free, fronts):
                marches.append((origin, target, *free, 0, None))
        elif target := onward.get(origin):
            marches.append((origin, target, *free, 0, None))
        elif origin not in raiding:
            voyages += _ferry(campaign, origin, fronts)
    return marches, voyages


def _ways_to(campaign: Campaign, inland: list[str], *goals: list[str]) -> dict[str, str]:
    """From each inland territory, a step towards the nearest goal of the first kind in reach."""
    onward, unreached, adjacent = {}, set(inland), campaign.adjacent
    for kind, ends in enumerate(goals):
        queue = [each for each in ends if each in unreached] if kind else ends
        unreached.difference_update(queue)
        for here in queue:
            if not unreached:
                break
            for there in adjacent[here]:
                if there in unreached:
                    unreached.remove(there)
                    onward[there] = here
                    queue.append(there)
        if not unreached:
            break
    return onward


def _stronger_front(campaign: Campaign, origin: str, ranks: dict[str, int]) -> str | None:
    """The strongest front next door, if it outranks this one."""
    strongest, best = None, ranks[origin]
    for other in campaign.adjacent[origin]:
        if other in ranks and ranks[other] < best:
            strongest, best = other, ranks[other]
    return strongest


def _has_work(campaign: Campaign, front: str, free: Force, fronts: Fronts) -> bool:
    """Whether pieces keep up a siege where they stand, or could win a battle from there."""
    for foe in fronts[front]:
        if campaign.chance(free, foe) > 0.5:
            return True
    return front in campaign.realm.sieges


def _ferry(campaign: Campaign, origin: str, fronts: Fronts) -> list[Order]:
    """Ship pieces that are cut off to a front. The order is dropped if no ship can do it."""
    shores, reach = campaign.view.board.shores, campaign.view.params.ship_range
    if origin in shores and campaign.realm.ships.get(origin, 1):
        for front in fronts:
            if front in shores and abs(shores[front] - shores[origin]) <= reach:
                return [(origin, front)]
    return []
