"""A small silhouette for each species, and its numbers, powers and homes in words."""

from collections import defaultdict
from collections.abc import Iterable

from explorer.core.rules import Rules
from explorer.core.words import counted, listed
from explorer.maps.board import Ring

from .bestiary import NO_LIMIT, bestiary
from .tables import short_name, spoken

_LARGEST_SWARM = 30


def _outline(corners: str) -> Ring:
    return [(float(x), float(y)) for x, y in (each.split(",") for each in corners.split())]


def _mirrored(corners: str) -> Ring:
    half = _outline(corners)
    return [*half, *((-x, y) for x, y in reversed(half) if x)]


# Each fits within 10 of its centre across, and 7 up and down.
SYMBOLS = {
    "stalker": _outline(
        "-10,4 -7,1 -4,2 -4,6 -1,2 0,6 3,2 10,2 5,0 10,-2 1,-2.5 -1,-5 -2,-2 -7,-1 -10,-4"
    ),
    "bleeder": _mirrored("0,7 3,6 4.5,3 3.5,0 2,-1 6,-3 4,-7 4,-4 1.5,-3 1.5,-7 0,-4"),
    "biter": _outline("-9,4 -5,1 -2,5 3,6 8,3 2,0 8,-3 3,-6 -2,-5 -5,-1 -9,-4"),
    "sandshark": _outline("-10,-6 -10,-3 -5,-3 -4,2 -6,7 0,5 4,1 6,-3 10,-3 10,-6"),
    "boneshark": _outline(
        "-10,4 -7,1 -5,1 -5,5 -3,5 -3,1 -1,1 -1,6 1,6 1,1 3,1 3,6 10,0 3,-6 3,-1 1,-1 1,-6 -1,-6 "
        "-1,-1 -3,-1 -3,-5 -5,-5 -5,-1 -7,-1 -10,-4"
    ),
    "warper": _mirrored("0,7 3,5 1.5,2.5 7,4 9,-4 6,1.5 2.5,0 0,-7"),
    "crabsquid": _mirrored("0,7 4,6.5 7,4 7,1 4,-1 8,-7 5.5,-7 2,-2 2.5,-7 0.7,-7 0,-2"),
    "ampeel": _outline("-10,-4 -3,6 0,0.5 4,5 10,5 5,1 -0.5,-6 -3.5,0"),
    "blood_cave_crawler": _mirrored("0,5 2,3.5 6,7 10,-7 5.5,3.5 3,1 5.5,-7 1.5,-1 0,-1.5"),
    "blighter": _outline("-10,0 -4,1 -6,7 0,3 3,7 4,2.5 10,0 4,-2.5 3,-7 0,-3 -6,-7 -4,-1"),
    "reaper": _mirrored("0,4 3,3 6,7 10,4 6.5,4.5 4.5,0 6.5,-4.5 10,-4 6,-7 3,-3 0,-5"),
    "cave_crawler": _mirrored("0,4.5 2,4 2,2 7,1.5 10,-5 6,-1.5 5,-5 3,-2 0,-2"),
}


def figures(rules: Rules, species: str) -> str:
    book = bestiary(rules)
    limit = book.limit[species]
    room = "any number" if limit == NO_LIMIT else f"at most {limit}"
    return f"{book.hp[species]} hp, {book.damage[species]} damage, {room} on a tile"


def homes(rules: Rules, species: str) -> list[str]:
    """What yields one a turn on this seabed: '3 tiles of Kelp Forest'."""
    book, biomes = bestiary(rules), rules.design.board.regions
    rates = {biome: book.rates[biome].get(species) for biome in biomes}
    return [f"{counted(n, 'tile')} of {short_name(biome)}" for biome, n in rates.items() if n]


def source(rules: Rules, species: str) -> str:
    tiles = listed(homes(rules, species), "or").removeprefix("1 ")
    return f"One a turn for every {tiles}." if tiles else "No biome here yields it."


def powers(rules: Rules, species: str) -> list[str]:
    """Found by asking the rules, so that a user's own species and rules are told truly too."""
    book, params, ask = bestiary(rules), rules.params, rules.design.functions
    plain = book.damage[species]
    defending, attacking = (book.hits(species, plain, first) for first in (False, True))
    lines = [
        f"Deals {damage} to {names}."
        for damage, names in _grouped(
            (hit, name) for name, hit in defending.items() if hit != plain
        )
    ]
    if ambush := max((attacking[name] - defending[name] for name in defending), key=abs):
        lines.append(f"Deals {abs(ambush)} {'more' if ambush > 0 else 'less'} when it attacks.")
    taken = [(book.hits(n, book.damage[n], False)[species], n) for n in book.species]
    lines += [
        f"Takes {f'only {damage}' if damage else 'no damage'} from {names}."
        for damage, names in _grouped((hit, n) for hit, n in taken if hit < book.damage[n])
    ]
    lines += _swarm(rules, species)
    if healed := ask.healing(params, species, 1):
        lines.append(f"Regains {healed} hp for each that it removes.")
    if fit := [hp for hp in range(1, book.hp[species] + 1) if ask.jump_range(params, species, hp)]:
        reach = counted(book.jump((species, 0)), "tile")
        lines.append(f"Jumps {reach}{f' with {fit[0]} hp or more' * (fit[0] > 1)}.")
    lines += ["Can pull an enemy towards it."] * (species in book.pullers)
    return lines + ["Cannot be pulled."] * (species in book.unpullable)


def _swarm(rules: Rules, species: str) -> list[str]:
    """The fewest attackers that strike once more. They may have to be of another species."""
    for members in dict.fromkeys((species, *bestiary(rules).species)):
        for size in range(1, _LARGEST_SWARM + 1):
            strikes = rules.design.functions.swarm_strikes(
                rules.params, {species: 1, members: size}
            )
            if damage := sum(bonus for striker, bonus in strikes if striker == species):
                who = "" if members == species else f" {spoken(members)}s with it"
                return [f"Swarm: every {size}{who} in an attack add {damage} damage."]
    return []


def _grouped(hits: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    names = defaultdict(list)
    for damage, species in hits:
        names[damage].append(f"{spoken(species)}s")
    return [(damage, listed(each)) for damage, each in names.items()]
