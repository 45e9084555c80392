"""`minutary status`"""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[
    Path | None,
    typer.Option(
        file_okay=False,
        metavar="DIR",
        help="Look in the data of `minutary serve`, or the output of `minutary generate`, "
        "and not in PostgreSQL.",
    ),
]


def status(data: Data = None) -> None:
    """Show the services, their lag and the unfinished tasks. Exits 1 if something is down."""
    import asyncio

    from minutary_cli.inspecting.overview import look_around

    overview = asyncio.run(look_around(data))
    typer.echo("\n\n".join(overview.sections))
    if overview.troubles:
        typer.echo(f"\n{' '.join(overview.troubles)}", err=True)
        raise typer.Exit(1)
