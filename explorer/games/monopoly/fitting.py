"""Putting Monopoly on another board."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from explorer.core.design import Design
from explorer.core.rules import Rules

from .board import STOCK, Track, track_of

MAP_NAMES = {"monopoly": "The stock Monopoly board"}


def fit_map(design: Design, source: Any) -> Design:
    """The rulebook counts this board's cards."""
    track, stock = _board(source), design.written or design
    texts = {rule.function: rule.text for rule in stock.rules if rule.how != "remark"}
    chance, chest = map(len, track.decks.values())
    printed = "Chance and Community Chest each have 16 cards"
    cards = printed if chance == chest else f"Chance has {chance} cards and Community Chest {chest}"
    rules = tuple(
        replace(rule, text=texts[rule.function].replace(printed, cards))
        if rule.target == "draw_monopoly_card" and not rule.own
        else rule
        for rule in design.rules
    )
    return replace(design, rules=rules, side_boards={**design.side_boards, "monopoly": track})


def _board(source: Any) -> Track:
    if isinstance(source, str) and source in MAP_NAMES:
        return Track(STOCK.name, STOCK.squares)
    if isinstance(source, Track):
        return source
    from .board_file import load_board  # a worker never needs it

    return load_board(source)


def map_rows(rules: Rules) -> Iterable[Sequence[Any]]:
    return track_of(rules).rows()
