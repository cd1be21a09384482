"""Simulations and exact odds from the command line. A rule set is a name or a rule file."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

import explorer as rx
from explorer.core.errors import RulesError, unknown
from explorer.core.params import Param, Value
from explorer.core.seating import Players
from explorer.record.ruleset import RuleSet

_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}

Rules = Annotated[str, typer.Argument(help="A rule set's name, or a rule file.")]
Set = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a parameter.")
]
Preset = Annotated[str | None, typer.Option(help="Start from this preset of the rule set.")]
Games = Annotated[int, typer.Option(help="How many games to play under each set of rules.")]
Seats = Annotated[
    str | None, typer.Option("--players", help="A number, or bots: balanced,random,random.")
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]
Workers = Annotated[int | None, typer.Option(help="Processes. By default, one a core.")]
Rotate = Annotated[bool, typer.Option(help="Move the bots on by a seat each game.")]
Out = Annotated[
    Path | None, typer.Option(help="A folder for the tables. A stopped run goes on from it.")
]
Replace = Annotated[
    bool, typer.Option("--replace", help="Replace what --out holds, once all games are played.")
]


def simulate(
    rules: Rules,
    changes: Set = None,
    preset: Preset = None,
    games: Games = 1000,
    players: Seats = None,
    seed: Seed = 1,
    workers: Workers = None,
    rotate: Rotate = False,
    out: Out = None,
    replace: Replace = False,
    record: Annotated[
        list[str] | None,
        typer.Option(help="More tables for --out: kinds of event, decisions or positions."),
    ] = None,
) -> None:
    """Play many games, and print the balance metrics."""
    kinds = [kind.strip() for each in record or () for kind in each.split(",") if kind.strip()]
    if kinds and not out:
        raise RulesError("--record needs --out, a folder for its tables.")
    chosen = _changed(_read_rules(rules), changes, preset)
    live = None if replace else out
    run = rx.simulate(
        chosen, games, _players(players), seed, workers, rotate=rotate, record=kinds, out=live
    )
    _report(run, out, replace)


def compare(
    rules: Rules,
    others: Annotated[
        list[str] | None, typer.Argument(help="One or more. By default, the first again.")
    ] = None,
    changes: Set = None,
    preset: Preset = None,
    games: Games = 1000,
    players: Seats = None,
    seed: Seed = 1,
    workers: Workers = None,
    rotate: Rotate = False,
    out: Out = None,
    replace: Replace = False,
    styles: Annotated[
        bool, typer.Option("--styles", help="Also try the change on the other styles of bot.")
    ] = False,
) -> None:
    """Say what a change does. --set and --preset apply to all rule sets but the first."""
    if not (others or changes or preset):
        raise RulesError("Give a second rule set, or a change such as --set max_rounds=20.")
    a = _read_rules(rules)
    rest = [_changed(each, changes, preset) for each in [*map(_read_rules, others or ())] or [a]]
    if styles and len(rest) > 1:
        raise RulesError("--styles is for two rule sets, not more.")
    one, other = (a, rest[0]) if len(rest) == 1 else ([a, *rest], None)
    live = None if replace else out
    result = rx.compare(
        one, other, games, _players(players), seed, workers, rotate=rotate, out=live
    )
    if styles and not _interrupted(result):
        result.across_styles()
    _report(result, out, replace)


def sweep(
    rules: Rules,
    vary: Annotated[
        list[str],
        typer.Option(metavar="NAME=A,B,C", help="Values to try, for one parameter or two."),
    ],
    changes: Set = None,
    preset: Preset = None,
    games: Games = 500,
    players: Seats = None,
    seed: Seed = 1,
    workers: Workers = None,
    rotate: Rotate = False,
    out: Out = None,
    replace: Replace = False,
) -> None:
    """Play at each value of one parameter, or at each pair of values of two."""
    chosen = _changed(_read_rules(rules), changes, preset)
    grid: dict[str, list[Value]] = {}
    for param, text in _assignments(vary, chosen.design.params, "parameter"):
        grid.setdefault(param.name, []).extend(_typed(param, each) for each in text.split(","))
    live, bots = None if replace else out, _players(players)
    result = rx.sweep(chosen, grid, games, bots, seed, workers, rotate=rotate, out=live)
    _report(result, out, replace)


def audit(
    rules: Rules,
    changes: Set = None,
    preset: Preset = None,
    players: Annotated[int | None, typer.Option(help="How many play.")] = None,
    seed: Seed = 1,
    workers: Workers = None,
    effort: Annotated[float, typer.Option(help="Scales the games and the time.")] = 1.0,
    kind: Annotated[list[str] | None, typer.Option(help="Look only for this fault.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A new folder for the report, and a game for each finding.")
    ] = None,
) -> None:
    """Say what is broken in a game, worst first. Ctrl-C prints what is known so far."""
    from explorer.lab.audits.report import unused_folder

    chosen, folder = _changed(_read_rules(rules), changes, preset), out and unused_folder(out)
    report = rx.audit(chosen, players, seed, workers, effort=effort, kinds=kind)
    typer.echo(report)
    if folder:
        typer.echo(f"\nWritten to {report.save(folder)}")
    if not report.complete:
        raise typer.Exit(130)


def odds(
    rules: Rules,
    changes: Set = None,
    preset: Preset = None,
    attackers: Annotated[int, typer.Option(help="Without the army that stays behind.")] = 10,
    defenders: int = 10,
    support: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="What aids a side, such as attack_ships=1."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="A CSV file for the battle's endings.")] = None,
) -> None:
    """Print the exact odds of a battle."""
    chosen = _changed(_read_rules(rules), changes, preset)
    aids: dict[str, Any] = _values(support, chosen.design.support, "kind of support")
    battle = rx.odds.battle(chosen, attackers, defenders, **aids)
    typer.echo(battle)
    for (lost, killed), chance in rx.odds.roll(chosen, attackers, defenders, **aids).items():
        losses = f"the attacker loses {lost} and the defender {killed}"
        typer.echo(f"In the first roll {losses}: {float(chance):.2%} ({chance})")
    if out:
        from explorer.lab.running.exports import write_csv

        target = out / "odds.csv" if out.is_dir() else out
        typer.echo(f"Written to {write_csv(battle.outcomes, target)}")


def _interrupted(result: Any) -> bool:
    return any(len(run) < run._store.stop for run in result._runs)


def _report(result: Any, out: Path | None, replace: bool) -> None:
    typer.echo(result)
    if _interrupted(result):
        typer.echo("Interrupted. The same command goes on from here.", err=True)
        raise typer.Exit(130)
    if out:
        typer.echo(f"\nWritten to {result.save(out, replace=replace)}")


def _read_rules(given: str) -> RuleSet:
    path = Path(given)
    if given not in rx.rule_sets() and (path.suffix or len(path.parts) > 1 or path.is_file()):
        rules: RuleSet = rx.load_rules(given)
        return rules
    return rx.rules(given)


def _changed(rules: RuleSet, changes: list[str] | None, preset: str | None) -> RuleSet:
    return rules.tweak(preset, **_values(changes, rules.design.params, "parameter"))


def _values(given: list[str] | None, declared: Any, what: str) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for param, text in _assignments(given or [], declared, what):
        value = _typed(param, text)
        if values.setdefault(param.name, value) != value:
            raise RulesError(f"{param.name} is given twice, as {values[param.name]} and {value}.")
    return values


def _assignments(given: list[str], declared: Any, what: str) -> list[tuple[Param, str]]:
    pairs = []
    for each in given:
        name, equals, text = (part.strip() for part in each.partition("="))
        if not equals:
            raise RulesError(f"Write a name and its value as name=value, not {each!r}.")
        if name not in declared:
            raise unknown(what, name, declared)
        pairs.append((declared[name], text))
    return pairs


def _typed(param: Param, text: str) -> Value:
    """Text as the parameter's own type. Anything else gets the parameter's own refusal."""
    text = text.strip()
    value: Value = text
    if isinstance(param.default, bool):
        value = _SWITCHES.get(text.lower(), text)
    elif not isinstance(param.default, str):
        for number in (float, int):
            with suppress(ValueError):
                value = number(text)
    return param.check(value)


def _players(text: str | None) -> Players:
    if text is None:
        return None
    return int(text) if text.strip().isdecimal() else [each.strip() for each in text.split(",")]
