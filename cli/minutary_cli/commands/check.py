"""`minutary check`"""

from pathlib import Path
from typing import Annotated

import typer


def check(
    folder: Annotated[Path, typer.Argument(help="The meeting's folder, file or zip.")],
) -> None:
    """List every problem in a meeting, its templates and its drafts. Generates nothing."""
    from minutary.errors import ErrorCode, Refusal
    from minutary_cli.generating.local import check_locally

    problems, warnings = check_locally(folder)
    for severity, found in (("warning", warnings), ("error", problems)):
        for problem in found:
            place = f"{problem.file}:{problem.line}: " if problem.file and problem.line else ""
            message = problem.message.removeprefix(f"{problem.file}, line {problem.line}: ")
            typer.echo(f"{place}{severity} {problem.code}: {message}", err=True)
    if problems:
        first = problems[0]
        summary = f"{_count(len(problems), 'problem')} found"
        lead = f"{summary}, starting with" if len(problems) > 1 else summary
        raise Refusal(ErrorCode(first.code), f"{lead}: {first.message}", first.question)
    also = f"; {_count(len(warnings), 'warning')}" if warnings else ""
    typer.echo(f"No problems found{also}.")


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
