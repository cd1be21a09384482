"""Whether players have anything to hide from each other."""

from collections.abc import Collection
from itertools import islice
from typing import Any

from explorer.core.state import ONLOOKER
from explorer.record.game import Game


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
