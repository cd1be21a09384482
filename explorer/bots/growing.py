"""Growing a habit's tree from trials of the options."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.bots.habits import Leaf, Split, Trial, leaf_of

Array = NDArray[np.float64]

_DEPTH, _FEWEST, _MOST_SORTS = 3, 8, 40
# The errors by which another option must lead on one side of a split: if the options were tried
# side by side, and if each position tried one alone.
_CLEAR, _CLEAR_ALONE = 1.5, 2.6
_BY_HEART = 4  # trials of one position
_PLAINER = 1.08  # how much better a tree must do than an earlier one, or a fact than plainer ones


def grow(trials: Sequence[Trial]) -> Leaf | Split:
    counted = Counter(sort for trial in trials for sort in trial.gains)
    sorts = sorted(sort for sort, _ in counted.most_common(_MOST_SORTS))
    if not sorts:
        return Leaf({})
    names = [*dict.fromkeys(name for trial in trials for name in trial.facts)]
    x = np.array([[trial.facts.get(name, 0) for name in names] for trial in trials], float)
    gains = np.array([[trial.gains.get(sort, np.nan) for sort in sorts] for trial in trials])
    gains = np.round(gains - np.nanmean(gains), 9)
    clear = _CLEAR if counted.total() > len(trials) else _CLEAR_ALONE

    def node(rows: NDArray[np.int_], depth: int) -> tuple[float, Leaf | Split]:
        """The best tree for these rows, and all that it gains in them."""
        means, errors = means_and_errors(gains[rows])
        tried, usual = ~np.isnan(gains[rows]).all(axis=0), int(means.argmax())
        known = zip(sorts, means.round(5).tolist(), errors.round(5).tolist(), tried, strict=True)
        leaf = Leaf({sort: (mean, error) for sort, mean, error, seen in known if seen})
        plain, most, best = float(np.nansum(gains[rows, usual])), 0.0, None
        for column, start in _splits(x[rows], gains[rows])[:depth] if depth else ():
            sides = rows[x[rows, column] < start], rows[x[rows, column] >= start]
            if any(_prefers_other(gains[side], usual, clear) for side in sides):
                (low, below), (high, from_on) = (node(side, depth - 1) for side in sides)
                if (more := low + high - plain) > most * _PLAINER + 1e-7:
                    most, best = more, Split(names[column], start, below, from_on)
        return plain + most, best or leaf

    return node(np.arange(len(trials)), _DEPTH)[1]


def means_and_errors(gains: Array) -> tuple[Array, Array]:
    """By column, drawn a little towards 0 and towards the common spread. A gap is NaN."""
    count = (~np.isnan(gains)).sum(axis=0)
    squares = np.nansum((gains - np.nansum(gains, axis=0) / np.maximum(count, 1)) ** 2, axis=0)
    common = np.nansum(gains**2) / max(count.sum(), 1)
    return np.nansum(gains, axis=0) / (count + 1), np.sqrt(squares + common) / (count + 1)


def _prefers_other(gains: Array, usual: int, clear: float) -> bool:
    means, errors = means_and_errors(gains)
    best = int(means.argmax())
    return bool(means[best] - means[usual] > clear * (errors[best] + errors[usual]))


def _splits(x: Array, gains: Array) -> list[tuple[int, float]]:
    """Facts and values at which taking each side's best option gains, the best first."""
    filled, found = np.nan_to_num(gains), dict[float, tuple[int, float]]()
    total = filled.sum(axis=0)
    for column in range(x.shape[1]):
        order = np.argsort(x[:, column], kind="stable")
        values, below = x[order, column], filled[order].cumsum(axis=0)[:-1]
        sizes = np.arange(1, len(values))
        allowed = (np.diff(values) > 0) & (sizes >= _FEWEST) & (sizes <= len(values) - _FEWEST)
        if allowed.any():
            gained = (below.max(axis=1) + (total - below).max(axis=1) - total.max()) * allowed
            at = int(gained.round(7).argmax())
            found.setdefault(round(gained[at], 7), (column, float(values[at + 1])))
    ranked = sorted(found.items(), key=lambda each: -each[0] / _PLAINER ** (each[1][0] / 4))
    return [split for gained, split in ranked if gained > 0]


def exceptions(trials: Sequence[Trial], tree: Leaf | Split) -> dict[str, Leaf]:
    """Positions that have come up again and again, and in which the tree is clearly wrong."""
    met, found = defaultdict(list), {}
    for trial in trials:
        met[trial.position].append(trial)
    for position, same in met.items():
        if len(same) >= _BY_HEART:
            sorts = sorted({sort for trial in same for sort in trial.gains})
            gains = np.array([[trial.gains.get(sort, np.nan) for sort in sorts] for trial in same])
            usual = {sort for trial in same for sort in leaf_of(tree, trial.facts).best(sorts)}
            if any(_prefers_other(gains, sorts.index(sort), _CLEAR) for sort in usual):
                means, errors = (each.round(5).tolist() for each in means_and_errors(gains))
                found[position] = Leaf(
                    dict(zip(sorts, zip(means, errors, strict=True), strict=True))
                )
    return found
