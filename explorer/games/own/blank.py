"""The design that a user's own game starts from: players take turns, and nothing happens."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explorer.bots.player import LEARNER
from explorer.bots.random import RANDOM
from explorer.bots.thinker import THINKER
from explorer.core.base import BASE
from explorer.core.book import Chapter
from explorer.core.design import HOW_TO_PLAY, Design, OwnGame, Turn
from explorer.core.table import Table
from explorer.core.view import View

MOST_PLAYERS = len(BASE.seat_names)
BOTS = {"balanced": LEARNER, "random": RANDOM, "thinker": THINKER}

playing, rounds = Chapter(HOW_TO_PLAY), Chapter("Rounds and turns")


@playing.rule()
def set_up(table: Table) -> None:
    # Runs once, before the first round.
    pass


@playing.rule()
def turn(table: Table, seat: int) -> None:
    pass


@playing.rule()
def plays(view: View, seat: int) -> bool:
    # Whether the seat still takes turns. Replace it to let players drop out.
    return True


@rounds.rule()
def strength(view: View, seat: int) -> tuple[float, ...]:
    """The leader is the player whose first figure in the players' table is highest."""
    return tuple(view.sections["state"].standing(seat).values())[:1]


@dataclass(frozen=True)
class _Drawing:
    """Loads the game's `Art`. A worker draws nothing, so the user's picture stays behind."""

    picture: Callable[..., Any] | None = None

    def __call__(self) -> Any:
        from .picture import art

        return art(self.picture)

    def __reduce__(self) -> tuple[object, ...]:
        return _Drawing, ()


def _fit_map(design: Design, source: Any) -> Design:
    from explorer.maps.loading import load_map  # slow to load

    return design.extend(board=load_map(source))


def blank(game: OwnGame, picture: Callable[..., Any] | None = None) -> Design:
    fewest, most = game.fewest, game.most
    count = f"{fewest} to {most} players" if fewest < most else f"{most} player{'s' * (most > 1)}"
    design = Design().extend(chapters=[playing]).merge(BASE)  # so that the rulebook opens with it
    return design.extend(
        name=game.name,
        title=game.title,
        about=game.about or f"A game for {count}.",
        own_game=game,
        chapters=[rounds],
        setup=("set_up",),
        turns={"table": Turn(game.title, "turn", "plays")},
        bots=BOTS,
        seat_names=BASE.seat_names,
        seat_counts=range(fewest, most + 1),
        default_seats=min(max(fewest, 2), most),
        art=[_Drawing(picture)],
        fit_map=_fit_map,
    )
