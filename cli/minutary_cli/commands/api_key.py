"""`minutary api-key`"""

from typing import Annotated

import typer


def api_key(
    name: Annotated[
        str, typer.Argument(help="The service's name, as tasks and logs will show it.")
    ],
    committee: Annotated[
        list[str] | None, typer.Option(help="A committee type it may work with. Repeat for more.")
    ] = None,
    admin: Annotated[
        bool, typer.Option("--admin", help="Every committee type, and every task.")
    ] = False,
) -> None:
    """Make a key for a service, and the entry that lets a gateway recognise it."""
    from minutary_gateway.access.api_keys import ADMIN, new_key

    if admin == bool(committee) or ADMIN in (committee or ()):
        raise typer.BadParameter("give either --committee or --admin.")
    try:
        key, entry = new_key(name, committee or [ADMIN])
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    typer.echo("Give the key to the service: it is stored nowhere else.", err=True)
    typer.echo("Add the entry to the gateway's MINUTARY_API_KEYS, and restart it.", err=True)
    typer.echo(f"key:   {key}\nentry: {entry}")
