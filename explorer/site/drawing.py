"""Drawing each map that a site will show, so that `maps.ahead` keeps its geometry.

It runs in a process of its own, in which nothing has been drawn yet.
"""

import os
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer import api, catalogue
from explorer.core.errors import RulesError
from explorer.maps.ahead import VARIABLE
from explorer.maps.loading import SHIPPED, SUFFIXES
from explorer.maps.picture import atlas
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet


def draw_ahead(folder: Path, files: Sequence[Path]) -> dict[Path, str]:
    """The title of each of these files that opens in the app. A damaged one raises."""
    os.environ[VARIABLE] = str(folder)
    warnings.simplefilter("ignore")
    rule_sets, titles = [api.rules(name) for name in catalogue.NAMES], {}
    maps: list[str | Path] = [*SHIPPED]
    for file in files:
        if file.suffix.lower() == ".toml":
            rule_sets.append(rules := api.load_rules(file))
            titles[file] = rules.title
        elif file.name.lower().endswith(".json.gz"):
            game = api.load_game(file)
            game.figure()
            rule_sets += [game.rules_after(-1), game.rules]
            titles[file] = f"A saved game of {game.rules.title}"
        elif file.suffix.lower() in SUFFIXES:
            maps.append(file)
    for source in maps:
        with suppress(RulesError):  # a table or a text may be anything else
            board = api.load_map(source)
            for name in catalogue.NAMES:
                with suppress(RulesError):  # it is another game's
                    rule_sets.append(api.rules(name).with_map(board))
    with TemporaryDirectory() as scratch:
        for rules in rule_sets:
            _draw(rules)
            if rules.design.own_map:  # as a saved game holds it, with the positions that it got
                _draw(api.load_rules(rules.save(Path(scratch, "rules.toml"))))
    return titles


def _draw(rules: RuleSet) -> None:
    if board := rules.design.board:
        _ = atlas(board).lanes, atlas(board).region_borders  # for the rulebook and the kit
        with suppress(RulesError):  # a file lacks the code of its own rules
            Game(rules, seed=1).figure()
