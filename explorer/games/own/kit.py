"""A user's own game on a real table: its map and markers, if it has a map."""

from explorer.core.rules import Rules
from explorer.draw.kit import ARMIES, Kit, Tray, for_each_seat
from explorer.maps.mat import MapMat
from explorer.maps.picture import atlas


def kit(rules: Rules) -> Kit:
    if not (board := rules.design.board):
        return Kit()
    mat = MapMat(board, atlas(board)).finish(rules)
    return Kit(mats=[mat], trays=[Tray("Markers", for_each_seat(rules, ARMIES))])
