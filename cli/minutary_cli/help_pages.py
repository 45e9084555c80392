"""Writes `--help` in the user's language.

Typer turns help into plain text before `--language` is read, so the messages are taken from the
commands' functions instead.
"""

from collections.abc import Callable
from inspect import unwrap
from typing import Any, TypeVar, get_type_hints

from typer.core import TyperCommand, TyperGroup

from minutary.locales.messages import message
from minutary_cli.terminal import translated

Function = TypeVar("Function", bound=Callable[..., None])


def summary(text: str) -> Callable[[Function], Function]:
    """Gives a command a message in place of a docstring."""

    def describe(function: Function) -> Function:
        function.__doc__ = text
        return function

    return describe


class TranslatedCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)


class TranslatedGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)
        rows = [(name, _summary_of(command)) for name, command in self.commands.items()]
        _write_section(formatter, message("help.commands", "Commands"), rows)


def _write_help(command: Any, ctx: Any, formatter: Any) -> None:
    usage, pieces = message("help.usage", "Usage:"), command.collect_usage_pieces(ctx)
    formatter.write_usage(ctx.command_path, " ".join(pieces), f"{translated(usage)} ")
    command.help = _summary_of(command)
    command.format_help_text(ctx, formatter)

    hints = get_type_hints(unwrap(command.callback), include_extras=True)
    texts = {name: hint.__metadata__[0].help for name, hint in hints.items() if name != "return"}
    texts["help"] = message("help.help", "Show this message and exit.")
    rows: dict[str, list[tuple[str, str]]] = {"argument": [], "option": []}
    for parameter in command.get_params(ctx):
        parameter.help = translated(texts[parameter.name])
        rows[parameter.param_type_name].append(parameter.get_help_record(ctx))
    _write_section(formatter, message("help.arguments", "Arguments"), rows["argument"])
    _write_section(formatter, message("help.options", "Options"), rows["option"])


def _summary_of(command: Any) -> str:
    return translated(command.callback.__doc__)


def _write_section(formatter: Any, title: str, rows: list[tuple[str, str]]) -> None:
    if rows:
        with formatter.section(translated(title)):
            formatter.write_dl(rows)
