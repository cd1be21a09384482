"""Ratings from finishing places, by Bradley and Terry's model of who beats whom."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from explorer.lab.statistics.estimates import Estimate, student

Finish = Sequence[tuple[int, int]]  # of one game: the entrant and the place of each seat
Matrix = NDArray[np.float64]

_IMAGINED = 0.1  # drawn games given to each entrant, which keep a perfect record finite
_DOUBT = 1.5  # games' worth of error, so that n games without an upset leave about 3/n open


def _duels(finishes: Sequence[Finish]) -> tuple[NDArray[np.intp], ...]:
    """Each ordered pair of rivals in each game, and the first's half-points: 2, 1 or 0."""
    rows = [
        (game, a, b, 1 + (first < second) - (first > second))
        for game, finish in enumerate(finishes)
        for (a, first), (b, second) in permutations(finish, 2)
        if a != b
    ]
    return tuple(np.array(rows, dtype=np.intp).reshape(-1, 4).T)


def head_to_head(finishes: Sequence[Finish], entrants: int) -> Matrix:
    """How often the row's entrant finished ahead of the column's. A tie is half each."""
    _, a, b, halves = _duels(finishes)
    ahead = np.zeros((entrants, entrants))
    np.add.at(ahead, (a, b), halves / 2)
    return ahead


def ratings(finishes: Sequence[Finish], entrants: int) -> list[Estimate]:
    """Each entrant's chance of finishing ahead of a rival picked at random from the others.

    The model allows for whom each happened to meet. The intervals take a game, not a pair of
    rivals, as the unit, and rest on how the results varied, so they do not need the model to hold.
    """
    from choix import ilsr_pairwise_dense

    rivals = 1 - np.eye(entrants)
    ahead = head_to_head(finishes, entrants) + rivals * _IMAGINED / (entrants - 1) / 2
    strength = ilsr_pairwise_dense(ahead, max_iter=10_000, tol=1e-6)
    chance = rivals / (1 + np.exp(strength[None, :] - strength[:, None]))
    values = chance.sum(axis=1) / (entrants - 1)

    game, a, b, halves = _duels(finishes)
    surprises = np.zeros((len(finishes), entrants))
    np.add.at(surprises, (game, a), halves / 2 - chance[a, b])
    slopes = chance * chance.T
    information = _laplacian(slopes * (ahead + ahead.T))
    pulls = surprises @ np.linalg.pinv(information) @ _laplacian(slopes / (entrants - 1))
    found = []
    for entrant, value in enumerate(values.tolist()):
        if (games := len(set(game[a == entrant].tolist()))) < 2:
            found.append(Estimate(value, 0.0, 1.0, games))
            continue
        variance = np.square(pulls[:, entrant]).sum() * games / (games - 1) + (_DOUBT / games) ** 2
        margin = student(games - 1) * float(np.sqrt(variance))
        found.append(Estimate(value, max(value - margin, 0.0), min(value + margin, 1.0), games))
    return found


def _laplacian(weights: Matrix) -> Matrix:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)
