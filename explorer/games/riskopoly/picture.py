"""The promises in force, written in the middle of the Monopoly board."""

from textwrap import wrap

from explorer.core.lazy import Later
from explorer.draw.scene import Art, Scene
from explorer.draw.spec import Spec, text
from explorer.games.monopoly.board import dollars
from explorer.games.monopoly.picture.sheet import MIDDLE, words

from .pledges import promise_in_words

_MOST_LINES, _WIDTH = 6, 62  # what fits between a title deed and the bank's line


def write_promises(scene: Scene, spec: Spec) -> None:
    view = scene.view
    notes = [
        f"{promise_in_words(view, promise)}, to round {promise.last_round}."
        for promise in reversed(view.riskopoly.in_force())
    ]
    notes += [
        f"{dollars(cash)} is held for {view.name(seat)}."
        for seat, cash in view.monopoly.held_cash.items()
    ]
    in_full = [line for note in notes for line in wrap(note, _WIDTH)]
    lines = [] if scene.small else in_full
    if len(lines) > _MOST_LINES:
        lines = [*lines[: _MOST_LINES - 1], "… Point here to read them all."]
    story = "<br>".join(map(text, in_full))
    hover = {"hoverinfo": "text" if lines else "skip", "hovertext": story}
    top = 3.75 + 0.17 * (len(lines) - 1)
    rows = [(MIDDLE, top - 0.34 * row) for row in range(len(lines))]
    written = words(rows, [*map(text, lines)], 9)
    spec["data"].append(written | hover | {"customdata": [""] * len(rows)})


ART = Art(overlays={"monopoly": write_promises}, kit=Later(__package__, "kit.kit"))
