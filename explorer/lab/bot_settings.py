"""A bot's setting as something to sweep."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from inspect import signature
from typing import Any

from explorer.core.bots import Bot, BotChoice, settings_of
from explorer.core.params import Param, Params, Value
from explorer.core.seating import Player, base_of
from explorer.core.table import Table
from explorer.lab.running.job import Job

WINS = "bot_wins"
UNBOUNDED = 1e12 + 1


def settings_in(job: Job) -> dict[str, Param]:
    """The settings of the bots in a job, but for those that a parameter's name hides."""
    found = {n: p for player in reversed(job.players) for n, p in _declared(job, player).items()}
    return {name: param for name, param in found.items() if name not in job.rules.params}


def with_settings(job: Job, values: Mapping[str, Value]) -> Job:
    """Each goes to the bots that were given it, or else to the first that has it."""
    players, swept = [*job.players], set()
    for name, value in values.items():
        having = [i for i, player in enumerate(job.players) if name in _declared(job, player)]
        for index in [i for i in having if _was_given(job.players[i], name)] or having[:1]:
            players[index] = _changed(job, players[index], name, value)
            swept.add(index)
    changed = [players[index] for index in sorted(swept)]

    def bot_wins(table: Table) -> bool:
        """Share of all games won by a bot whose setting is swept."""
        seated = table.seating.players
        return any(seated[seat] is bot for seat in table.core.winners for bot in changed)

    return replace(job, players=tuple(players), metrics={**job.metrics, WINS: bot_wins})


def _declared(job: Job, player: Player) -> dict[str, Param]:
    if isinstance(player, BotChoice):
        return settings_of(job.rules.design.bots[player.name].kind)
    assert isinstance(player, Bot)
    base = base_of(player, job.rules)
    return (_declared(job, base) if base else {}) | _own(player)


def _own(bot: Bot) -> dict[str, Param]:
    """What a user's bot declares, and its plain attributes."""
    found = {}
    for layer in (*map(vars, reversed(type(bot).__mro__)), vars(bot)):
        for name, value in layer.items():
            if name[0] != "_" and name not in ("name", "base") and isinstance(value, Value):
                found[name] = Param(name, value, "", -UNBOUNDED, UNBOUNDED)
    return found | settings_of(type(bot))


def _was_given(player: Player, name: str) -> bool:
    return name in (dict(player.settings) if isinstance(player, BotChoice) else vars(player))


def _changed(job: Job, player: Any, name: str, value: Value) -> Player:
    if isinstance(player, BotChoice):
        return BotChoice(player.name, tuple(sorted({**dict(player.settings), name: value}.items())))
    bot = deepcopy(player)
    if name in (declared := settings_of(type(bot))):
        usual = getattr(bot, "settings", {n: param.default for n, param in declared.items()})
        bot.settings = Params({**usual, name: value})
    elif name in _own(bot):
        vars(bot).update(_derived(bot, name, value))
        setattr(bot, name, value)
    else:
        bot.base = _changed(job, base_of(bot, job.rules), name, value)
    return bot  # type: ignore[no-any-return]


def _derived(bot: Bot, name: str, value: Value) -> dict[str, Any]:
    """The attributes that `__init__` works out otherwise when this argument changes."""
    takes = signature(type(bot))
    if name not in takes.parameters:
        return {}
    given = {each: vars(bot)[each] for each in takes.parameters if each in vars(bot)}
    try:
        old, new = (vars(type(bot)(**each)) for each in (given, given | {name: value}))
    except TypeError:  # it does not keep all its arguments, so it cannot be made again
        return {}
    return {key: each for key, each in new.items() if repr(each) != repr(old.get(key))}
