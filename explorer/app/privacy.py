"""What players have to hide from each other, and who may see it."""

from collections.abc import Callable, Collection
from itertools import islice
from typing import Any

from explorer.core.state import ONLOOKER
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet


def deal_of(rules: RuleSet, seed: int, number: int = 0) -> str:
    """Games of one deal shuffle alike, so that each gives away the secrets of the others."""
    return f"{rules.name} {seed} {number}"


def deal(game: Game) -> str:
    return deal_of(game.rules, game.seed, game.seating.number)


def holds_secrets(game: Game, seats: Collection[int], step: int) -> bool:
    """Whether any of these seats knows more than an onlooker, by this step."""
    private = {kind for kind, event in game.rules.design.events.items() if event.public}
    if private and any(s.kind in private and s.seat in seats for s in islice(game.log, step + 1)):
        return True
    view = game.whole_view(step)

    def known_to(seat: int) -> list[dict[str, Any]]:
        return [vars(section) for section in view.seen_by(seat).sections.values()]

    public = known_to(ONLOOKER)
    return any(known_to(seat) != public for seat in seats)


class Audience:
    """Who is at the screen, and whose secrets have been on it.

    `guards` tells whether people are playing a deal, with secrets that still matter.
    """

    def __init__(self, game: Game, guards: Callable[[str], bool]) -> None:
        self._guards = guards
        self._exposed: set[str] = set()  # the deals whose secrets a spectator has seen
        self._private = False  # the people have had something to hide from each other
        self.seat = _only_person(game)
        self.veiled = self._must_veil(game)  # no secret is shown, though only bots play

    def change_game(self, old: Game, new: Game, passed_on: bool) -> None:
        """If it is `passed_on`, those who played the old game are still here."""
        reseated = new.seating != old.seating
        if not passed_on and (reseated or self.seat == ONLOOKER):
            self.seat = _only_person(new)
        if reseated or deal(new) != deal(old):
            self.veiled = self._must_veil(new)
        self._private = False

    def awaited(self, game: Game) -> int | None:
        """The seat to which the screen must be passed, before play can go on."""
        asked = game.question
        return asked.seat if asked and asked.seat != self.seat else None

    def screen(self, game: Game) -> None:
        """Fix whose secrets the game shows. While the screen is to be passed on, nobody's."""
        people = game.seating.people
        try:
            if (seat := self.awaited(game)) is not None:
                self._private = self._private or holds_secrets(game, people, game.steps)
                self.seat = ONLOOKER if self._private else seat
        finally:
            seen = self.seat if self.seat in people else ONLOOKER
            viewer = seen if people or self.veiled else None
            if game.viewer != viewer or len(people) > 1:
                game.show_to(viewer)

    def watched(self, game: Game, step: int) -> None:
        """A spectator has seen this game with every secret, as far as this step."""
        seats, step = range(len(game.seating.players)), min(step, game.steps)
        if step >= 0 and deal(game) not in self._exposed and holds_secrets(game, seats, step):
            self._exposed.add(deal(game))

    def knows_secrets(self, game: Game, leaving: Collection[int]) -> bool:
        """Whether they have watched this deal, or held a secret in a seat that they leave."""
        return deal(game) in self._exposed or holds_secrets(game, leaving, game.steps)

    def _must_veil(self, game: Game) -> bool:
        return not game.seating.people and self._guards(deal(game))


def _only_person(game: Game) -> int:
    people = game.seating.people
    return people[0] if len(people) == 1 else ONLOOKER
