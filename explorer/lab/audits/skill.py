"""Whether some way of playing beats the field, and whether playing well matters at all."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import Any

from explorer.core.bots import BotChoice, settings_of
from explorer.core.params import Param, Value
from explorer.core.seating import DEFAULT_BOT, THINKER, Player, checked_players, label
from explorer.core.words import counted
from explorer.lab.audits.bench import (
    CLEAR,
    FOUND,
    LOOKS,
    OPEN,
    Bench,
    Result,
    Steps,
    Trial,
    above,
    loosely,
    rough,
    share,
    told,
)
from explorer.lab.audits.games import Survey
from explorer.lab.statistics.estimates import Estimate

RANDOM = "random"
_HEATS = ((32, 8, 8.0), (96, 3, 6.0), (224, 1, 5.0))  # games for each, how many go on, and seconds
_FEWEST_IN_A_HEAT = 16
_GAMES, _SECONDS = 768, 9.0  # of one duel
_THINKER_GAMES, _FEWEST = 192, 48


def exploit(bench: Bench) -> Generator[None, None, list[Result]]:
    """Heats pick one challenger. Only its games on fresh seeds count as evidence."""
    tricks = sorted((each for each in bench.tricks if each.wins), key=_promise, reverse=True)
    hopeful = [each.job.players[0] for each in tricks if share(each.wins).high > bench.fair]
    every = [*hopeful[:4], *_styles(bench)]
    # Where games are slow, a few ways with some games each tell more than all with none.
    room = int(_HEATS[0][2] * bench.effort / (bench.seats * bench.survey.pace or 1e-9))
    players = every[: max(room, _HEATS[0][1])]
    if players != every:
        bench.cut_short[bench.step] = None
    tried = len(players) + len(tricks) - len(hopeful[:4])
    if not players:
        text = f"The {tried} other ways of playing that were tried all lose."
        return [Result("exploit", CLEAR, text if tried else "There was no other way to try.")]
    heat = [bench.duel(each, "heats") for each in players]
    for index, (games, kept, seconds) in enumerate(_HEATS):
        yield from bench.play(heat, bench.games(games), seconds * bench.effort)
        if not index:
            thorough = players == every and min(each.done for each in heat) >= _FEWEST_IN_A_HEAT
        heat = sorted(heat, key=_promise, reverse=True)[:kept]
        if index == 1 and (joint := _joined([each.job.players[0] for each in heat])):
            heat, tried = [*heat, bench.duel(joint, "heats")], tried + 1
    player, fair = heat[0].job.players[0], bench.fair
    final = bench.duel(player, "final")
    bar, serious = fair + 0.08 * (1 - fair), fair + 0.2 * (1 - fair)
    yield from _settle(bench, final, _GAMES, lambda found: above(found, bar, serious) != OPEN)
    found = share(final.wins)
    text = (
        f"The best of {counted(tried, 'way', 'ways')} of playing that were tried is: "
        f"{label(player)}. Against {DEFAULT_BOT} bots it wins {told(found, 'on fresh seeds')}, "
        f"where {rough(fair)} would be fair. {final.failure}"
    ).strip()
    if not found.games:
        return [Result("exploit", OPEN, text)]
    if (status := above(found, bar, serious)) == CLEAR and not thorough:
        status, text = OPEN, f"{text} The search was too short to be sure of the others."
    game = final.example(lambda each: each.shares[0] if each.shares else 0)
    severity = 0.35 + (found.value - fair) / (1 - fair)
    evidence = "games won by that way of playing", found, severity, final, game
    return [Result("exploit", status, text, label(player), *evidence)]


def _promise(trial: Trial) -> float:
    """Its share of wins, drawn towards a fair one while its games are few."""
    wins = trial.wins
    return -1 if trial.failure else (sum(wins) + 4 / len(trial.job.players)) / (len(wins) + 4)


def _styles(bench: Bench) -> Iterator[Player]:
    """The game's other bots, and its default bot with each setting far down and far up."""
    bots = bench.rules.design.bots
    yield from (BotChoice(name) for name in bots if name not in (DEFAULT_BOT, RANDOM, THINKER))
    usual = bots[DEFAULT_BOT].make({}).settings
    for name, param in settings_of(bots[DEFAULT_BOT].kind).items():
        for value in dict.fromkeys(_far_from(param, usual[name])):
            if value != usual[name]:
                yield BotChoice(DEFAULT_BOT, ((name, value),))


def _far_from(param: Param, value: Any) -> list[Value]:
    if param.choices or isinstance(value, bool):
        return [*(param.choices or (False, True))]
    if param.low is None or param.high is None:
        return []
    values = param.low, value + (param.high - value) * 0.4, param.high
    return [type(param.default)(round(each, 2)) for each in values]


def _joined(players: list[Player]) -> BotChoice | None:
    """The settings of the best few, all at once."""
    parts = [each.settings for each in players if isinstance(each, BotChoice)]
    settings = {name: value for part in reversed(parts) for name, value in part}
    return BotChoice(DEFAULT_BOT, tuple(sorted(settings.items()))) if len(settings) > 1 else None


def _settle(
    bench: Bench,
    trial: Trial,
    games: int,
    enough: Callable[[Estimate], bool],
    seconds: float = _SECONDS,
) -> Steps:
    for look in LOOKS:
        left = seconds * bench.effort - trial.seconds
        yield from bench.play([trial], bench.games(games * look), left)
        if trial.done >= _FEWEST and enough(share(trial.wins)):
            return


def habit_or_seat(bench: Bench) -> Generator[None, None, list[Result]]:
    """Bots that have only just learnt a game may lose from a seat by a bad habit.

    The finding is doubted if random bots do not show it, and a thinker does well in that seat.
    """
    (result,), survey, fair = bench.results["seat_advantage"], bench.survey, bench.fair
    chosen = any(each.seen.questions for each in survey.endings)
    if result.status != FOUND or not (bench.rules.design.own_game and chosen):
        return [result]
    seats = range(bench.seats)
    worst = min(seats, key=lambda seat: sum(survey.wins_of(seat)))

    def wins(players: list[str], games: int) -> Generator[None, None, Estimate]:
        lineup, seed = checked_players(bench.rules, players), survey.job.fresh_seed("seats")
        trial = Trial(Survey(bench.rules, lineup, seed))
        yield from bench.play([trial], bench.games(games), _SECONDS * bench.effort)
        return loosely(trial.wins_of(worst))

    if (yield from wins([RANDOM] * bench.seats, _GAMES)).high < fair:
        return [result]
    lineup = [THINKER if seat == worst else DEFAULT_BOT for seat in seats]
    deep = yield from wins(lineup, _THINKER_GAMES)
    if not (deep.value > 0.8 * fair and deep.low > loosely(survey.wins_of(worst)).high):
        return [result]
    text = (
        f"{result.text} That may be a habit of these bots: {RANDOM} ones do not show it, and a "
        f"{THINKER} in seat {worst} wins {told(deep)}."
    )
    return [result._replace(status=OPEN, text=text)]


def luck(bench: Bench) -> Generator[None, None, list[Result]]:
    fair = bench.fair
    bar, little = fair + 0.04 * (1 - fair), fair + 0.2 * (1 - fair)
    plain, deep = bench.duel(DEFAULT_BOT, "luck", RANDOM), bench.duel(THINKER, "luck")

    def plain_enough(found: Estimate) -> bool:
        return found.high < little or found.low > bar

    # Skill shows in a few games, but its absence takes many.
    yield from _settle(bench, plain, 2 * _GAMES, plain_enough, 3 * _SECONDS)
    asked = any(each.seen.questions for each in bench.survey.endings)
    if asked:
        known = share(plain.wins).low > bar
        games, seconds = (
            (_THINKER_GAMES // 4, _SECONDS) if known else (_THINKER_GAMES, 2 * _SECONDS)
        )
        yield from _settle(bench, deep, games, lambda found: found.low > bar, seconds)
    first, second = share(plain.wins), share(deep.wins)
    status = OPEN
    promising = second.games < _FEWEST and second.value > little
    if first.high < little and second.low <= bar and not promising:
        status = FOUND
    elif max(first.low, second.low) > bar:
        status = CLEAR
    text = f"Among {RANDOM} bots, a {DEFAULT_BOT} one wins {told(first)}."
    if not asked:
        text += " Nobody is ever asked to choose."
    elif second.games:
        text += f" Among {DEFAULT_BOT} bots, a {THINKER} wins {told(second)}."
    else:
        text += f" The {THINKER} won or lost no game within its allowance."
    text += f" Luck alone would give {rough(fair)}."
    if not first.games:
        none = f"No game against {RANDOM} bots had both winners and losers."
        return [Result("luck", status, text if second.games else none)]
    game = plain.example(lambda each: bool(each.shares) and not each.shares[0])
    measure = f"games won by a {DEFAULT_BOT} bot among {RANDOM} ones"
    return [Result("luck", status, text, "", measure, first, 0.45, plain, game)]
