"""`minutary migrate`"""

from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say


@summary(message("help.migrate", "Bring PostgreSQL's schema and Kafka's topics up to date."))
def migrate(
    wait: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="Wait for servers that are starting.")
    ] = 0,
) -> None:
    import asyncio

    from minutary_cli.wiring.migrating import migrate_servers

    asyncio.run(migrate_servers(wait))
    say(message("migrate.done", "The schema and the topics are up to date."))
