"""The exact chance that a port holds against a fleet."""

from collections import defaultdict
from functools import cache

from explorer.core.view import View
from explorer.odds.battles import battle
from explorer.odds.exactness import check_exact

from .fights import Aid, aid_at_sea, least_aid, support_of
from .fleets import Fleet, aboard
from .state import Realm


def chance_to_hold(view: View, port: str, enemy: Fleet, guard: Fleet) -> float:
    """If the guard puts to sea, and every battle is fought to its end with none in a citadel."""
    realm: Realm = view.westeros
    rules = view.rule_set
    check_exact(rules, "sea")

    @cache
    def endings(aid: Aid, attackers: int, defenders: int) -> list[tuple[int, int, float]]:
        found = battle(rules, attackers, defenders, **support_of(least_aid(rules, aid))).outcomes
        return list(found.itertuples(index=False, name=None))

    # The fleets fight ship by ship, so only the first of each is ever short of crew.
    afloat, through = {(enemy, guard): 1.0}, defaultdict[Fleet, float](float)
    while afloat:
        before, afloat = afloat, defaultdict(float)
        for (mine, theirs), chance in before.items():
            if mine and not theirs:
                through[mine] += chance
            elif mine:
                one, other = mine[0], theirs[0]
                for a, d, share in endings(aid_at_sea(one, other), one[0], other[0]):
                    afloat[_crewed(mine, a), _crewed(theirs, d)] += chance * share

    # Whoever gets through has sunk the whole guard.
    troops, knights, catapults = map(int.__sub__, realm.force(port), aboard(guard))
    falls = 0.0
    for fleet, chance in through.items():
        landed = aboard(fleet)
        aid = landed[1], knights, landed[2], catapults, port in realm.fortified, False, False, False
        won = sum(share for a, _, share in endings(aid, landed[0], troops) if a) if troops else 1
        falls += chance * won
    return max(1 - falls, 0.0)


def _crewed(fleet: Fleet, crew: int) -> Fleet:
    """The fleet with only so many left in its first ship, which sinks with none."""
    return ((crew, *fleet[0][1:]), *fleet[1:]) if crew else fleet[1:]
