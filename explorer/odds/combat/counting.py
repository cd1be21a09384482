"""In how many ways a throw leads to each pair of losses.

The rule set's own `casualties` function is tried on every pair of scores. Only where those are too
many, and the function is the built-in one, does a faster count of the same thing take over.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from math import comb

from explorer.core.errors import RulesError
from explorer.core.params import Params
from explorer.odds.combat.dice import Losses, Pool, Scores, Throw, distinct_scores, score_counts
from explorer.odds.combat.rules import casualties as built_in

Casualties = Callable[[Params, Scores, Scores], Losses]
Counts = dict[Losses, int]

FEW = 200  # pairs of scores: up to here, trying each is as quick as the faster count
MOST = 3_000_000


class TooManyRolls(RulesError):
    """There is no quick way to count this throw exactly."""


def loss_counts(params: Params, casualties: Casualties, throw: Throw, most: int = MOST) -> Counts:
    if casualties is built_in and params.combat == "pairs":  # a die with no partner cannot matter
        pairs = min(side.keep for side in throw)
        throw = Throw(*(Pool(side.sides, side.bonuses[:pairs]) for side in throw))
    pairs_of_scores = distinct_scores(throw.attack) * distinct_scores(throw.defense)
    if pairs_of_scores > FEW and casualties is built_in:
        if params.combat == "pairs" and all(map(_is_uniform, throw)):
            return count_pairs(throw, params.ties)
        if params.combat == "sum" and all(_has_few_sums(side, most) for side in throw):
            return _tried(params, casualties, *map(_sum_counts, throw))
    if pairs_of_scores > most:
        raise TooManyRolls(
            f"These dice can fall in {pairs_of_scores:,} different ways, and exact odds would have "
            f"to try the combat rule on each (the limit is {most:,}). Use fewer dice or sides."
        )
    return count_by_trying(params, casualties, throw)


def count_by_trying(params: Params, casualties: Casualties, throw: Throw) -> Counts:
    return _tried(params, casualties, *map(score_counts, throw))


def _tried(
    params: Params, casualties: Casualties, attack: dict[Scores, int], defense: dict[Scores, int]
) -> Counts:
    counts: Counts = {}
    for mine, my_ways in attack.items():
        for theirs, their_ways in defense.items():
            lost, killed = casualties(params, mine, theirs)
            counts[lost, killed] = counts.get((lost, killed), 0) + my_ways * their_ways
    return counts


def _is_uniform(dice: Pool) -> bool:
    return len(set(dice.sides)) == len(set(dice.bonuses)) == 1


def _has_few_sums(dice: Pool, most: int) -> bool:
    return dice.keep == len(dice.sides) or distinct_scores(dice) * sum(dice.sides) <= most


def _sum_counts(dice: Pool) -> dict[Scores, int]:
    """Each possible sum, as the score of a single die."""
    sums: Counter[int] = Counter()
    if dice.keep < len(dice.sides):
        for scores, ways in score_counts(dice).items():
            sums[sum(scores)] += ways
    else:
        sums[sum(dice.bonuses)] = 1
        for sides in dice.sides:
            before, sums = sums, Counter()
            for total, ways in before.items():
                for face in range(1, sides + 1):
                    sums[total + face] += ways
    return {(total,): ways for total, ways in sums.items()}


@lru_cache(maxsize=2048)
def count_pairs(throw: Throw, ties: str) -> Counts:
    """Count pairs combat by sweeping the scores from the highest down.

    The state is how many dice of each side have shown so far. A pair goes to the side whose die
    shows first, and is tied if both show at once. The counts for all losses ride in one integer,
    a field of bits each, so that adding a loss to all of them is one shift.
    """
    attack, defense = throw
    pairs = min(attack.keep, defense.keep)
    width = (attack.ways * defense.ways).bit_length()
    attacker_loss, defender_loss = width * (pairs + 1), width
    tie = {"defender": attacker_loss, "attacker": defender_loss, "reroll": 0}[ties]
    scores = [range(side.bonuses[0] + 1, side.bonuses[0] + side.sides[0] + 1) for side in throw]

    shown = {(0, 0): 1}
    for score in sorted({*scores[0], *scores[1]}, reverse=True):
        mine_show = _ways_to_show(len(attack.sides), pairs, score, scores[0])
        theirs_show = _ways_to_show(len(defense.sides), pairs, score, scores[1])
        before, shown = shown, {}
        for (had_mine, had_theirs), packed in before.items():
            settled = max(had_mine, had_theirs)
            for mine, my_ways in mine_show[had_mine]:
                for theirs, their_ways in theirs_show[had_theirs]:
                    tied = max(min(mine, theirs) - settled, 0)
                    won = max(mine, theirs) - settled - tied
                    shift = tied * tie + won * (defender_loss if mine > theirs else attacker_loss)
                    ways = packed * (my_ways * their_ways) << shift
                    shown[mine, theirs] = shown.get((mine, theirs), 0) + ways

    return {
        (lost, killed): ways
        for lost in range(pairs + 1)
        for killed in range(pairs + 1)
        if (ways := shown[pairs, pairs] >> lost * attacker_loss + killed * width & 2**width - 1)
    }


def _ways_to_show(dice: int, pairs: int, score: int, scores: range) -> list[list[tuple[int, int]]]:
    """For each count of dice shown so far: the count after this score, and in how many ways.

    Once `pairs` dice have shown, the rest cannot matter, so they take any lower score at once.
    """
    if score not in scores:
        return [[(had, 1)] for had in range(pairs + 1)]
    lower = score - scores.start
    options = []
    for had in range(pairs):
        left = dice - had
        partial = [(had + more, comb(left, more)) for more in range(pairs - had) if lower]
        complete = sum(
            comb(left, more) * lower ** (left - more) for more in range(pairs - had, left + 1)
        )
        options.append([*partial, (pairs, complete)])
    return [*options, [(pairs, 1)]]
