"""Putting Scrabbleship on another word board."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from explorer.core.design import Design
from explorer.core.rules import Rules

from .grid import STOCK, Premiums

MAP_NAMES = {"scrabbleship": "The stock word board"}
_OF_THE_SMALL_BOARD = re.compile(r"\s*\[grid_size=10\] Ruling: Its premium.*", re.DOTALL)


def fit_map(design: Design, source: Any) -> Design:
    """The grid gives `grid_size`. Only one of the stock size can be cut down to the small board."""
    board, stock = _board(source), design.written or design
    size, param, presets = len(board.grid), stock.params["grid_size"], dict(stock.presets)
    texts = {rule.function: rule.text for rule in stock.rules if rule.how != "remark"}
    if size != len(STOCK):
        param = replace(param, default=size, choices=(size,))
        texts = {function: _OF_THE_SMALL_BOARD.sub("", text) for function, text in texts.items()}
        presets = {n: p for n, p in presets.items() if p.values.get("grid_size", size) == size}
    rules = tuple(
        replace(rule, text=texts[rule.function])
        if rule.target == "set_up_scrabbleship" and not rule.own
        else rule
        for rule in design.rules
    )
    sides = {**design.side_boards, "scrabbleship": board}
    return replace(design, rules=rules).extend(params=[param], presets=presets, side_boards=sides)


def _board(source: Any) -> Premiums:
    if isinstance(source, str) and source in MAP_NAMES:
        return Premiums("Scrabbleship", STOCK)
    if isinstance(source, Premiums):
        return source
    from .board_file import load_board  # a worker never needs it

    return load_board(source)


def map_rows(rules: Rules) -> Iterable[Sequence[Any]]:
    return _board(rules.design.side_boards.get("scrabbleship", "scrabbleship")).rows()
