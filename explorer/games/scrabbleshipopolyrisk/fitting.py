"""Putting the combined game on another map, another word board, or both."""

from collections.abc import Mapping
from typing import Any

from explorer.core.design import Design
from explorer.core.errors import RulesError
from explorer.games.risk.params import fit_map as fit_land
from explorer.games.scrabbleship.fitting import MAP_NAMES
from explorer.games.scrabbleship.fitting import fit_map as fit_words
from explorer.games.scrabbleship.grid import Premiums


def fit_map(design: Design, source: Any) -> Design:
    """The source tells which board it is for. The other stays as it was."""
    if isinstance(source, Premiums) or (isinstance(source, str) and source in MAP_NAMES):
        return fit_words(design, source)
    if isinstance(source, Mapping) and "premiums" in source:
        land = {key: part for key, part in source.items() if key != "premiums"}
        design = fit_words(design, {k: source[k] for k in ("name", "premiums") if k in source})
        return fit_land(design, land) if land.keys() - {"name"} else design
    try:
        return fit_land(design, source)
    except RulesError:
        from explorer.games.scrabbleship.board_file import LEGEND
        from explorer.maps.kinds import glance

        if not LEGEND.fits(glance(source, LEGEND.meaning, None)):
            raise
    return fit_words(design, source)
