"""Whether players have anything to hide from each other."""

from collections.abc import Collection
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
