"""Westeros on a real table."""

from typing import Any

from explorer.core.rules import Rules
from explorer.core.words import listed
from explorer.draw.kit import ARMIES, Kit, Mat, Piece, Tray, for_each_seat, words
from explorer.draw.printed import Prose
from explorer.draw.spec import NOBODY, look
from explorer.maps.mat import MapMat
from explorer.odds.plate import conquest_plate

from .board import WesterosBoard
from .sheet import CITADEL, TOWN, sheet_of

_ARMS = {"Knight": 9, "Catapult": 7, "Ship": 10}
_GOLD, _UNDEAD = "#f3d36b", "#2d3a55"

_KEY = (
    "troop_yield", "income", "move_phase", "price", "bribe_sizes", "takes_bribe", "dice",
    "casualties", "armed_dice", "engage", "in_range", "capacity", "undead_arrive",
)  # fmt: skip
_WHOLE = "starting_forces", "starting_fleets", "territories_to_win"


def kit(rules: Rules) -> Kit:
    others = [Piece(title, ["neutral"], NOBODY.colour, n) for title, n in (("1", 52), ("5", 13))]
    others += [Piece(title, ["undead"], _UNDEAD, 13) for title in ARMIES if rules.params.undead]
    others += [Piece(title, ["gold"], _GOLD, copies) for title, copies in ARMIES.items()]
    others += [Piece("Fortified", copies=20), Piece("Siege", copies=6)]
    trays = [Tray("The houses", for_each_seat(rules, ARMIES | _ARMS)), Tray("For all", others)]
    tables = [*conquest_plate(rules, 6), _houses(rules.design.board)]
    return Kit(["westeros_turn"], _KEY, tables, mats=[_mat(rules)], trays=trays, whole=_WHOLE)


def _houses(board: WesterosBoard) -> Prose:
    told = (
        f"{look(seat).glyph} {house.name}"
        + (f" (ships in {listed(house.ships)})" if house.ships else "")
        for seat, house in enumerate(board.houses)
    )
    return Prose(
        f"The houses, in the order of play: {'; '.join(told)}. The board names their land."
    )


def _mat(rules: Rules) -> Mat:
    board: WesterosBoard = rules.design.board
    sheet = sheet_of(board)
    mat = MapMat(board, sheet, 46)
    for layer, traces in ((mat.under, sheet.under), (mat.over, sheet.over)):
        for trace in traces:
            line: Any = trace["line"]
            if line["color"] == "white":  # the sea is pale on paper
                layer.append(mat.line(trace, 'fill="none" stroke="#33424d" stroke-width="2.6"'))
            stroke = f'stroke="{line["color"]}" stroke-width="{line["width"] * 0.6:g}"'
            layer.append(mat.line(trace, f'fill="{trace.get("fillcolor", "none")}" {stroke}'))
    order = {port: number for number, port in enumerate(board.ports, start=1)}
    for port, at in sheet.anchorages.items():
        mat.over.append(words(*mat.at(at), [f"⚓\ufe0e{order[port]}"], 6, "halo bold"))
    mat.over.append(words(*mat.at(sheet.beyond), ["Beyond the Wall"], 4.2, "halo"))
    captions = {}
    for name, place in board.places.items():
        signs = [f"{TOWN} town"] * (name in board.towns)
        signs += [f"{CITADEL} citadel"] * (name in board.citadels)
        if name in order:
            signs.append(f"⚓\ufe0e port {order[name]}")
        elif name in board.shores:
            signs.append(f"landing {board.shores[name] + 1}")
        captions[name] = signs + [place["house"]] * bool(place["house"])
    return mat.finish(rules, captions)
