"""Putting Westeros on another board."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from explorer.core.book import Rule
from explorer.core.design import Design
from explorer.core.rules import Rules

from .board import ISLANDERS, THE_GIFT, WESTEROS, WesterosBoard

_NUMBERS = {2: "Two", 3: "Three", 4: "Four", 5: "Five", 6: "Six", 7: "Seven"}
_SET_UP = (
    "Each house holds the territories that the map's table gives it, and neutrals hold the rest."
    "\n\nRuling: Regions give no bonus, and there are no cards, missions or closing move."
)
_ON_ANY_BOARD = {
    "round the south and never the north": "in the map's order of ports",
    "either end of a white line": "any landing that the map gives",
    "Pyke still borders Harlaw.": "",
}
_ISLANDERS_FLEET = (
    "The Iron Islanders start with a fleet of {islander_ships}, and each other house with"
)


def fit_map(design: Design, source: Any) -> Design:
    """The board's houses are the seats, and ships may be let sail the length of its coast."""
    board = _board(source)
    stock, count = design.written or design, len(board.houses)
    reach = stock.params["ship_range"]
    texts = {rule.function: rule.text for rule in stock.rules}
    rules = [
        rule if rule.own else replace(rule, text=_worded(rule, texts[rule.function], board))
        for rule in design.rules
    ]
    return replace(design, rules=tuple(rules)).extend(
        params=[replace(reach, high=max(reach.high or 0, len(board.ports) - 1))],
        about=stock.about.replace("Six", _NUMBERS[count]),
        seat_counts=range(count, count + 1),
        default_seats=count,
        seat_names=tuple(house.name for house in board.houses),
        board=board,
    )


def _board(source: Any) -> WesterosBoard:
    if isinstance(source, str) and source == "westeros":
        return WESTEROS
    if isinstance(source, WesterosBoard):
        return source
    from .board_file import load_board  # slow to load, and a worker never needs it

    return load_board(source)


def _worded(rule: Rule, text: str, board: WesterosBoard) -> str:
    """A rule's text, less what holds only on the stock board."""
    if board is WESTEROS:
        return text
    if (rule.how, rule.target) == ("replace", "set_up_westeros"):
        return _SET_UP
    phrases = dict(_ON_ANY_BOARD)
    if board.gate != THE_GIFT:
        phrases["the Gift"] = "the territory at the Wall"
    if ISLANDERS not in [house.name for house in board.houses]:
        phrases[_ISLANDERS_FLEET] = "Each house that has a port starts with a fleet of"
    for stock, own in phrases.items():
        text = re.sub(r"\s+".join(map(re.escape, stock.split())), own, text)
    return text


def map_rows(rules: Rules) -> Iterable[Sequence[Any]]:
    board: WesterosBoard = rules.design.board
    return board.rows()
