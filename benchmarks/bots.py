"""How well bots think, and what it costs in CPU time."""

from collections.abc import Sequence
from typing import Any

import explorer as rx
from benchmarks.asking import HOUSE_RULES, PIG, Holder, risk_with
from benchmarks.matches import challenge, played, share, wins
from benchmarks.timing import Rows, timed
from explorer.bots.player import learnt_here
from explorer.lab.run import Run

# Rule set, effort and games. Raise the games for narrower intervals.
MATCHES = (
    ("risk", 1, 48),
    ("risk", 0.2, 160),
    ("ironhack", 1, 32),
    ("monopoly", 1, 40),
    ("riskopoly", 1, 20),
    ("scrabbleship", 1, 20),
    ("scrabbleshipopolyrisk", 1, 16),
    ("subnautica", 1, 20),
    ("westeros", 1, 18),
)


def questions() -> Rows:
    """The first seat of four in Risk is asked something each turn."""
    yield "House rule", "Its wins", "Options reversed", "Most taken", "A game", "Learning"
    plain, seconds = played(rx.rules("risk"), 600)
    yield "none", share(plain.games.winner.eq(0)), "", "", f"{seconds * 1e3:.0f} ms", ""
    for rule in HOUSE_RULES:
        rules = risk_with(rule)
        learning = timed(lambda: learnt_here(rules, 4))  # noqa: B023
        run, each = played(rules, 160)
        backwards = played(rules.tweak(backwards=True), 20)[0]
        same = sum(a == b for a, b in zip(_endings(run), _endings(backwards), strict=False))
        option = run.fired().dropna(subset="taken").iloc[-1]
        yield (
            f"`{rule.__name__}`",
            share(run.games.winner.eq(0)),
            f"{same} of {len(backwards)} games the same",
            f"{str(option.name).partition('→ ')[2]}, {option.taken:.0%}",
            f"{each / seconds:.1f} plain games",
            f"{learning:.1f} s",
        )


def thinker(matches: Sequence[tuple[str, float, int]] = MATCHES) -> Rows:
    """Against `balanced` in every other seat, rotated."""
    yield "Rule set", "Effort", "Games", "Wins", "Fair share", "Unfinished", "A game", "Learning"
    for name, effort, games in matches:
        rules = rx.rules(name)
        seats, bot = rules.design.default_seats, rx.bot("thinker", effort=effort)
        learning = timed(lambda: learnt_here(rules, seats))  # noqa: B023
        run, each = challenge(rules, bot, games)
        yield (
            f"`{name}`",
            f"{effort:g}",
            str(games),
            wins(run, bot),
            f"{run.players.won.mean():.0%}",
            str(run.games.unfinished.sum()),
            f"{each:.1f} s",
            f"{learning:.1f} s",
        )


def pig() -> Rows:
    yield "Against holding at 20", "Learning", "200 games", "Its habit"
    learning = timed(lambda: learnt_here(PIG, 2))
    run, each = played(PIG, 1000, ["balanced", Holder()], rotate=True)
    (habit,) = PIG.learnt[2].habits.values()
    yield (
        wins(run, "balanced"),
        f"{learning:.1f} s",
        f"{each * 200:.1f} s",
        "; ".join(habit.lines()),
    )


def _endings(run: Run) -> list[Any]:
    return [(each.head["game"], each.head["final"]) for each in run._store.records()]
