"""`minutary finalize`"""

from pathlib import Path
from typing import Annotated

import typer

from minutary_cli.commands.generate import Token


def finalize(
    out: Annotated[Path, typer.Argument(metavar="DIR", help="The folder that generate wrote.")],
    token: Token = None,
) -> None:
    """Mark the current version as signed. After that, a change needs a correction."""
    from minutary_cli.generating.finalizing import finalize_output

    record = finalize_output(out, token)
    typer.echo(f"Version {record.version} is finalized.")
