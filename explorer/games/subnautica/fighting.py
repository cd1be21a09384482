"""An exchange of strikes, as pure rules that play, the bots and the arena all go through."""

from collections.abc import Sequence

from explorer.core.book import Chapter
from explorer.core.rules import Rules
from explorer.core.words import humanised

from .bestiary import SWARM, Stack, Strike, bestiary
from .tables import CREATURES, spoken

Blow = tuple[Strike, int, int]  # a strike, its victim's place, and the hit points that it removes
Aims = tuple[int, ...] | None  # each strike's victim, by its place in its stack; None is automatic
Result = tuple[Stack, Stack]  # the attackers and the defenders that are left

AUTOMATIC: tuple[Aims, Aims] = (None, None)
_REMEMBERED = 50_000  # exchanges; there is no end to the possible stacks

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
    book, aims = bestiary(rule_set), []
    left = book.hit_points(enemies)
    lineup = sorted([(book.rank[name], place, name) for place, (name, _) in enumerate(enemies)])
    victim, last = lineup[0][1], None
    for species, damage, _ in strikes:
        # A wound only makes an enemy more tempting, so a like strike follows the last.
        if (species, damage) != last or left[victim] <= 0:
            last, hits = (species, damage), book.hits(species, damage, attacking)
            best, victim = (-1, 0.0), lineup[0][1]
            for _, place, name in lineup:
                if (hp := left[place]) > 0:
                    hit, threat = hits[name], book.damage[name]
                    appeal = (2, threat * hp) if hit >= hp else (hit > 0, hit * threat / hp)
                    if appeal > best:
                        best, victim = appeal, place
        left[victim] -= hits[enemies[victim][0]]
        aims.append(victim)
    return aims


def blows(
    rule_set: Rules, side: Stack, enemies: Stack, attacking: bool, aims: Aims = None
) -> list[Blow]:
    """What one side does to the other."""
    book = bestiary(rule_set)
    strikes = book.strikes(side, attacking)
    victims = aims or rule_set.design.functions.aim_strikes(rule_set, strikes, enemies, attacking)
    left, landed = book.hit_points(enemies), []
    for strike, victim in zip(strikes, victims, strict=True):
        dealt = book.hits(strike[0], strike[1], attacking)[enemies[victim][0]]
        removed = dealt if dealt < left[victim] else left[victim]
        left[victim] -= removed
        landed.append((strike, victim, removed))
    return landed


def _survivors(rule_set: Rules, side: Stack, given: list[Blow], taken: list[Blow]) -> Stack:
    book = bestiary(rule_set)
    full, left = book.hp, book.hit_points(side)
    for _, victim, removed in taken:
        left[victim] -= removed
    if not any(left):
        return ()
    for (species, _, striker), _, removed in given:
        if striker != SWARM and 0 < left[striker] < full[species]:
            left[striker] += book.healing(species, removed)
    pairs = zip(side, left, strict=True)
    return tuple([(s, full[s] - hp if hp < full[s] else 0) for (s, _), hp in pairs if hp > 0])


def outcome(
    rule_set: Rules, attackers: Stack, defenders: Stack, aims: tuple[Aims, Aims] = AUTOMATIC
) -> Result:
    """The rule set's own `exchange`, remembered."""
    known: dict[object, Result] = rule_set.memo.setdefault("exchanges", {})
    result = known.get(key := (attackers, defenders, aims))
    if result is None:
        if len(known) >= _REMEMBERED:
            known.clear()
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
        for blow in own:
            (species, damage, striker), place, removed = blow
            prey = enemies[place][0]
            dealt = bestiary(rule_set).hits(species, damage, attacking)[prey]
            if dealt and not removed:  # its victim was dead already
                continue
            name, victim = spoken(species), spoken(prey)
            bonus, always = (extra(params, species, prey, a) for a in (attacking, False))
            signs = {
                f"{name} swarm": striker == SWARM,
                f"{name} ambush": bonus > always,
                f"{name} bonus against {victim}s": always > 0,
                f"{victim} resistance to {name}s": dealt < damage + bonus,
                f"{name} healing": _survivors(rule_set, side, [blow], taken) != unhealed,
            }
            used += [power for power, shows in signs.items() if shows]
    return list(dict.fromkeys(used))
