"""Who sits where: people, built-in bots and users' own bots."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from explorer.core.bots import Bot, BotChoice, settings_of
from explorer.core.chance import Stream
from explorer.core.errors import RuleFailed, RulesError, unknown
from explorer.core.params import Params, as_whole, whole

if TYPE_CHECKING:
    from explorer.core.questions import Question
    from explorer.core.rules import Rules
    from explorer.core.view import View

HUMAN = "human"
DEFAULT_BOT = "balanced"
MAX_SEED = 2**63 - 1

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
        return [label(player) for player in self.players]

    def with_player(self, seat: int, player: Player) -> Seating:
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def bots(self, rule_set: Rules) -> list[Bot]:
        """A fresh bot for each seat. A person's seat gets one too, to give suggestions."""
        return [self.bot(rule_set, seat) for seat in range(len(self.players))]

    def bot(self, rule_set: Rules, seat: int) -> Bot:
        player = self.players[seat]
        if isinstance(player, Bot):
            bot: Bot = Guarded(player)
        else:
            choice = player if isinstance(player, BotChoice) else BotChoice(DEFAULT_BOT)
            bot = rule_set.design.bots[choice.name].make(dict(choice.settings))
        bot.seat, bot.memory = seat, {}
        bot.chance = Stream(self.seed, self.number, f"bot {seat}")
        return bot


class Guarded(Bot):
    """Stands between the table and a user's bot, which gets copies and so can change nothing."""

    def __init__(self, prototype: Bot) -> None:
        self._bot = deepcopy(prototype)
        self._first_memory = getattr(self._bot, "memory", {})
        if not hasattr(self._bot, "settings"):
            declared = settings_of(type(prototype))
            self._bot.settings = Params({name: p.default for name, p in declared.items()})

    def answer(self, view: View, question: Question) -> Any:
        bot, own = self._bot, question.copy(view.seen_by(self.seat))
        bot.seat, bot.chance = self.seat, self.chance
        bot.memory = self.memory or deepcopy(self._first_memory)
        try:
            return bot.answer(own.view, own)
        except RulesError:
            raise
        except Exception as error:
            raise RuleFailed(
                f"The bot {label(bot)} in seat {self.seat} failed on the question "
                f"{question.kind!r}: {type(error).__name__}: {error}"
            ) from error
        finally:
            self.memory = bot.memory


def label(player: Player) -> str:
    """How a player is named in tables."""
    if isinstance(player, Bot):
        return str(getattr(player, "name", type(player).__name__))
    return str(player)


def checked_player(rule_set: Rules, player: object) -> Player:
    if isinstance(player, Bot):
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
        raise unknown(f"{rule_set.name} bot", choice.name, [*bots, HUMAN])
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
