"""What the charts of one game share: a line for a seat, and a board."""

from explorer.core.errors import unknown
from explorer.draw.scene import Pictures, Scene
from explorer.draw.spec import Spec, Trace, look, text
from explorer.record.game import Game


def seat_line(seat: int, name: str, steps: list[int], values: list[float], form: str) -> Trace:
    """A click on it reports the step."""
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": text(name),
        "x": steps,
        "y": values,
        "customdata": steps,
        "line": {"color": look(seat).colour, "width": 2},
        "marker": {"symbol": look(seat).symbol, "size": 8, "maxdisplayed": 16},
        "hovertemplate": f"Step %{{x}}: %{{y:{form}}}",
    }


def board_spec(game: Game, board: str | None = None) -> Spec:
    """One board at a game's cursor: the one that is named, or else the one in play."""
    pictures, view = Pictures(game.rules), game.view()
    if board is not None and board not in pictures:
        raise unknown("board", board, pictures)
    return pictures.draw(board or pictures.active(view), Scene(view, game.event()))
