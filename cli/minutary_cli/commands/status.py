"""`minutary status`"""

import typer

from minutary.locales.messages import message
from minutary_cli.commands.parameters import Data
from minutary_cli.help_pages import summary


@summary(
    message(
        "help.status",
        "Show the services, their lag and the unfinished tasks. Exits 1 if something is down.",
    )
)
def status(data: Data = None) -> None:
    import asyncio

    from minutary_cli.error_messages import as_sentence
    from minutary_cli.inspecting.overview import read_overview

    overview = asyncio.run(read_overview(data))
    typer.echo("\n\n".join(overview.sections))
    if overview.failures:
        typer.echo(f"\n{' '.join(map(as_sentence, overview.failures))}", err=True)
        raise typer.Exit(1)
