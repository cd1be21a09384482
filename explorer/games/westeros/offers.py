"""The chance that bribes work, and the best way to spend a purse on them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from explorer.core.rules import Rules, remembered
from explorer.core.words import percent
from explorer.odds.exactness import blind_spot


class Offer(NamedTuple):
    """A bribe for each piece, the largest first, and the chance that all are taken."""

    bribes: tuple[int, ...]
    gold: int
    chance: float


@remembered
def winning_faces(rules: Rules) -> dict[int, int]:
    """For each size of bribe, smallest first, on how many faces of the die it works."""
    functions, params = rules.design.functions, rules.params
    faces = range(1, params.treachery_sides + 1)
    return {
        gold: sum(bool(functions.takes_bribe(params, gold, face)) for face in faces)
        for gold in sorted(functions.bribe_sizes(params))
    }


def chance_of(rules: Rules, bribes: Sequence[int]) -> Fraction:
    faces = winning_faces(rules)
    return Fraction(
        prod(faces[gold] for gold in bribes), rules.params.treachery_sides ** len(bribes)
    )


def chance_in_words(rules: Rules, bribes: Sequence[int]) -> str:
    return "unknown" if blind_spot(rules, "treachery") else percent(float(chance_of(rules, bribes)))


@remembered
def best_offer(rules: Rules, pieces: int, purse: int) -> Offer | None:
    """The likeliest offer within a purse, and the cheapest such. None if it cannot pay everyone."""
    faces, sides = winning_faces(rules), rules.params.treachery_sides
    if purse > pieces * max(faces):  # any more gold is of no use
        return best_offer(rules, pieces, pieces * max(faces))
    sizes = [gold for gold in faces if all(faces[gold] > faces[g] for g in faces if g < gold)]
    if purse < pieces * sizes[0]:
        return None

    def merit(split: dict[int, int]) -> tuple[int, int]:
        ways = prod(faces[gold] ** number for gold, number in split.items())
        return ways, -sum(gold * number for gold, number in split.items())

    split = max([{sizes[0]: pieces}, *_splits(sizes, pieces, purse)], key=merit)
    bribes = tuple(gold for gold in reversed(sizes) for _ in range(split.get(gold, 0)))
    return Offer(bribes, sum(bribes), merit(split)[0] / sides**pieces)


def _splits(sizes: Sequence[int], pieces: int, purse: int) -> Iterator[dict[int, int]]:
    """How many pieces get each size. The second smallest is given wherever it can be."""
    *smaller, largest = sizes
    if not smaller:
        yield {largest: pieces}
        return
    most = min(pieces, (purse - pieces * smaller[0]) // (largest - smaller[0]))
    for number in range(most + 1) if len(smaller) > 1 else [most]:
        for rest in _splits(smaller, pieces - number, purse - number * largest):
            yield {**rest, largest: number}
