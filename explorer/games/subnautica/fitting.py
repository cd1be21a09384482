"""Putting Subnautica War on another seabed."""

from collections.abc import Iterable, Sequence
from typing import Any

from explorer.core.design import Design
from explorer.core.rules import Rules

from .hexes import HexBoard, seabed


def fit_map(design: Design, source: Any) -> Design:
    """A small seabed seats only as many as can each draft two tiles."""
    board, stock = _board(source), design.written or design
    most = min(stock.seat_counts[-1], len(board.territories) // 2)
    return design.extend(
        board=board, seat_counts=range(2, most + 1), default_seats=min(stock.default_seats, most)
    )


def _board(source: Any) -> HexBoard:
    if isinstance(source, str) and source == "subnautica":
        return seabed()
    if isinstance(source, HexBoard):
        return source
    from .board_file import load_board  # a worker never needs it

    return load_board(source)


def map_rows(rules: Rules) -> Iterable[Sequence[Any]]:
    board: HexBoard = rules.design.board
    return board.rows()
