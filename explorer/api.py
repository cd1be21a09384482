"""The public functions that need to know the built-in games."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer import catalogue
from explorer.core.bots import BotChoice
from explorer.core.errors import RulesError, unknown
from explorer.core.files import PathLike, as_path, read_bytes
from explorer.core.params import whole
from explorer.core.rules import checked_rules
from explorer.core.seating import DEFAULT_BOT, Players
from explorer.odds.combat import dice
from explorer.record.game import Game, parse_game
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    from explorer.lab.run import Run
    from explorer.lab.tournaments.result import Tournament


def rule_sets() -> list[str]:
    """The names of the built-in rule sets."""
    return list(catalogue.NAMES)


def rules(name: str, preset: str | None = None, **values: object) -> RuleSet:
    """A built-in rule set, with any parameters changed: `rules("risk", defense_dice=3)`."""
    return catalogue.as_written(name).tweak(preset, **values)


def bots(rules: RuleSet | str) -> list[str]:
    """The names of a rule set's bots."""
    found = catalogue.as_written(rules) if isinstance(rules, str) else checked_rules(rules)
    return list(found.design.bots)


def bot(name: str = DEFAULT_BOT, **settings: Any) -> BotChoice:
    """A built-in bot with its own strategy settings: `bot("balanced", min_odds=0.8)`."""
    designs = [catalogue.design(each) for each in catalogue.NAMES]
    strategies = [design.bots[name] for design in designs if name in list(design.bots)]
    if not strategies:
        raise unknown("bot", name, {each: None for design in designs for each in design.bots})
    errors = []
    for strategy in strategies:  # the game is not known yet, so any game's settings will do
        try:
            made = strategy.make(settings)
        except RulesError as error:
            errors.append(error)
        else:
            return BotChoice(name, tuple((each, made.settings[each]) for each in sorted(settings)))
    raise min(errors, key=lambda error: ("must be" not in str(error), "Did you" not in str(error)))


def load_game(path: PathLike, rules: RuleSet | None = None) -> Game:
    """Open a saved game. To play on under rules of your own, give them again as `rules`."""
    from explorer.record.saves import MAX_BYTES

    return parse_game(read_bytes(path, MAX_BYTES), str(as_path(path)), catalogue.base, rules)


def load_rules(path: PathLike, rules: RuleSet | None = None) -> RuleSet:
    """Open a rule file. If it has rules of your own, give their code again as `rules`."""
    from explorer.record.rulefile import read_rules

    return read_rules(path, catalogue.base, rules)


def load_run(folder: PathLike, rules: RuleSet | None = None) -> "Run":
    """Open a saved run. To watch games under rules of your own, give them again as `rules`."""
    from explorer.lab.run import Run
    from explorer.lab.running.manifest import opened

    return Run(opened(folder, catalogue.base, None if rules is None else checked_rules(rules)))


def load_tournament(folder: PathLike, rules: RuleSet | None = None) -> "Tournament":
    """Open a saved tournament. To watch games under rules of your own, give them as `rules`."""
    from explorer.lab.tournaments.files import read
    from explorer.lab.tournaments.result import Tournament

    given = None if rules is None else checked_rules(rules)
    return Tournament(*read(as_path(folder), catalogue.base, given))


def load_map(source: Any, encoding: str | None = None) -> Any:
    """A map for `rules.with_map`.

    `source` is a file (CSV, xlsx, GraphML, GML, or a Conquest or Domination `.map`), a networkx
    graph, a DataFrame, or the name of a map that comes with the package: "lesson" or "world".
    `encoding`, such as "cp1250", overrules the guess at how a file's letters are encoded.

    A table has a row for each territory, and the columns `territory`, `region`, `region_bonus` and
    `neighbors`; `x` and `y` are optional. A graph's nodes have those as attributes. A matrix of
    neighbours or a list of borders will do too.

    A table with the column `house` in place of bonuses is a board for Westeros, and one with
    `price` and `rent` is for Monopoly. A grid of the biomes' letters is one for Subnautica, and a
    grid of premiums is one for Scrabbleship.
    """
    from explorer.games.monopoly import board_file as monopoly
    from explorer.games.scrabbleship import board_file as scrabbleship
    from explorer.games.subnautica import board_file as subnautica
    from explorer.games.westeros import board_file as westeros
    from explorer.maps import kinds, loading

    grids = scrabbleship, subnautica

    def known(cell: object) -> bool:
        is_heading = westeros.is_heading(cell) or monopoly.is_heading(cell)
        return is_heading or any(grid.LEGEND.meaning(cell) for grid in grids)

    shipped = isinstance(source, str) and source.strip().casefold() in loading.SHIPPED
    table = [] if shipped else kinds.glance(source, known, encoding)
    for kind in (westeros, monopoly):
        if kind.fits(table):
            return kind.load_board(source, encoding)
    try:
        return loading.load_map(source, encoding)
    except RulesError:
        if not (fitting := [grid for grid in grids if grid.LEGEND.fits(table)]):
            raise
    return fitting[0].load_board(source, encoding)


def map_template(path: PathLike, start_from: Any = "lesson") -> Path:
    """Write a board as a CSV, xlsx or text file to edit, and return its path.

    `start_from` is a rule set, its name, or anything that `load_map` takes. A file with other
    content is never replaced.
    """
    from explorer.maps.templates import write_template

    name = start_from.strip().casefold() if isinstance(start_from, str) else None
    if name in catalogue.NAMES:
        start_from = catalogue.as_written(name)
    elif not isinstance(start_from, RuleSet) and not hasattr(start_from, "to_data"):
        start_from = load_map(start_from)
    return write_template(path, start_from)


def pool(count: int = 1, sides: int = 6, bonus: int = 0) -> dice.Pool:
    """One side's dice, for a combat rule of your own. The bonus is added to each."""
    count, sides = whole("count", count, 1, 100_000), whole("sides", sides, 1, 1000)
    return dice.pool(count, sides, whole("bonus", bonus, -(10**6), 10**6))


def explore(
    rules: RuleSet | Game | str | Any = None,
    players: Players = None,
    seed: int | None = None,
    *,
    show: Sequence[str] | None = None,
) -> Any:
    """The app, as a widget. `show` limits the rule panel to the named parameters.

    It takes a rule set, its name or a game; or a run, comparison, sweep or tuning, whose games
    then open at a click.
    """
    if hasattr(rules, "_runs"):
        from explorer.app.effects.results import ResultExplorer

        return ResultExplorer(rules, show, catalogue.Catalogue())
    from explorer.app.app import Explorer

    rules = catalogue.FLAGSHIP if rules is None else rules
    subject = catalogue.as_written(rules) if isinstance(rules, str) else rules
    return Explorer(subject, players, seed, show, catalogue.Catalogue())
