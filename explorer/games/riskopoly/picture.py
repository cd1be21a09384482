"""The promises in force, written in the middle of the Monopoly board."""

from textwrap import shorten

from explorer.draw.scene import Art, Scene
from explorer.draw.spec import Spec, text
from explorer.games.monopoly.board import dollars
from explorer.games.monopoly.picture.sheet import MIDDLE, words

from .pledges import promise_in_words

_MOST_LINES = 4


def write_promises(scene: Scene, spec: Spec) -> None:
    view = scene.view
    notes = [
        (promise_in_words(view, promise), f", to round {promise.last_round}")
        for promise in view.riskopoly.in_force()
    ]
    notes += [
        (f"{dollars(cash)} is held for {view.name(seat)}", "")
        for seat, cash in view.monopoly.held_cash.items()
    ]
    lines = [shorten(note, 42, placeholder="…") + until for note, until in notes]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"and {len(lines) - _MOST_LINES + 1} more"]
    shown = "" if scene.small else "<br>".join(map(text, lines))
    in_full = "<br>".join(text(note + until) for note, until in notes)
    hover = {"hoverinfo": "text" if shown else "skip", "hovertext": in_full, "customdata": [""]}
    spec["data"].append(words([(MIDDLE, 3.55)], [shown], 9) | hover)


ART = Art(overlays={"monopoly": write_promises})
