"""Who sits where: people, built-in bots and users' own bots."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Mapping, Sequence
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, replace
from difflib import get_close_matches
from hashlib import sha256
from inspect import isfunction, signature
from typing import TYPE_CHECKING, Any, cast

from explorer.core.bots import BLIND, Bot, BotChoice, settings_of, with_values
from explorer.core.chance import Stream
from explorer.core.choices import in_own_order
from explorer.core.errors import CannotFork, RuleFailed, RulesError, RulesWarning, unknown
from explorer.core.params import Params, as_whole, whole
from explorer.core.plain import plain
from explorer.core.questions import Choice, Question

if TYPE_CHECKING:
    from explorer.core.rules import Rules
    from explorer.core.view import View

HUMAN = "human"
DEFAULT_BOT, THINKER = "balanced", "thinker"
MAX_SEED = 2**63 - 1
_NOT_SETTINGS = ("seat", "chance", "memory", "settings")
_BASE = "the base's memory"

Player = str | BotChoice | Bot  # once checked, the only text left is HUMAN
Players = int | Sequence[Player] | None


@dataclass(frozen=True)
class Seating:
    """The players of one game, by seat, and the seed and number that fix its chance."""

    players: tuple[Player, ...]
    names: tuple[str, ...]
    seed: int
    number: int = 0

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == HUMAN]

    @property
    def labels(self) -> list[str]:
        return labels(self.players)

    def with_player(self, seat: int, player: Player) -> Seating:
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def bots(self, rule_set: Rules) -> list[Bot]:
        """A fresh bot for each seat. A person's seat gets one too, to give suggestions."""
        return [self.bot(rule_set, seat) for seat in range(len(self.players))]

    def bot(self, rule_set: Rules, seat: int) -> Bot:
        player = self.players[seat]
        if isinstance(player, Bot):
            bot: Bot = Guarded(player, rule_set)
        else:
            choice = player if isinstance(player, BotChoice) else BotChoice(DEFAULT_BOT)
            bot = _built_in(rule_set, choice)
        bot.seat, bot.memory = seat, {}
        bot.chance = Stream(self.seed, self.number, f"bot {seat}")
        return bot


class Guarded(Bot):
    """Stands between the table and a user's bot, which gets copies and so can change nothing.

    The turn's opening and the base bot stay here, out of the user's reach.
    """

    question: Question  # the one in hand

    def __init__(self, prototype: Bot, rule_set: Rules) -> None:
        self._bot = deepcopy(prototype)
        self._first_memory = getattr(self._bot, "memory", {})
        if not hasattr(self._bot, "settings"):
            declared = settings_of(type(prototype))
            self._bot.settings = Params({name: p.default for name, p in declared.items()})
        self.base = base_of(prototype, rule_set)
        self._base_bot = self.base and _built_in(rule_set, self.base)

    def looks_ahead(self, rules: Rules) -> bool:
        return True

    def forget_plans(self) -> None:
        self.memory.pop(_BASE, None)

    @property
    def base_memory(self) -> dict[str, Any]:
        return self.memory.get(_BASE, {})  # type: ignore[no-any-return]

    def usual(self, view: View, question: Question) -> Any:
        """The base's answer, or without one the default."""
        if not (base := self._base_bot):
            return question.default
        base.seat, base.chance, base.opening = self.seat, self.chance, self.opening
        base.memory = self.base_memory
        answer = base.answer(view, question)
        self.memory[_BASE], self.ways = base.memory, self.ways | base.ways
        return answer

    def _leaves_to_base(self, question: Question) -> bool:
        bot = self._bot
        return (
            bool(self.base)
            and type(bot).answer is Bot.answer
            and question.kind not in bot._handlers
        )

    def objection(self, view: View, question: Question) -> str:
        if not (base := self._base_bot) or not self._leaves_to_base(question):
            return ""
        base.seat, base.memory = self.seat, self.base_memory
        return base.objection(view, question)

    def answer(self, view: View, question: Question) -> Any:
        bot = self._bot
        if self._leaves_to_base(question):
            return self.usual(view, question)
        own, self.question = question.copy(view.seen_by(self.seat)), question
        bot.seat, bot.chance = self.seat, self.chance
        bot.memory = {k: v for k, v in self.memory.items() if k != _BASE}
        bot.memory = bot.memory or deepcopy(self._first_memory)
        asking = ASKING.set(self)
        try:
            return bot.answer(own.view, own)
        except CannotFork:
            self.ways |= {BLIND}
            if self.base or question.kind != Choice.kind:
                return self.usual(view, question)
            return self.chance.pick(in_own_order(question.options))
        except RulesError:
            raise
        except Exception as error:
            raise RuleFailed(
                f"The bot {label(bot)} in seat {self.seat} failed on the question "
                f"{question.kind!r}: {type(error).__name__}: {error}"
            ) from error
        finally:
            ASKING.reset(asking)
            self.memory = {**bot.memory, _BASE: self.base_memory} if self.base else bot.memory


ASKING: ContextVar[Guarded | None] = ContextVar("the guard of the bot that is asked", default=None)


def _built_in(rule_set: Rules, choice: BotChoice) -> Bot:
    return rule_set.design.bots[choice.name].make(dict(choice.settings))  # type: ignore[no-any-return]


def base_of(bot: Bot, rule_set: Rules) -> BotChoice | None:
    """The built-in bot on which a user's bot stands. A `base` of another type is its own affair."""
    base = getattr(bot, "base", None)
    kind = base if isinstance(base, type) else type(base)
    if issubclass(kind, Bot) or (isinstance(base, str) and base == HUMAN):
        raise RulesError(
            f"The base of {type(bot).__name__} must be a built-in bot, such as 'balanced' or "
            "rx.bot('balanced', ...). To stand on a bot of your own, inherit from its class."
        )
    if not isinstance(base, str | BotChoice):
        return None
    return cast("BotChoice", checked_player(rule_set, base))


def label(player: Player, shown: Collection[str] = ()) -> str:
    """How a player is named in tables. A user's bot has a `name`, or shows its arguments."""
    if not isinstance(player, Bot):
        return str(player)
    if hasattr(player, "name"):
        return str(player.name)
    arguments = signature(type(player)).parameters
    values = {
        name: value
        for name, value in _attributes(player).items()
        if name in shown or (name in arguments and value != _short(arguments[name].default))
    }
    return with_values(type(player).__name__, values)


def labels(players: Sequence[Player]) -> list[str]:
    """Bots of one class also show whatever else they differ in."""
    found = []
    for player in players:
        kin = [_attributes(p) for p in players if isinstance(p, Bot) and type(p) is type(player)]
        names = {name for each in kin for name in each}
        found.append(
            label(player, [n for n in names if any(k.get(n) != kin[0].get(n) for k in kin)])
        )
    return found


def _attributes(bot: Bot) -> dict[str, Any]:
    settings = getattr(bot, "settings", None)
    given = {**vars(bot), **(settings if isinstance(settings, Mapping) else {})}
    short = {n.lstrip("_"): _short(v) for n, v in given.items() if n not in _NOT_SETTINGS}
    return {name: value for name, value in short.items() if value is not None}


def _short(value: Any) -> Any:
    """A setting as a label shows it, or None if it has no words."""
    if isinstance(value, BotChoice) or isfunction(value):
        return getattr(value, "__name__", str(value))
    try:
        text = repr(value := plain(value, ""))
    except (RulesError, RecursionError):
        return None
    return value if len(text) <= 40 else f"#{sha256(text.encode()).hexdigest()[:6]}"


def _warn_of_slips(bot: Bot, rule_set: Rules) -> None:
    """A misspelt method would never run. One that is like no kind may be for another game."""
    kinds = rule_set.design.bots[DEFAULT_BOT].kind._handlers.keys()
    for name in sorted(bot._handlers.keys() - kinds):
        like = Choice.kind if name == "choose" else name  # after `table.choose`
        for meant in get_close_matches(like, kinds - bot._handlers.keys(), 1, 0.82):
            slip = f"{type(bot).__name__}.on_{name} is never asked. Did you mean on_{meant}?"
            warnings.warn(slip, RulesWarning, stacklevel=2)


def checked_player(rule_set: Rules, player: object) -> Player:
    if isinstance(player, Bot):
        base_of(player, rule_set)
        _warn_of_slips(player, rule_set)
        return player
    if isinstance(player, type) and issubclass(player, Bot):
        raise RulesError(f"Pass a bot, not its class: {player.__name__}().")
    if not isinstance(player, str | BotChoice):
        raise RulesError(
            f"A player is 'human', a bot's name, rx.bot(...) or an rx.Bot, not {player!r}."
        )
    if player == HUMAN:
        return HUMAN
    choice = BotChoice(player) if isinstance(player, str) else player
    bots = rule_set.design.bots
    if choice.name not in bots:
        raise unknown(f"bot for {rule_set.design.title}", choice.name, [*bots, HUMAN])
    bots[choice.name].make(dict(choice.settings))
    return choice


def checked_players(rule_set: Rules, players: Players) -> tuple[Player, ...]:
    """A count or a list of players, as a list that suits the rule set."""
    counts = rule_set.design.seat_counts
    players = rule_set.design.default_seats if players is None else players
    listing = isinstance(players, Sequence) and not isinstance(players, str)
    count = len(players) if isinstance(players, Sequence) and listing else as_whole(players)
    if count is None:
        raise RulesError(
            f"players must be a number, or a list such as ['human', 'balanced'], not {players!r}."
        )
    if count not in counts:
        allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise RulesError(f"{rule_set.design.title} is for {allowed} players, not {count}.")
    given = players if isinstance(players, Sequence) else [DEFAULT_BOT] * count
    return tuple(checked_player(rule_set, player) for player in given)


def _checked_names(names: Sequence[str], count: int) -> list[str]:
    if not isinstance(names, str) and isinstance(names, Sequence):
        stripped = [name.strip() for name in names if isinstance(name, str) and name.strip()]
        if len(names) == len(set(stripped)) == count:
            return stripped
    raise RulesError(f"names must list {count} different names, one a player, not {names!r}.")


def seating_order(rule_set: Rules, count: int, seed: int, number: int) -> list[int]:
    """For each seat, which of the given players takes it."""
    order = list(range(count))
    if rule_set.params.shuffle_seats:
        Stream(seed, number, "seating").shuffle(order)
    return order


def seat_players(
    rule_set: Rules,
    players: Sequence[Player],
    seed: int,
    number: int = 0,
    names: Sequence[str] | None = None,
) -> Seating:
    """Seat checked players for one game. Given names go with their players."""
    seed, number = whole("seed", seed, 0, MAX_SEED), whole("number", number, 0, MAX_SEED)
    order = seating_order(rule_set, len(players), seed, number)
    if names is None:
        by_seat = rule_set.design.seat_names[: len(players)]
    else:
        given = _checked_names(names, len(players))
        by_seat = tuple(given[index] for index in order)
    return Seating(tuple(players[index] for index in order), by_seat, seed, number)
