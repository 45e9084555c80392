"""`minutary run`"""

from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.help_pages import summary
from minutary_cli.service_names import Service
from minutary_cli.terminal import say, translated


@summary(
    message(
        "help.run", "Run one service on Kafka and PostgreSQL, configured by MINUTARY_* variables."
    )
)
def run(
    service: Annotated[Service, typer.Argument(help="The service to run.")],
    once: Annotated[
        bool, typer.Option("--once", help="For task-janitor: sweep now, and exit.")
    ] = False,
) -> None:
    if once and service is not Service.JANITOR:
        text = message("usage.once", "only task-janitor can run once.")
        raise typer.BadParameter(translated(text), param_hint="--once")
    from minutary_cli.wiring import services

    if not once:
        services.run_service(service)
        return
    swept = services.sweep_once()
    say(
        message(
            "sweep.done",
            "Tasks deleted: {tasks}. Orphaned files deleted: {files}.",
            tasks=swept.tasks,
            files=swept.orphans.deleted,
        )
    )
    if swept.orphans.left:
        say(message("sweep.files_left", "Orphaned files that can't be deleted:"))
        typer.echo("\n".join(swept.orphans.left))
