"""A game's replay: its boards, sentences and standings at every step, drawn in advance."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from explorer.core.errors import RulesError, unknown
from explorer.core.files import PathLike
from explorer.core.state import ONLOOKER
from explorer.core.view import View
from explorer.core.words import humanised, listed
from explorer.draw.history import history_spec
from explorer.draw.scene import Pictures, Scene
from explorer.draw.spec import look
from explorer.pages.page import house_rules, write_page
from explorer.pages.patches import Patcher
from explorer.record.game import Game

_GRAINS = ("step", "turn", "round")
_MOST_DRAWINGS = 6_000  # of one board at one position; each takes a millisecond or two
_PACES = {"Slow": 1500, "Normal": 600, "Fast": 120}  # milliseconds a frame


def export_replay(game: Game, path: PathLike, *, by: str | None = None) -> Path:
    """Write a page on which to step through a game. A game between bots is played to its end.

    `by` is "step", "turn" or "round": how often the boards are drawn. By default it is the finest
    that keeps the file small. Every sentence is kept, and secrets are left out if a person plays.
    """
    if not isinstance(game, Game):
        raise RulesError(f"Expected a game, such as rx.Game(rules, seed=7), not {game!r}.")
    if by is not None and by not in _GRAINS:
        raise unknown("way to step", by, _GRAINS)
    # People who share a screen each see their own secrets in turn; a file would show them all.
    shown = game.seen_by(ONLOOKER if len(game.seating.people) > 1 else game.viewer)
    if not game.seating.people and _can_go_on(game):
        shown.play()
    pictures = Pictures(game.rules)
    by, positions = _positions(shown, by, _MOST_DRAWINGS // len(pictures))
    title = f"{game.rules.design.title}, seed {game.seed}"
    body = _body(title, _about(shown, by), by)
    return write_page(path, "replay", title, body, _data(shown, pictures, positions))


def _can_go_on(game: Game) -> bool:
    """A saved game that lacks its own rules cannot, but can still be watched."""
    try:
        game.rules.design.check_playable()
    except RulesError:
        return False
    return True


def _positions(game: Game, by: str | None, most: int) -> tuple[str, list[int]]:
    """How often the boards are drawn, and at which steps."""
    for grain in [by] if by else _GRAINS:
        kinds = ("game_started", "round_ended", f"{grain}_ended")
        positions = [
            index
            for index, step in enumerate(game.log)
            if grain == "step" or step.kind in kinds or index in (0, game.steps)
        ]
        if len(positions) <= most:
            break
    return grain, positions


def _data(game: Game, pictures: Pictures, positions: Sequence[int]) -> dict[str, Any]:
    patcher = Patcher()
    most = 2 if len(pictures) > 1 else None
    columns = list(dict.fromkeys(name for p in pictures.values() for name in p.columns[:most]))
    charted = columns[0] if columns else "nothing counted"
    patches, before = [], None
    by_round: dict[int, list[float]] = {}
    for position in positions:
        game.goto(position)
        view = game.view()
        scene = Scene(view, game.event())
        standings = [view.standing(seat) for seat in view.seats]
        by_round[view.round] = [each.get(charted, 0) for each in standings]
        frame = {
            "step": position,
            "round": view.round,
            "seat": view.core.seat,
            "ends": _ends(game.log[position].kind),
            "active": list(pictures).index(pictures.active(view)),
            "boards": [pictures.draw(name, scene) for name in pictures],
            "standings": [[_figure(each.get(name)) for name in columns] for each in standings],
            "out": [bool(view.core.set_up and not view.in_play(seat)) for seat in view.seats],
        }
        patches.append(patcher.patch(before, frame))
        before = frame
    sentences = [game.text(step) for step in range(game.steps + 1)]
    for step, note in game.notes:
        sentences[step] += f" Note: {note}"
    return {
        "boards": [picture.title for picture in pictures.values()],
        "columns": [humanised(name) for name in columns],
        "players": _players(view),
        "history": history_spec(humanised(charted), view.core.names, [*by_round.values()], 0),
        "sentences": sentences,
        "patches": patches,
        "pieces": patcher.pieces,
    }


def _ends(kind: str) -> str:
    return {"game_started": "turn round", "turn_ended": "turn", "round_ended": "round"}.get(
        kind, ""
    )


def _figure(value: object) -> str:
    if isinstance(value, bool) or value is None:
        return "yes" if value else ""
    return f"{value:,.10g}" if isinstance(value, int | float) else str(value)


def _players(view: View) -> list[dict[str, str]]:
    return [
        {"name": view.name(seat), "glyph": look(seat).glyph, "colour": look(seat).colour}
        for seat in view.seats
    ]


def _about(game: Game, by: str) -> str:
    seating, changes = game.seating, game.rule_changes
    people = [seating.names[seat] for seat in seating.people]
    parts = [f"Played by {listed(people)}." if people else "Played by bots."]
    if people:
        parts.append(f"Secrets are hidden{f', except those of {people[0]}' * (len(people) == 1)}.")
    if by != "step":
        parts.append(f"The board is shown after each {by}.")
    if changes:
        parts.append(f"The rules changed after step {listed(step for step, _ in changes)}.")
    return " ".join([*parts, house_rules(game.rules)])


def _body(title: str, about: str, by: str) -> str:
    def key(label: str, tooltip: str, move: int, grain: str) -> str:
        stop = f' data-stop="{grain}"' * (grain != by)
        return f'<button title="{tooltip}" data-by="{move}"{stop}>{label}</button>'

    grains = _GRAINS[_GRAINS.index(by) :]
    back = [key(f"‹ {each.title()}", f"Back a {each}", -1, each) for each in reversed(grains)]
    on = [key(f"{each.title()} ›", f"Next {each}", 1, each) for each in grains]
    paces = (f'<option value="{ms}"{" selected" * (n == "Normal")}>{n}' for n, ms in _PACES.items())
    return f"""
<header><h1>{escape(title)}</h1><p>{escape(about)}</p></header>
<section id="boards">
<div id="tabs" class="bar"><label><input id="follow" type="checkbox"> Follow the play</label></div>
<div id="board" class="plot"></div>
</section>
<aside>
<div id="standings"><table id="players"><thead><tr><th></th></tr></thead><tbody></table></div>
<div id="history" class="plot"></div><div id="log"></div>
</aside>
<p id="sentence" role="status"></p>
<nav id="keys" class="bar">
{key("Start", "To the start", -1, "game")}{"".join(back)}
<button id="play" class="primary">Play</button>
{"".join(on)}{key("End", "To the end", 1, "game")}
<select id="pace" aria-label="Pace">{"".join(paces)}</select>
<input id="scrubber" type="range" value="0" aria-label="Position"><span id="where"></span>
</nav>"""
