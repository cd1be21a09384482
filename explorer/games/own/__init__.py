"""A game of one's own. It is a blank design with a user's rules added, like any house rule."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from explorer.core.design import OwnGame
from explorer.core.errors import RulesError
from explorer.core.own_state import OwnField as OwnField
from explorer.core.params import as_whole
from explorer.core.plain import plain as plain
from explorer.record.ruleset import RuleSet

from .blank import MOST_PLAYERS, blank

_LONGEST_TITLE = 80


def new_game(
    title: str,
    turn: Callable[..., None],
    players: int | Sequence[int] = 2,
    *,
    params: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    per_seat: Mapping[str, Any] | None = None,
    setup: Callable[..., None] | None = None,
    map: Any = None,
    picture: Callable[..., Any] | None = None,
    about: str = "",
) -> RuleSet:
    """A rule set for a game of your own, whose turn is `turn(table, seat)`.

    `players` is a count, or the fewest and the most. A value of `params` is a default, a tuple
    `(default, low, high, help)` or a list of choices. `state` and `per_seat` give the starting
    values of `table.state.<name>` and `table.state.<name>[seat]`. The numbers in `per_seat` are
    the standings, and the first of them says who leads.

    `setup(table)` runs once before play. `map` is a file or what `rx.load_map` gave.
    `picture(view)` returns a plotly figure, in place of the default picture.
    """
    if not (isinstance(title, str) and 0 < len(title.strip()) <= _LONGEST_TITLE):
        raise RulesError(
            f'Give a title of up to {_LONGEST_TITLE} characters first: rx.new_game("Pig", turn).'
        )
    if picture is not None:
        _check_picture(picture)
    params, state, per_seat = (
        _dict("params", params),
        _dict("state", state),
        _dict("per_seat", per_seat),
    )
    if both := state.keys() & per_seat.keys():
        raise RulesError(f"{min(both)!r} is in both state and per_seat. Keep it in one.")
    name = re.sub(r"\W+", "_", title.casefold()).strip("_") or "game"
    rules = RuleSet(
        blank(OwnGame(f"my_{name}", title.strip(), str(about), *_counts(players)), picture)
    )
    rules = rules if map is None else rules.with_map(map)
    for each, declared in params.items():
        rules = _with_param(rules, each, declared)
    for fields, by_seat in ((state, False), (per_seat, True)):
        for each, initial in fields.items():
            rules = rules.with_state(each, initial, per_seat=by_seat)
    rules = rules if setup is None else rules.replace("set_up", setup)
    return rules.replace("turn", turn)


def _dict(what: str, given: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if not isinstance(given, Mapping | None):
        raise RulesError(f'{what} must be a dict, such as {{"score": 0}}, not {given!r}.')
    return given or {}


def _counts(players: Any) -> tuple[int, int]:
    ends = players if isinstance(players, tuple | list | range) and players else [players]
    fewest, most = as_whole(ends[0]), as_whole(ends[-1])
    if fewest is None or most is None or not 1 <= fewest <= most <= MOST_PLAYERS:
        raise RulesError(
            f"players must be a count from 1 to {MOST_PLAYERS}, or the fewest and the most, such "
            f"as (2, 4), not {players!r}."
        )
    return fewest, most


def _with_param(rules: RuleSet, name: str, declared: Any) -> RuleSet:
    if name in rules.params:  # every game has a round limit, and can shuffle its seats
        return rules.tweak(**{name: declared})
    if isinstance(declared, list) and declared:
        return rules.with_param(name, declared[0], choices=declared)
    if isinstance(declared, tuple) and 1 <= len(declared) <= 4:
        return rules.with_param(name, *declared)
    return rules.with_param(name, declared)


def _check_picture(picture: Any) -> None:
    try:
        inspect.signature(picture).bind("view")
    except (TypeError, ValueError):
        raise RulesError(
            "picture must be a function that takes (view) and returns a plotly figure."
        ) from None
