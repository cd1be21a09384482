"""The command line."""

import typer

from explorer.cli import experiments, launch, site
from explorer.core.errors import RulesError

commands = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
commands.command()(launch.lab)
commands.command()(launch.app)
commands.command()(site.site)
commands.command()(experiments.simulate)
commands.command()(experiments.compare)
commands.command()(experiments.sweep)
commands.command()(experiments.audit)
commands.command()(experiments.odds)


def main() -> None:
    try:
        commands(prog_name="explorer")
    except RulesError as error:
        typer.echo(" ".join([f"Error: {error}", *getattr(error, "__notes__", ())]), err=True)
        raise SystemExit(1) from None
