"""An exchange of strikes, as pure rules that play, the bots and the arena all go through."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from explorer.core.book import Chapter
from explorer.core.rules import Rules
from explorer.core.words import humanised

from .bestiary import Stack, bestiary, whole_result
from .tables import CREATURES, spoken

Strike = tuple[str, int, int]  # species, damage, and the striker's place in its stack or SWARM
Aims = tuple[int, ...] | None  # each strike's victim, by its place in its stack; None is automatic
Result = tuple[Stack, Stack]  # the attackers and the defenders that are left

SWARM = -1
AUTOMATIC: tuple[Aims, Aims] = (None, None)
_REMEMBERED = 50_000

creatures = Chapter("Creatures")
chapter = Chapter("Fighting")

for _name in CREATURES:
    _figures = f"{humanised(_name)}: hit points {{{_name}_hp}}, damage {{{_name}_damage}}"
    _limit = f"{_name}_stack_limit"
    creatures.remark(
        "N3",
        f"[{_limit}] {_figures}, at most {{{_limit}}} on a tile.\n\n"
        f"[not {_limit}] {_figures}, any number on a tile.",
    )
creatures.remark(
    "N3",
    "Ruling: Species may share a tile, each within its own limit. The author sets no limit for "
    "reapers or cave crawlers.",
)


class Blow(NamedTuple):
    """A strike that has found its victim."""

    species: str
    damage: int
    striker: int
    victim: int
    dealt: int  # after every power
    removed: int  # less any overkill


@chapter.rule("N7")
def exchange(
    rule_set: Rules, attackers: Stack, defenders: Stack, aims: tuple[Aims, Aims]
) -> Result:
    """Both sides strike at the same moment, so a creature that dies still deals its damage.
    Wounds stay.

    Ruling: Each creature strikes one enemy, and damage beyond what kills it is lost.
    """
    given = blows(rule_set, attackers, defenders, True, aims[0])
    returned = blows(rule_set, defenders, attackers, False, aims[1])
    return (
        _survivors(rule_set, attackers, given, returned),
        _survivors(rule_set, defenders, returned, given),
    )


@chapter.rule("N7")
def aim_strikes(
    rule_set: Rules, strikes: Sequence[Strike], enemies: Stack, attacking: bool
) -> Sequence[int]:
    """Ruling: Unless their owner aims them, strikes are aimed one by one from the strongest. Each
    kills the most valuable enemy that it can, by damage times hit points left. Failing that it
    goes where the share of hit points removed, times that enemy's damage, is greatest. Ties follow
    the list of creatures. Neither side sees the other's aim."""
    if len(enemies) == 1:
        return [0] * len(strikes)
    book = bestiary(rule_set)
    left = list(map(book.left, enemies))
    lineup = sorted([(book.rank[name], i, name) for i, (name, _) in enumerate(enemies)])
    threat, aims = book.damage, []
    for species, damage, _ in strikes:
        hits = book.hits(species, damage, attacking)
        best, chosen = (-1, 0.0), lineup[0][1]
        for _, place, victim in lineup:
            if (hp := left[place]) > 0:
                hit = hits[victim]
                appeal = (
                    (2, threat[victim] * hp) if hit >= hp else (hit > 0, hit * threat[victim] / hp)
                )
                if appeal > best:
                    best, chosen = appeal, place
        left[chosen] -= hits[enemies[chosen][0]]
        aims.append(chosen)
    return aims


def strikes_of(rule_set: Rules, side: Stack, attacking: bool) -> tuple[Strike, ...]:
    """A side's strikes in the order in which they land: strongest first."""
    known, lineup = _remembered(rule_set, "strikes"), tuple([species for species, _ in side])
    found: tuple[Strike, ...] | None = known.get((lineup, attacking))
    if found is None:
        book, swarm_strikes = bestiary(rule_set), rule_set.design.functions.swarm_strikes
        strikes = [(name, book.damage[name], place) for place, name in enumerate(lineup)]
        for name, damage in swarm_strikes(rule_set.params, Counter(lineup)) if attacking else ():
            strikes.append((name, whole_result("swarm_strikes", damage), SWARM))
        strikes.sort(key=lambda strike: (-strike[1], book.rank[strike[0]]))
        found = known[lineup, attacking] = tuple(strikes)
    return found


def _remembered(rule_set: Rules, what: str) -> dict[object, Any]:
    """A table that starts afresh when full, since there is no end to the possible stacks."""
    known: dict[object, Any] | None = rule_set.memo.get(what)
    if known is None or len(known) >= _REMEMBERED:
        known = rule_set.memo[what] = {}
    return known


def blows(
    rule_set: Rules, side: Stack, enemies: Stack, attacking: bool, aims: Aims = None
) -> list[Blow]:
    """What one side does to the other."""
    book, strikes = bestiary(rule_set), strikes_of(rule_set, side, attacking)
    victims = aims or rule_set.design.functions.aim_strikes(rule_set, strikes, enemies, attacking)
    left, landed = list(map(book.left, enemies)), []
    for (species, damage, striker), victim in zip(strikes, victims, strict=True):
        dealt = book.hits(species, damage, attacking)[enemies[victim][0]]
        removed = dealt if dealt < left[victim] else left[victim]
        left[victim] -= removed
        landed.append(Blow(species, damage, striker, victim, dealt, removed))
    return landed


def _survivors(rule_set: Rules, side: Stack, given: list[Blow], taken: list[Blow]) -> Stack:
    book = bestiary(rule_set)
    left = list(map(book.left, side))
    for blow in taken:
        left[blow.victim] -= blow.removed
    for species, _, striker, _, _, removed in given:
        if striker != SWARM and 0 < left[striker] < book.hp[species]:
            healed = rule_set.design.functions.healing(rule_set.params, species, removed)
            left[striker] += whole_result("healing", healed) if healed else 0
    full, pairs = book.hp, zip(side, left, strict=True)
    return tuple([(s, full[s] - hp if hp < full[s] else 0) for (s, _), hp in pairs if hp > 0])


def outcome(
    rule_set: Rules, attackers: Stack, defenders: Stack, aims: tuple[Aims, Aims] = AUTOMATIC
) -> Result:
    """The rule set's own `exchange`, remembered."""
    known, key = _remembered(rule_set, "exchanges"), (attackers, defenders, aims)
    result: Result | None = known.get(key)
    if result is None:
        mine, theirs = rule_set.design.functions.exchange(rule_set, attackers, defenders, aims)
        result = known[key] = tuple(sorted(mine)), tuple(sorted(theirs))
    return result


def powers_used(
    rule_set: Rules, attackers: Stack, defenders: Stack, aims: tuple[Aims, Aims] = AUTOMATIC
) -> list[str]:
    """The powers that tell in an exchange, in words."""
    given = blows(rule_set, attackers, defenders, True, aims[0])
    returned = blows(rule_set, defenders, attackers, False, aims[1])
    params, extra = rule_set.params, rule_set.design.functions.extra_damage
    used = []
    for side, enemies, own, taken, attacking in (
        (attackers, defenders, given, returned, True),
        (defenders, attackers, returned, given, False),
    ):
        unhealed = _survivors(rule_set, side, [], taken)
        for blow in (blow for blow in own if blow.removed or not blow.dealt):
            prey = enemies[blow.victim][0]
            name, victim = spoken(blow.species), spoken(prey)
            bonus, always = (extra(params, blow.species, prey, a) for a in (attacking, False))
            signs = {
                f"{name} swarm": blow.striker == SWARM,
                f"{name} ambush": bonus > always,
                f"{name} bonus against {victim}s": always > 0,
                f"{victim} resistance to {name}s": blow.dealt < blow.damage + bonus,
                f"{name} healing": _survivors(rule_set, side, [blow], taken) != unhealed,
            }
            used += [power for power, shows in signs.items() if shows]
    return list(dict.fromkeys(used))
