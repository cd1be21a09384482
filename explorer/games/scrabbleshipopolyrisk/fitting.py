"""Putting the combined game on another map, Monopoly board or word board."""

from collections.abc import Mapping
from typing import Any

from explorer.core.design import Design
from explorer.core.errors import RulesError
from explorer.games.riskopoly.fitting import fit_map as fit_riskopoly
from explorer.games.scrabbleship.fitting import MAP_NAMES
from explorer.games.scrabbleship.fitting import fit_map as fit_words
from explorer.games.scrabbleship.grid import Premiums


def fit_map(design: Design, source: Any) -> Design:
    """The source tells which board it is for. The others stay as they were."""
    if isinstance(source, Premiums) or (isinstance(source, str) and source in MAP_NAMES):
        return fit_words(design, source)
    if isinstance(source, Mapping) and "premiums" in source:
        rest = {key: part for key, part in source.items() if key != "premiums"}
        design = fit_words(design, {k: source[k] for k in ("name", "premiums") if k in source})
        return fit_riskopoly(design, rest) if rest.keys() - {"name"} else design
    try:
        return fit_riskopoly(design, source)
    except RulesError:
        from explorer.games.scrabbleship.board_file import LEGEND
        from explorer.maps.kinds import glance

        if not LEGEND.fits(glance(source, LEGEND.meaning, None)):
            raise
    return fit_words(design, source)
