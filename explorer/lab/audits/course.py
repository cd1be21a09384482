"""Faults in the course of ordinary games: who wins, whether they end, and who is left waiting."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from math import inf
from statistics import fmean

import numpy as np

from explorer.core.words import counted
from explorer.lab.audits.bench import CLEAR, FOUND, OPEN, Bench, Result, above, rough, share, told
from explorer.lab.audits.games import Ending

_FEWEST_ROUNDS = 3  # nobody minds a shorter wait
_LONG_RACE = 45  # rounds; longer ones are much the same


def stall(bench: Bench) -> Iterator[Result]:
    trial, limit = bench.survey, counted(int(bench.rules.params["max_rounds"]), "round")
    found = share([each.unfinished for each in trial.endings])
    text = f"{told(found)} stop unfinished, with a limit of {limit}."
    status, game = above(found, 0.02, 0.1), trial.example(lambda each: each.unfinished)
    severity = 0.4 + found.value
    yield Result("stall", status, text, "", "games unfinished", found, severity, trial, game)


def seat_advantage(bench: Bench) -> Iterator[Result]:
    trial, fair, seats = bench.survey, bench.fair, range(bench.seats)
    found = [share(trial.wins_of(seat), 2 * bench.seats) for seat in seats]
    best, worst = (pick(seats, key=lambda seat: found[seat].value) for pick in (max, min))
    names = [f"{name} (seat {seat})" for seat, name in enumerate(bench.rules.design.seat_names)]
    ahead = above(found[best], 1.05 * fair, 1.25 * fair)
    behind = FOUND if found[worst].high < 0.8 * fair else ahead
    status = OPEN if behind == CLEAR and found[worst].low < 0.7 * fair else behind
    seat, other = (worst, best) if (status == FOUND) != (ahead == FOUND) else (best, worst)
    text = (
        f"{names[seat]} wins {told(found[seat], 'with a winner')}, where {rough(fair)} would be "
        f"fair. {names[other]} wins {rough(found[other].value)}."
        if trial.wins
        else "No game had both winners and losers."
    )
    game = trial.example(lambda each: each.shares[best] if each.shares else 0)
    severity = 0.3 + found[best].value - found[worst].value
    evidence = "games won by that seat", found[seat], severity, trial, game
    yield Result("seat_advantage", status, text, names[seat], *evidence)


def runaway(bench: Bench) -> Iterator[Result]:
    """Even in a plain race of dice the winner often leads from early on, so that is the measure."""
    trial = bench.survey
    won = [each.seen for each in trial.endings if each.seen.decided]
    found = share([seen.decided <= _early(seen.rounds) for seen in won])
    plain = fmean([_in_a_plain_race(bench.seats, seen.rounds) for seen in won] or [0])
    text = (
        f"In {told(found, 'with one winner')} the winner takes the lead in the first third, and "
        f"never loses it. In a plain race of dice that would be {rough(plain)}."
        if won
        else "No game had one winner."
    )
    status = above(found, plain + 0.3 * (1 - plain), plain + 0.5 * (1 - plain))
    evidence = "games decided in their first third", found, 0.8 * found.value, trial
    game = trial.example(lambda each: each.seen.rounds / (each.seen.decided or inf))
    yield Result("runaway", status, text, "", *evidence, game)


def _early(rounds: int) -> int:
    """The last round that is early in a game of so many. A very short game has none."""
    return min(rounds // 3, rounds - _FEWEST_ROUNDS)


@cache
def _in_a_plain_race(seats: int, rounds: int) -> float:
    if rounds > _LONG_RACE:
        return _in_a_plain_race(seats, _LONG_RACE)
    if _early(rounds) < 1:
        return 0.0
    scores = np.random.default_rng(0).normal(size=(2000, rounds, seats)).cumsum(axis=1)
    leaders = scores.argmax(axis=2)[:, _early(rounds) - 1 :]
    return float((leaders == leaders[:, -1:]).all(axis=1).mean())


def early_exit(bench: Bench) -> Iterator[Result]:
    def missed(ending: Ending) -> float:
        waited = ending.seen.sat_out
        return waited / ending.seen.rounds if waited >= _FEWEST_ROUNDS else 0

    trial = bench.survey
    found = share([missed(each) > 0.5 for each in trial.endings])
    text = f"In {told(found)} a player is out for more than half of the rounds."
    evidence = "games that a player mostly sits out", found, 0.1 + 0.7 * found.value, trial
    game = trial.example(missed)
    yield Result("early_exit", above(found, 0.2, 0.35), text, "", *evidence, game)
