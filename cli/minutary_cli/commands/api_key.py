"""`minutary api-key`"""

from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say, translated


@summary(
    message(
        "help.api_key", "Make a key for a service, and the entry that lets a gateway recognise it."
    )
)
def api_key(
    name: Annotated[
        str, typer.Argument(help="The service's name, as tasks and logs will show it.")
    ],
    committee: Annotated[
        list[str] | None,
        typer.Option(
            help="A committee type it may work with, or TYPE:read for its finalized protocols "
            "alone. Repeat for more."
        ),
    ] = None,
    admin: Annotated[
        bool, typer.Option("--admin", help="Every committee type, and every task.")
    ] = False,
) -> None:
    from minutary_gateway.access.api_keys import ADMIN, new_key

    if admin == bool(committee) or ADMIN in (committee or ()):
        text = message("usage.committee_or_admin", "give either --committee or --admin.")
        raise typer.BadParameter(translated(text))
    try:
        key, entry = new_key(name, committee or [ADMIN])
    except ValueError as error:
        raise typer.BadParameter(translated(str(error))) from None
    key_advice = message("api_key.key", "Give the key to the service: it is stored nowhere else.")
    entry_advice = message(
        "api_key.entry", "Add the entry to the gateway's MINUTARY_API_KEYS, and restart it."
    )
    say(key_advice, err=True)
    say(entry_advice, err=True)
    typer.echo(f"key:   {key}\nentry: {entry}")
