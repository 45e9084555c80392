"""The `minutary` command. Each subcommand imports what it needs, so that `--help` is quick."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from minutary_cli.commands.api_key import api_key
from minutary_cli.commands.check import check
from minutary_cli.commands.dead_letters import dead_letters
from minutary_cli.commands.finalize import finalize
from minutary_cli.commands.generate import generate
from minutary_cli.commands.init import init
from minutary_cli.commands.migrate import migrate
from minutary_cli.commands.run import run
from minutary_cli.commands.sandbox import sandbox
from minutary_cli.commands.serve import serve
from minutary_cli.commands.status import status
from minutary_cli.commands.task import task
from minutary_cli.commands.up import up

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
FOR_SECRETARIES = init, check, generate, finalize
FOR_OPERATORS = serve, up, run, migrate, status, task, dead_letters, api_key, sandbox
for command in (*FOR_SECRETARIES, *FOR_OPERATORS):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"minutary {version('minutary')}")
        raise typer.Exit


@app.callback()
def _minutary(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Turn a committee meeting into its protocol and certified extracts."""


def main() -> None:
    # Most objects are the libraries', and live to the end: going over them took a tenth of a run.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    # Windows gives a pipe its ANSI code page, which can't hold every name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="minutary")
    except Exception as error:
        from minutary_cli.error_messages import explain

        if (reason := explain(error)) is None:
            raise
        typer.echo(reason, err=True)
        sys.exit(1)
