"""Risk on a real table."""

from explorer.core.rules import Rules
from explorer.draw.kit import ARMIES, Kit, Piece, Tray, for_each_seat
from explorer.draw.spec import SEATS
from explorer.maps.mat import MapMat
from explorer.maps.picture import atlas
from explorer.odds.plate import conquest_plate

from .state import mission_deck
from .victory import mission_in_words

_KEY = (
    "reinforcements", "set_value", "dice", "casualties", "fortify", "fortify_targets",
    "win_by_conquest",
)  # fmt: skip


def kit(rules: Rules) -> Kit:
    board, params = rules.design.board, rules.params
    mat = MapMat(board, atlas(board))
    trays = [Tray("Armies", for_each_seat(rules, ARMIES))]
    if params.cards != "none":
        cards = [
            Piece(name, [place["card"].capitalize()], mat.colours[place["region"]])
            for name, place in board.places.items()
        ]
        wild = Piece("Wild card", ["Infantry, cavalry or artillery"], copies=params.wild_cards)
        trays.append(Tray("Risk cards", [*cards, wild], 38, 50))
    if params.missions:
        missions = [
            mission_in_words(params, goal, lambda seat: f"the player with {SEATS[seat].glyph}")
            for goal in mission_deck(board, params, max(rules.design.seat_counts))
        ]
        cards = [Piece("Mission", [f"{text[0].upper()}{text[1:]}."]) for text in missions]
        trays.append(Tray("Missions", cards, 38, 50))
    odds = [*conquest_plate(rules, 6)]
    return Kit(["risk_turn"], _KEY, odds, mats=[mat.finish(rules)], trays=trays)
