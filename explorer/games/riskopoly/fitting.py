"""Putting Riskopoly on another map, another Monopoly board, or both."""

from collections.abc import Mapping
from typing import Any

from explorer.core.design import Design
from explorer.core.errors import RulesError
from explorer.games.monopoly.board import Track
from explorer.games.monopoly.fitting import MAP_NAMES
from explorer.games.monopoly.fitting import fit_map as fit_squares
from explorer.games.risk.params import fit_map as fit_land


def fit_map(design: Design, source: Any) -> Design:
    """The source tells which board it is for. The other stays as it was."""
    if isinstance(source, Mapping) and "squares" in source:
        land = {key: part for key, part in source.items() if key != "squares"}
        design = fit_squares(design, {k: source[k] for k in ("name", "squares") if k in source})
        design = fit_land(design, land) if land.keys() - {"name"} else design
    else:
        design = (fit_squares if _has_squares(design, source) else fit_land)(design, source)
    if track := design.side_boards.get("monopoly"):
        for name, deed in track.deeds.items():
            if name in design.board.places:  # deals and edits tell both by name
                raise RulesError(
                    f"Cannot use this map. {name} is square {deed.index} from Go, and a territory "
                    "too. Rename one of them."
                )
    return design


def _has_squares(design: Design, source: Any) -> bool:
    if isinstance(source, str) and source in design.map_names:
        return source in MAP_NAMES
    if isinstance(source, Mapping) or hasattr(type(source), "to_data"):
        return isinstance(source, Track)
    from explorer.games.monopoly import board_file  # a worker never needs it
    from explorer.maps.kinds import glance

    return board_file.fits(glance(source, board_file.is_heading, None))
