"""Where a bot moves its pieces."""

from ..state import NOBODY, Force
from .campaign import Campaign, Fronts, Order


def plan_moves(campaign: Campaign) -> tuple[list[Order], list[Order]]:
    """Marches towards the nearest front, or to a port from which to reach one; then voyages."""
    realm, view, fronts = campaign.realm, campaign.view, campaign.fronts()
    troops, knights, catapults = realm.troops, realm.knights, realm.catapults
    marches: list[Order] = []
    voyages: list[Order] = []
    onward = None
    for origin in campaign.holdings():
        if troops[origin] <= campaign.least and not (knights[origin] or catapults[origin]):
            continue
        free = realm.free_to_move(origin)
        if origin in fronts:
            target = _stronger_front(campaign, origin, fronts)
            if target and free != NOBODY and not _has_work(campaign, origin, free, fronts):
                marches.append((origin, target, *free, 0, None))
            continue
        if raiding := campaign.raids_from(origin):  # what the ships can carry stays
            room = view.rules.capacity(view.params, realm.ships[origin])
            free = max(free[0] - room[0], 0), max(free[1] - room[1], 0), max(free[2] - room[2], 0)
        if free == NOBODY:
            continue
        if onward is None:
            onward = _ways_onward(campaign, fronts)
        if origin in onward:
            marches.append((origin, onward[origin], *free, 0, None))
        elif not raiding:
            voyages += _ferry(campaign, origin, fronts)
    return marches, voyages


def _ways_onward(campaign: Campaign, fronts: Fronts) -> dict[str, str]:
    """From each inland territory, a step towards the nearest front; or else towards a port from
    which to raid; or else towards any port."""
    unreached = campaign.holdings().keys() - fronts
    onward = _spread(campaign, list(fronts), unreached)
    if unreached:
        ports = [port for port in campaign.realm.ships if port in unreached]
        onward |= _spread(campaign, [*filter(campaign.raids_from, ports)], unreached)
        onward |= _spread(campaign, [each for each in ports if each in unreached], unreached)
    return onward


def _spread(campaign: Campaign, queue: list[str], unreached: set[str]) -> dict[str, str]:
    """Search outwards from the queue, striking off each territory found. Returns the ways back."""
    back, adjacent = {}, campaign.adjacent
    unreached.difference_update(queue)
    for here in queue:
        if not unreached:
            break
        for there in adjacent[here]:
            if there in unreached:
                unreached.remove(there)
                back[there] = here
                queue.append(there)
    return back


def _stronger_front(campaign: Campaign, origin: str, fronts: Fronts) -> str | None:
    """The strongest front next door, if it outranks this one."""
    near = campaign.adjacent[origin]
    for front in fronts:
        if front == origin:
            break
        if front in near:
            return front
    return None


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
