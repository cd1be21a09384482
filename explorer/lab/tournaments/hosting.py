"""Holding a tournament between named bots."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from contextlib import closing
from difflib import get_close_matches
from importlib import import_module
from itertools import count, takewhile
from math import isfinite
from numbers import Real
from typing import TYPE_CHECKING

from explorer.core.bots import Bot
from explorer.core.errors import RuleFailed, RulesError
from explorer.core.params import whole
from explorer.core.progress import progress_bar
from explorer.core.rules import checked_rules
from explorer.core.seating import HUMAN, Player, checked_player, checked_players
from explorer.lab.running.executors import default_workers, has_processes
from explorer.lab.running.job import checked_seed
from explorer.lab.tournaments.bouts import MOST_ENTRANTS, MOST_GAMES, Bout, Contest
from explorer.lab.tournaments.lineups import lineups
from explorer.lab.tournaments.referee import play_all
from explorer.lab.tournaments.result import Tournament
from explorer.record.cautions import warn
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    pass


def tournament(
    rules: RuleSet,
    bots: Mapping[str, Player],
    games: int = 200,
    players: int | None = None,
    seed: int | None = 1,
    workers: int | None = None,
    *,
    seconds_a_move: float = 1,
    progress: bool = True,
) -> Tournament:
    """Play named bots against each other, `players` to a game, and rate them.

    A bot that makes an illegal move, raises an error or overruns `seconds_a_move` forfeits that
    game, and the rest goes on. If you interrupt, you get the games that are done.

    The bots run as trusted code, with all your rights on this computer. Read them first.
    """
    rules = checked_rules(rules)
    rules.design.check_playable()
    if rules.params["shuffle_seats"]:  # that would undo the balance of seats
        rules = rules.tweak(shuffle_seats=False)
    entrants, seed = _checked_entrants(rules, bots), checked_seed(seed)
    names, seats = list(entrants), _checked_seats(rules, players, len(entrants))
    games = whole(f"For {len(names)} bots, games", games, -(-len(names) // seats), MOST_GAMES)
    if workers is not None or has_processes():
        workers = default_workers() if workers is None else whole("workers", workers, 1, 512)
    contest = Contest(rules, entrants, seed, _checked_seconds(seconds_a_move))
    import_module("pandas")  # a browser lacks it, and is to hear so before the games
    warn(rules, seats)
    drawn = [[names[at] for at in each] for each in lineups(len(names), seats, games, seed)]
    done: dict[int, Bout] = {}

    def so_far() -> Tournament:
        # Only an unbroken run from game 0 is a fair sample: short games finish first.
        bouts = [done[number] for number in takewhile(done.__contains__, count())]
        return Tournament(contest, drawn[: len(bouts)], bouts, _idle_methods(entrants, bouts))

    results = play_all(contest, drawn, min(workers or 1, games))
    try:
        with progress_bar(progress, games) as bar, closing(results):
            for number, bout in results:
                done[number] = bout
                bar.update()
    except KeyboardInterrupt:
        if 0 not in done:
            raise
        warnings.warn(f"Interrupted: keeping {len(so_far()):,} of {games:,} games.", stacklevel=3)
    except RuleFailed as error:
        if 0 in done:
            vars(error)["run"] = kept = so_far()
            error.add_note(f"The {len(kept):,} games so far are in this error's .run.")
        raise
    return so_far()


def _checked_entrants(rules: RuleSet, bots: Mapping[str, Player]) -> dict[str, Player]:
    if not (isinstance(bots, Mapping) and 2 <= len(bots) <= MOST_ENTRANTS):
        raise RulesError(
            f"A tournament takes 2 to {MOST_ENTRANTS} bots by name, such as "
            "{'Ann': Mine(), 'Bo': 'random'}."
        )
    entrants: dict[str, Player] = {}
    for name, bot in bots.items():
        if not (isinstance(name, str) and name.strip()):
            raise RulesError(f"An entrant's name must be some text, not {name!r}.")
        if any(name.strip() == other.strip() for other in entrants):
            raise RulesError(f"Two entrants are called {name.strip()!r}. Rename one.")
        try:
            entrants[name] = checked_player(rules, bot)
        except RulesError as error:
            raise RulesError(f"The entry of {name!r} is no bot. {error}") from None
        if entrants[name] == HUMAN:
            raise RulesError(f"A tournament is played by bots alone, and {name!r} is 'human'.")
    return entrants


def _checked_seats(rules: RuleSet, players: int | None, entrants: int) -> int:
    design = rules.design
    if design.seat_counts[-1] < 2:
        raise RulesError(f"{design.title} is for one player. Compare bots with rx.simulate.")
    if players is None:
        return max(min(entrants, design.default_seats), design.seat_counts[0], 2)
    return len(checked_players(rules, whole("players", players, 2, 100)))


def _checked_seconds(seconds: object) -> float:
    number = float(seconds) if isinstance(seconds, Real) and not isinstance(seconds, bool) else 0
    if not (isfinite(number) and 0.01 <= number <= 86_400):
        raise RulesError(f"seconds_a_move must be a number from 0.01 to 86,400, not {seconds!r}.")
    return number


def _idle_methods(entrants: Mapping[str, Player], bouts: Sequence[Bout]) -> list[str]:
    """A misspelt method is no error, but then its author is rated for the base's play."""
    asked, sentences = set[str]().union(*(bout.kinds for bout in bouts)), []
    for name, bot in entrants.items():
        if isinstance(bot, Bot) and type(bot).answer is Bot.answer:
            kinds = {each[3:] for each in dir(type(bot)) if each.startswith("on_")}
            for kind in sorted(kinds - asked):
                near = get_close_matches(kind.lower(), asked, n=1, cutoff=0.7)
                sentences.append(
                    f"{name}'s on_{kind} was never called, since no such question came up."
                    + "".join(f" Did you mean on_{each}?" for each in near)
                )
    return sentences
