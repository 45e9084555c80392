"""The `minutary` command. Each subcommand imports what it needs, so that `--help` is quick."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.commands.api_key import api_key
from minutary_cli.commands.check import check
from minutary_cli.commands.dead_letters import dead_letters
from minutary_cli.commands.extract import extract
from minutary_cli.commands.finalize import finalize
from minutary_cli.commands.generate import generate
from minutary_cli.commands.init import init
from minutary_cli.commands.migrate import migrate
from minutary_cli.commands.next_meeting import next_meeting
from minutary_cli.commands.papers import papers
from minutary_cli.commands.parameters import Language
from minutary_cli.commands.register import register
from minutary_cli.commands.run import run
from minutary_cli.commands.sandbox import sandbox
from minutary_cli.commands.serve import serve
from minutary_cli.commands.sign import sign
from minutary_cli.commands.status import status
from minutary_cli.commands.task import task
from minutary_cli.commands.up import up
from minutary_cli.commands.verify import verify
from minutary_cli.help_pages import TranslatedCommand, TranslatedGroup, summary
from minutary_cli.terminal import locale_language, use_language

app = typer.Typer(
    cls=TranslatedGroup,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
FOR_SECRETARIES = init, check, papers, generate, extract, finalize, sign, verify, next_meeting
FOR_OPERATORS = serve, up, run, migrate, register, status, task, dead_letters, api_key, sandbox
for command in (*FOR_SECRETARIES, *FOR_OPERATORS):
    app.command("next" if command is next_meeting else None, cls=TranslatedCommand)(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"minutary {version('minutary')}")
        raise typer.Exit


_VERSION = message("help.version", "Show the version.")


@app.callback()
@summary(
    message("help.minutary", "Turn a committee meeting into its protocol and certified extracts.")
)
def _minutary(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help=_VERSION)
    ] = False,
    language: Language = None,
) -> None:
    pass


def main() -> None:
    # Most objects are the libraries', and live to the end: going over them took a tenth of a run.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    # Windows gives a pipe its ANSI code page, which can't hold every name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    use_language(locale_language())
    try:
        app(prog_name="minutary")
    except Exception as error:
        from minutary_cli.error_messages import error_lines

        if not (lines := error_lines(error)):
            raise
        typer.echo("\n".join(lines), err=True)
        sys.exit(1)
