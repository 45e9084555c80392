"""`minutary task`"""

from typing import Annotated
from uuid import UUID

import typer

from minutary.locales.messages import message
from minutary_cli.commands.parameters import Data
from minutary_cli.help_pages import summary


@summary(
    message(
        "help.task", "Print a task's timeline: its steps, its retries, and where the time went."
    )
)
def task(
    task_id: Annotated[UUID, typer.Argument(metavar="ID", help="The task's id.")],
    calls: Annotated[
        bool, typer.Option("--calls", help="List every outside call, and not only failed ones.")
    ] = False,
    data: Data = None,
) -> None:
    import asyncio

    from minutary_cli.inspecting.timeline import read_timeline

    typer.echo(asyncio.run(read_timeline(task_id, data, every_call=calls)))
