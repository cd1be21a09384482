"""Opens saved games and rules, with whatever code of the user's own the app was given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar, cast

from explorer.core.bots import Bot
from explorer.core.errors import FileError
from explorer.core.seating import Player, labels
from explorer.record.game import Game, parse_game
from explorer.record.ruleset import RuleSet

T = TypeVar("T")


class Opener:
    def __init__(
        self, games: Mapping[str, RuleSet], rules: Iterable[RuleSet], players: Sequence[Player]
    ) -> None:
        self._games = games
        self._rules = [each for each in rules if each.design.own_rules or each.name not in games]
        self._bots = {
            n: each
            for n, each in zip(labels(players), players, strict=True)
            if isinstance(each, Bot)
        }

    def rules(self, content: bytes, name: str) -> RuleSet:
        from explorer.record.rulefile import parse_rules

        return cast("RuleSet", self._parsed(parse_rules, content, name))

    def game(self, content: bytes, name: str) -> Game:
        game = self._parsed(parse_game, content, name)
        position = game.position
        for seat, player in enumerate(game.seating.players):
            if isinstance(player, Bot) and (bot := self._bots.get(game.seating.labels[seat])):
                game.goto(game.steps)
                game.hand_over(seat, bot)
        game.goto(position)
        return game

    def _parsed(self, parse: Callable[..., T], content: bytes, name: str) -> T:
        for given in self._rules:
            with suppress(FileError):
                return parse(content, name, self._games.__getitem__, given)
        return parse(content, name, self._games.__getitem__)
