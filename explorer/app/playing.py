"""Moves of the whole game, as a person at the screen means them."""

from collections.abc import Sequence

from explorer.app.game_history import Progress, progress
from explorer.core.words import listed
from explorer.record.game import Game


def fallen(game: Game, step: int) -> list[int]:
    """The people who are out of the game at a step."""
    view = game.whole_view(step)
    return [seat for seat in game.seating.people if view.core.set_up and not view.in_play(seat)]


def play_on(game: Game, since: int | None = None) -> None:
    """Go on to a person's question or to the end, but stop where a person is put out.

    `since` is the last step that the people have seen, if not the one at the cursor.
    """
    known = game.position if since is None else since
    out = fallen(game, known)
    while known < game.steps or game.record_more():
        first, known = known + 1, game.steps
        game.goto(known)
        if new := [seat for seat in fallen(game, known) if seat not in out]:
            steps = [step for step in range(first, known + 1) if new[0] in fallen(game, step)]
            own = [step for step in steps if game.log[step].seat == new[0]]
            game.goto(known if game.outcome else (own or steps)[0])
            return


def take_back(game: Game, gestures: Sequence[tuple[Progress, Progress]]) -> None:
    """Undo, as often as it takes to get back to where a gesture began."""
    game.undo()
    while any(start < progress(game) < end for start, end in gestures):
        game.undo()


def endings(changed: Game, original: Game) -> str:
    """How the two games end, if both are recorded that far."""
    ends = []
    for game in (changed, original):
        view = game.whole_view(game.steps)
        if not view.core.outcome:
            return ""
        winners = listed(map(view.name, view.core.winners))
        ends.append(f"{f'a win for {winners}' if winners else 'no winner'} in round {view.round}")
    return f"This game now ends with {ends[0]}; the original, with {ends[1]}."
