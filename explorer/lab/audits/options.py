"""Options that are no choice: one seat is made to take each, or denied it, to see what it costs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass

from explorer.core.words import counted, few, listed
from explorer.lab.audits.bench import (
    CLEAR,
    FOUND,
    LOOKS,
    OPEN,
    Bench,
    Result,
    Trial,
    loosely,
    rough,
    share,
    told,
)
from explorer.lab.audits.moves import ACT, BANDS, Move, Stubborn

DOMINANT, DEAD = "dominant_option", "dead_option"
_GAMES, _SECONDS = 768, 36.0
_MOST_MOVES, _FEWEST_OFFERS = 24, 30
_RARELY = 0.2, 0.03  # of an equal share of offers: at a user's question, and at a game's own
_ALWAYS = 0.97
_LITTLE, _MUCH = 0.7, 0.8  # of a fair share: forced, a seat keeps the one; denied, not the other


@dataclass(eq=False)
class Case:
    move: Move
    offered: int
    taken: int
    shunned: bool
    forced: Trial
    denied: Trial


def options(bench: Bench) -> Generator[None, None, list[Result]]:
    every = _cases(bench)
    cases, seconds = every[:_MOST_MOVES], _SECONDS * bench.effort
    bench.tricks = trials = [trial for case in cases for trial in (case.forced, case.denied)]
    for index, look in enumerate(LOOKS):
        asking = [case for case in cases if _wanted(bench, case, len(cases))]
        own = [case for case in asking if case.move.topic and index > 1]  # these matter most
        wanted = [trial for case in own or asking for trial in _wanted(bench, case, len(cases))]
        left = seconds - sum(each.seconds for each in trials)
        yield from bench.play(wanted, bench.games(_GAMES * look), left / (1 + (index < 4)))
    judged = [(case, _judged(bench, case, len(cases))) for case in cases]
    results = [result for _, result in judged if result.status == FOUND]
    for kind, doubt in ((DOMINANT, "always right"), (DEAD, "never worth it")):
        unsure = [c for c, result in judged if (result.kind, result.status) == (kind, OPEN)]
        unsure += [c for c in every[_MOST_MOVES:] if c.shunned == (kind == DEAD)]
        if unsure:
            named = few([str(case.move) for case in unsure], 4)
            text = f"The games did not settle whether these are {doubt}: {listed(named)}."
            results.append(Result(kind, OPEN, text))
        elif all(result.kind != kind for result in results):
            text = f"None, of {counted(len(cases), 'move')} tried."
            results.append(Result(kind, CLEAR, text if cases else "There was no move to try."))
    if failed := next((each for each in trials if each.failure), None):
        who = failed.job.players[0].name  # type: ignore[union-attr]
        text = f"A game failed when one seat chose {who}. {failed.failure}"
        results.append(Result(DOMINANT, OPEN, text))
    return results


def _cases(bench: Bench) -> list[Case]:
    """The moves that are offered often enough to judge, a user's own first."""
    offered, taken, routine = Counter[Move](), Counter[Move](), set[Move]()
    for each in bench.survey.endings:
        offered.update(each.seen.offered)
        taken.update(each.seen.taken)
        routine |= each.seen.routine
    siblings = Counter(move[:2] for move in offered)
    # An action that a game offers at several points is not dead for being left to one of them.
    wanted = {m.name for m in taken if not m.topic and taken[m] > _RARELY[1] * offered[m]}
    wanted -= {"Yes", "No", *BANDS}
    cases = []
    for move in sorted(offered, key=lambda move: (not move.topic, -offered[move], move)):
        rate = taken[move] / offered[move]
        obvious = move.name == ACT and rate > _ALWAYS  # such as taking the recruits that are due
        if offered[move] >= _FEWEST_OFFERS and move not in routine and not obvious:
            shunned = rate * siblings[move[:2]] < _RARELY[not move.topic]
            forced, denied = (bench.duel(Stubborn(move, each), "moves") for each in (True, False))
            if not (shunned and (move.name in BANDS or (move.name in wanted and not move.topic))):
                cases.append(Case(move, offered[move], taken[move], shunned, forced, denied))
    return cases


def _wanted(bench: Bench, case: Case, tests: int) -> list[Trial]:
    """The trials that more games could still turn into a finding."""
    if _judged(bench, case, tests).status != OPEN:
        return []
    if case.shunned:
        return [case.forced]
    needed = [case.forced] if not _harmless(bench, case, tests) else []
    return needed + [case.denied] * (share(case.denied.wins, tests).high >= _MUCH * bench.fair)


def _is_optional(bench: Bench, case: Case) -> bool:
    """Whether always making the move costs something, or never making it costs little."""
    forced, denied = loosely(case.forced.wins), loosely(case.denied.wins)
    return forced.high < 0.9 * bench.fair or denied.low > _MUCH * bench.fair


def _harmless(bench: Bench, case: Case, tests: int) -> bool:
    """Whether always making the move costs little. If all do so anyway, it costs nothing."""
    usual = case.taken / case.offered > _ALWAYS
    return usual or share(case.forced.wins, tests).low > _LITTLE * bench.fair


def _judged(bench: Bench, case: Case, tests: int) -> Result:
    move, fair = case.move, bench.fair
    forced, denied = (share(each.wins, tests) for each in (case.forced, case.denied))
    rate = f"the bots answer {move.answer} {rough(case.taken / case.offered)} of the time"
    opening = f"Asked {move.asked}, {rate} ({counted(case.offered, 'offer')})."
    against = f"where {rough(fair)} would be fair"
    if case.shunned:
        status = FOUND if forced.high < fair else CLEAR if forced.low > _MUCH * fair else OPEN
        text = f"{opening} A seat that always does wins {told(forced)}, {against}."
        kind, trial, found, measure = DEAD, case.forced, forced, "games won if it is always taken"
        severity = 0.15 + 0.1 * bool(move.topic)
    else:
        status = OPEN
        if denied.high < _MUCH * fair and _harmless(bench, case, tests):
            status = FOUND
        elif _is_optional(bench, case):
            status = CLEAR
        text = f"{opening} A seat that never does wins {told(denied)}, {against}."
        text += f" One that always does wins {told(forced)}." * bool(forced.games)
        kind, trial, found, measure = DOMINANT, case.denied, denied, "games won if it is denied"
        severity = (0.3 + 0.4 * (1 - denied.value / fair)) / (1 if move.topic else 2.5)
    if status != FOUND:
        return Result(kind, status, text)
    game = trial.example(lambda each: bool(each.shares) and not each.shares[0])
    return Result(kind, status, text, str(move), measure, found, severity, trial, game)
