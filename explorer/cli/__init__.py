"""The command line."""

import typer

from explorer.cli import launch
from explorer.engine.errors import RulesError

commands = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
commands.command()(launch.lab)
commands.command()(launch.app)


def main() -> None:
    try:
        commands(prog_name="explorer")
    except RulesError as error:
        typer.echo(f"Error: {error}", err=True)
        raise SystemExit(1) from None
