"""What a new game takes over from the one before it: its players, their names and its rules."""

from collections.abc import Sequence
from typing import TypeVar

from explorer.core.seating import seating_order
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

T = TypeVar("T")


def as_written(rules: RuleSet) -> RuleSet:
    """These rules with every value at its default."""
    return rules.tweak(None, **{name: rules.design.params[name].default for name in rules.changes})


def same_design(one: RuleSet, other: RuleSet) -> bool:
    return one.design is other.design or as_written(one) == as_written(other)


def unshuffled(game: Game, by_seat: Sequence[T]) -> list[T]:
    """In the order in which the players were given, before any shuffling of seats."""
    order = seating_order(game.rules, len(by_seat), game.seed, game.seating.number)
    return [by_seat[order.index(index)] for index in range(len(order))]


def names_for(game: Game, count: int) -> list[str] | None:
    """The names that this game's players were given, if any, for a game of so many."""
    names, usual = game.seating.names, game.rules.design.seat_names
    if names == usual[: len(names)]:
        return None
    return [*dict.fromkeys([*unshuffled(game, names), *usual[len(names) :], *usual])][:count]
