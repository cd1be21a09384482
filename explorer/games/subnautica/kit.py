"""Subnautica on a real table."""

from explorer.core.rules import Rules
from explorer.core.words import humanised
from explorer.draw.kit import Kit, Piece, Tray, for_each_seat
from explorer.draw.printed import Cell, Grid, Heading
from explorer.maps.mat import MapMat
from explorer.maps.picture import atlas

from .bestiary import NO_LIMIT, bestiary
from .symbols import SYMBOLS, figures, homes, powers, source

_TILE = 33  # holds a marker and a pile of creatures
_KEY = ("draft_order", "biome_yield", "capped_recruits", "move", "exchange")


def kit(rules: Rules) -> Kit:
    board, book = rules.design.board, bestiary(rules)
    mat = MapMat(board, atlas(board), _TILE)
    rows, cards, tokens = [], [], []
    for name in book.species:
        title, symbol, limit = humanised(name), SYMBOLS.get(name, ()), book.limit[name]
        lands = "; ".join(homes(rules, name))
        numbers = book.hp[name], book.damage[name], "any" if limit == NO_LIMIT else limit
        rows.append([Cell(str(each)) for each in (title, *numbers, lands or "nothing")])
        card = [figures(rules, name), *powers(rules, name), source(rules, name)]
        cards.append(Piece(title, card, symbol=symbol))
        strength = f"{book.hp[name]} hp, {book.damage[name]} ⚔\ufe0e"
        tokens.append(Piece(title, [strength], copies=33 * bool(lands), symbol=symbol))
    markers = [*for_each_seat(rules, {"": 52}), Piece("1", ["wound"], "#f5bfb8", 52)]
    creatures = Grid(["Creature", "Hit points", "Damage", "On a tile", "One for every"], rows)
    return Kit(
        turn=["subnautica_turn"],
        key=_KEY,
        whole=["plays_subnautica", "win_by_survival", "win_by_share"],
        tables=[Heading("Creatures"), creatures],
        tabled=["N1", "N3"],
        mats=[mat.finish(rules)],
        trays=[
            Tray("Creature cards", cards, 47, 80),
            Tray("Creatures", tokens, 17, 17),
            Tray("Owners' markers, and wounds", markers),
        ],
    )
