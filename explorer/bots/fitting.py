"""Fitting a worth to games."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.bots.worth import KNEE, LEAD, OUT, Worth, figures, is_number, winners
from explorer.core.fork import Outcome

Array = NDArray[np.float64]
Played = Sequence[Outcome]  # after the set-up and after each turn; the last is the end

_MOST_ROWS = 3000
_RIDGE = 0.6  # in games: how hard each weight is drawn towards `_PRIOR`
_PRIOR, _FLOOR = 0.04, 0.015  # for a figure that is one standard deviation above a rival's
_CLEARLY_BAD = -0.2  # the correlation with winning at which a built-in figure counts against


def fit_worth(games: Sequence[Played], own: Collection[str], reach: float) -> Worth:
    """`own` are the user's standings. A position is judged by the next `reach` turns or so.

    A few dozen games cannot tell apart figures that rise together, and a bot would exploit a
    wrong sign by throwing things away. So each figure counts only in the way that it goes alone.
    """
    rows = [outcome for game in games for outcome in game[:-1]]
    if not rows:
        return Worth({})
    seats, won = len(rows[0].in_play), [winners(game[-1]) for game in games]
    ends = np.array([[(s in w) / max(len(w), 1) for s in range(seats)] + [not w] for w in won])
    lengths = [len(game) - 1 for game in games]
    playing = np.array([row.in_play for row in rows])
    tables = _standings(rows, np.repeat(range(len(games)), lengths), own)
    sizes = {name: _short(np.abs(table).mean()) for name, table in tables.items()}
    columns = [each for name in tables for each in _forms(tables[name], sizes[name])]
    columns.append(np.array([[row.next_seat == s for s in range(seats)] for row in rows], float))
    x = np.zeros((len(rows), seats + 1, len(columns) + 2))
    x[:, :seats, :-2] = np.stack(columns, axis=2)
    x[:, seats, -2:] = [(1, row.round) for row in rows]
    draws = not all(won)
    offset = np.c_[np.where(playing, 0, OUT), np.full(len(rows), 0 if draws else -50)]
    own_seats = x[:, :seats] - (x[:, :seats].mean(axis=1, keepdims=True) if seats > 1 else 0)
    spread = own_seats.std(axis=(0, 1))
    spread[-2:] = 0.25, x[:, seats, -1].mean()
    spread[spread < 1e-9] = 1
    x /= spread

    target = np.repeat(ends, lengths, axis=0)
    signs = np.zeros(x.shape[2])
    for index, (name, table) in enumerate(tables.items()):
        limit = 0 if name in own else _CLEARLY_BAD
        signs[3 * index : 3 * index + 3] = -1 if _goes_with(table, target, playing) < limit else 1
    kept = slice(None, None, (len(rows) // _MOST_ROWS) * seats + 1)
    weights, a_game = signs * _PRIOR, len(games) / len(rows[kept])
    for _ in range(3):
        weights = _newton(x[kept], offset[kept], target[kept], weights, signs, a_game * 4)
        target = _looking_on(_softmax(x @ weights + offset), ends, lengths, 1 - 1 / reach)
    found = [_short(each) for each in weights / spread]
    return Worth(
        {
            n: (sizes[n], found[3 * i], found[3 * i + 1], found[3 * i + 2])
            for i, n in enumerate(sizes)
        },
        found[-3],
        (found[-2], found[-1]) if draws else None,
        _short(float(np.mean([len(each) for each in won if each] or [1]))),
    )


def _short(value: float) -> float:
    """Machines differ in the last digits of a fit, and their games must not."""
    return float(f"{value:.3g}")


def _standings(rows: Played, game: NDArray[np.int_], own: Collection[str]) -> dict[str, Array]:
    """The figures that can matter, each by row and seat."""
    found: dict[str, Array] = {}
    names = [name for name, value in rows[-1].standings[0].items() if is_number(value)]
    for name in (*names, LEAD):
        table = np.array([figures(row, name) for row in rows], float)
        # One that never falls only counts what was done, such as armies bought.
        falls = (np.diff(table, axis=0)[np.diff(game) == 0] < 0).any()
        is_new = not any(np.array_equal(table, other) for other in found.values())
        counts = falls or name in own or name == LEAD
        if counts and is_new and np.isfinite(table).all() and np.ptp(table):
            found[name] = table
    return found


def _forms(table: Array, size: float) -> list[Array]:
    knee = KNEE * size
    total = np.abs(table).sum(axis=1, keepdims=True) + knee * table.shape[1]
    return [table / total, np.sign(table) * np.log1p(np.abs(table) / knee), table / size]


def _goes_with(table: Array, target: Array, playing: NDArray[np.bool_]) -> float:
    """The correlation of a figure with winning, among the seats still in play."""
    axis = 1 if table.shape[1] > 1 else 0
    count = np.maximum(playing.sum(axis=axis, keepdims=True), 1)
    a, b = (
        (each - (each * playing).sum(axis=axis, keepdims=True) / count) * playing
        for each in (table, target[:, :-1])
    )
    return float((a * b).sum() / (np.sqrt((a * a).sum() * (b * b).sum()) + 1e-12))


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]


def _newton(x: Array, offset: Array, target: Array, w: Array, signs: Array, weight: float) -> Array:
    flat, ridge = x.reshape(-1, len(w)), _RIDGE * 10
    for _ in range(8):
        p = _softmax(x @ w + offset)
        slope = weight * (p - target).ravel() @ flat + ridge * (w - signs * _PRIOR)
        mean = np.einsum("rs,rsf->rf", p, x)
        bend = weight * ((flat.T * p.ravel()) @ flat - mean.T @ mean) + ridge * np.eye(len(w))
        goal = w.copy()
        for _ in range(25):  # the best step within the signs, a weight at a time
            for i, sign in enumerate(signs):
                best = goal[i] - (slope[i] + bend[i] @ (goal - w)) / bend[i, i]
                goal[i] = sign * max(sign * best, _FLOOR) if sign else best
        step = np.abs(goal - w).max()
        w = w + (goal - w) / max(step, 1)
        if step < 0.02:
            break
    return w


def _looking_on(chances: Array, ends: Array, lengths: Sequence[int], keep: float) -> Array:
    """For each row, a fading mean of the chances that follow it: less noisy than who won."""
    target, row = np.empty_like(chances), len(chances)
    for later, length in zip(ends[::-1], reversed(lengths), strict=True):
        for _ in range(length):
            row -= 1
            target[row] = later
            later = keep * later + (1 - keep) * chances[row]
    return target
