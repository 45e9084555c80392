"""`minutary migrate`"""

from typing import Annotated

import typer


def migrate(
    wait: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="Wait for servers that are starting.")
    ] = 0,
) -> None:
    """Bring PostgreSQL's schema and Kafka's topics up to date."""
    import asyncio

    from minutary_cli.wiring.migrating import migrate_servers

    asyncio.run(migrate_servers(wait))
    typer.echo("The schema and the topics are up to date.")
