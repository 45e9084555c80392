"""`minutary run`"""

from typing import Annotated

import typer

from minutary_cli.service_names import Service


def run(
    service: Annotated[Service, typer.Argument(help="The service to run.")],
    once: Annotated[
        bool, typer.Option("--once", help="For task-janitor: sweep now, and exit.")
    ] = False,
) -> None:
    """Run one service on Kafka and PostgreSQL, configured by MINUTARY_* variables."""
    if once and service is not Service.JANITOR:
        raise typer.BadParameter("only task-janitor can run once.", param_hint="--once")
    from minutary_cli.wiring import services

    if not once:
        services.run_service(service)
        return
    swept = services.sweep_once()
    typer.echo(f"Tasks deleted: {swept.tasks}. Orphaned files deleted: {swept.orphans.deleted}.")
    if swept.orphans.left:
        typer.echo("\n".join(["Orphaned files that can't be deleted:", *swept.orphans.left]))
