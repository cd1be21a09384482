"""In how many ways a throw leads to each pair of losses.

The rule set's own `casualties` function is tried on every pair of scores. Only where those are too
many, and the function is the built-in one, does a faster count of the same thing take over.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby
from math import comb
from operator import sub

from explorer.core.errors import RulesError
from explorer.core.params import Params
from explorer.odds.combat.dice import Losses, Pool, Scores, Throw, distinct_scores, score_counts
from explorer.odds.combat.rules import casualties as built_in

Casualties = Callable[[Params, Scores, Scores], Losses]
Counts = dict[Losses, int]
_Shown = dict[tuple[int, int], int]
_Options = list[list[tuple[int, int]]]

FEW = 200  # pairs of scores: up to here, trying each is as quick as the faster count
MOST = 3_000_000
_MOST_COUNTED = 5_000
_COUNTED: dict[tuple[Throw, str, str], Counts] = {}
_DUELS: dict[tuple[int, int, str], list[Losses]] = {}


class TooManyRolls(RulesError):
    """There is no quick way to count this throw exactly."""


def loss_counts(params: Params, casualties: Casualties, throw: Throw, most: int = MOST) -> Counts:
    steps, count = _method(params, casualties, throw, most)
    if steps > (most if count.func is count_by_trying else MOST):
        raise TooManyRolls(
            f"These dice can fall in too many different ways for exact odds: counting them takes "
            f"{steps:,} steps, and the limit is {most:,}. Use fewer dice or sides."
        )
    if casualties is not built_in:
        return count()
    key = throw, params.ties, params.combat  # all that it reads, so every rule set can share this
    if key not in _COUNTED:
        if len(_COUNTED) >= _MOST_COUNTED:
            _COUNTED.clear()
        _COUNTED[key] = count()
    return _COUNTED[key]


def effort(params: Params, casualties: Casualties, throw: Throw) -> int:
    """Roughly how many steps `loss_counts` takes, where trying one pair of scores is a step."""
    dropped = sum(len(side.sides) - side.keep for side in throw)  # each is rolled in its turn
    return _method(params, casualties, throw, MOST)[0] + 30 * dropped


def _method(
    params: Params, casualties: Casualties, throw: Throw, most: int
) -> "tuple[int, partial[Counts]]":
    if casualties is built_in and params.combat == "pairs":  # a die with no partner cannot matter
        pairs = min(side.keep for side in throw)
        throw = Throw(*(Pool(side.sides, side.bonuses[:pairs]) for side in throw))
    pairs_of_scores = distinct_scores(throw.attack) * distinct_scores(throw.defense)
    if pairs_of_scores > FEW and casualties is built_in:
        if params.combat == "pairs" and all(map(_is_uniform, throw)):
            moves = max(side.sides[0] for side in throw) * (pairs + 1) * comb(pairs + 2, 2)
            bits = pairs * (throw.attack.ways * throw.defense.ways).bit_length()
            if params.ties == "reroll":
                moves, bits = moves * (1 + pairs // 4), bits * pairs
            return moves * (20_000 + bits) // 40_000, partial(count_pairs, throw, params.ties)
        if params.combat == "sum" and all(_has_few_sums(side, most) for side in throw):
            return max(sum(side.sides) for side in throw) ** 2, partial(_count_sums, params, throw)
    return pairs_of_scores, partial(count_by_trying, params, casualties, throw)


def _count_sums(params: Params, throw: Throw) -> Counts:
    return _tried(params, built_in, *map(_sum_counts, throw))


def duels(params: Params, casualties: Casualties, throw: Throw) -> list[tuple[int, list[Losses]]]:
    """If the rule settles each pair of dice by itself: each pair's rank (0 is the best), and what
    it costs by how far the attacker's face is ahead. From behind, that index counts backwards.

    Armies and their aid give thousands of throws, which can all share these few lists.
    """
    (mine, my_bonuses), (theirs, their_bonuses) = throw
    widest = max(mine + theirs, default=0)
    if casualties is not built_in or params.combat != "pairs" or widest > FEW:
        return []
    if {*map(type, my_bonuses + their_bonuses)} != {int}:
        return []
    if len(_DUELS) >= _MOST_COUNTED:
        _DUELS.clear()
    pairs = []
    for rank, lead in enumerate(map(sub, my_bonuses[: len(mine)], their_bonuses[: len(theirs)])):
        if (key := (widest, lead, params.ties)) not in _DUELS:
            margins = *range(widest), *range(-widest, 0)
            _DUELS[key] = [built_in(params, (margin + lead,), (0,)) for margin in margins]
        pairs.append((rank, _DUELS[key]))
    return pairs


@lru_cache(maxsize=2048)
def margin_counts(attack: tuple[int, ...], defense: tuple[int, ...], rank: int) -> dict[int, int]:
    """In how many ways the attacker's die of this rank (0 is the best) is so far ahead."""
    margins: Counter[int] = Counter()
    for mine, my_ways in _face_counts(attack, rank).items():
        for theirs, their_ways in _face_counts(defense, rank).items():
            margins[mine - theirs] += my_ways * their_ways
    return margins


@lru_cache(maxsize=512)
def _face_counts(sides: tuple[int, ...], rank: int) -> dict[int, int]:
    counts: Counter[int] = Counter()
    for faces, ways in score_counts(Pool(sides, (0,) * (rank + 1))).items():
        counts[faces[rank]] += ways
    return counts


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


def count_pairs(throw: Throw, ties: str) -> Counts:
    """Count pairs combat by sweeping the scores from the highest down.

    The state is how many dice of each side have shown so far. A pair goes to the side whose die
    shows first, so at each score the side that wins ties shows before the other. The counts for
    all losses ride in one integer, a field of bits each, so that adding a loss to all is one shift.
    """
    pairs = min(side.keep for side in throw)
    width = (throw.attack.ways * throw.defense.ways).bit_length()
    scores = [range(side.bonuses[0] + 1, side.bonuses[0] + side.sides[0] + 1) for side in throw]
    reroll = ties == "reroll"
    # What a pair won by each side shifts. Without rerolls, one side's wins tell the other's.
    shifts = width, width * (pairs + 1) * reroll
    first, second = (0, 1) if ties == "attacker" else (1, 0)

    def show(shown: _Shown, early: _Options, late: _Options) -> _Shown:
        between: defaultdict[tuple[int, int, int], int] = defaultdict(int)
        for (had, other), packed in shown.items():
            decided = max(had, other)
            for now, ways in early[had]:
                won = max(min(now, pairs) - decided, 0)
                between[now, other, won * reroll] += packed * ways << won * shifts[first]
        after: _Shown = defaultdict(int)
        for (one, had, at_stake), packed in between.items():
            decided, reach = max(one, had), min(one, pairs)
            for now, ways in late[had]:
                won = max(min(now, pairs) - decided, 0)
                # With rerolls, a pair just given to the first side is taken back if it is matched.
                tied = max(min(now, reach) - reach + at_stake, 0) if at_stake else 0
                after[one, now] += packed * ways >> tied * shifts[first] << won * shifts[second]
        return after

    shown = {(0, 0): 1}  # by the dice of the side that shows first, and of the other
    falling = sorted({*scores[0], *scores[1]}, reverse=True)
    dice = {side: len(throw[side].sides) for side in (first, second)}
    if len(falling) > 2 * sum(dice.values()):
        for sides, run in groupby(falling, lambda score: [score in each for each in scores]):
            options = [_ways_to_choose(count, sides[side]) for side, count in dice.items()]
            shown = _repeated(partial(show, early=options[0], late=options[1]), shown, len([*run]))
        packed = shown[dice[first], dice[second]]
    else:
        for score in falling:
            options = [_ways_to_show(n, pairs, score, scores[side]) for side, n in dice.items()]
            shown = show(shown, *options)
        packed = shown[pairs, pairs]

    fields = [(lost, killed) for lost in range(pairs + 1) for killed in range(pairs + 1 - lost)]
    return {
        (lost, killed): ways
        for lost, killed in fields
        if reroll or lost + killed == pairs
        if (ways := packed >> killed * shifts[0] + lost * shifts[1] & 2**width - 1)
    }


def _repeated(show: Callable[[_Shown], _Shown], shown: _Shown, scores: int) -> _Shown:
    """Sweep many scores that are alike. Few dice show few of them, so count the ways to show just
    1, 2... different scores, and then which of the scores those are."""
    total = Counter(shown)
    for used in range(1, scores + 1):
        after = show(shown).items()  # less the ways in which no die shows
        shown = {state: more for state, packed in after if (more := packed - shown.get(state, 0))}
        total.update({state: packed * comb(scores, used) for state, packed in shown.items()})
    return total


def _ways_to_choose(dice: int, can_show: bool) -> _Options:
    return [
        [(had + more, comb(dice - had, more)) for more in range((dice - had) * can_show + 1)]
        for had in range(dice + 1)
    ]


def _ways_to_show(dice: int, pairs: int, score: int, scores: range) -> _Options:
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
