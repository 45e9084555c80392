"""`minutary register`"""

from pathlib import Path
from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say


@summary(
    message("help.register", "Enter the protocols that the register lacks. Safe to interrupt.")
)
def register(
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="Enter all of them anew. Statuses and links stay.")
    ] = False,
    data: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="The data of a stopped `minutary serve`."),
    ] = None,
) -> None:
    from minutary_cli.wiring.registering import update_register

    results = update_register(data, rebuild)
    count = sum(results.values())
    say(message("register.done", "Meetings entered in the register: {count:,}.", count=count))
    if partial := [str(agenda_id) for agenda_id, is_whole in results.items() if not is_whole]:
        text = message(
            "register.partial",
            "These agendas have files that can't be read, so only a part of their text can be "
            "searched: {agendas}. Restore the files, and run this again.",
            agendas=", ".join(partial),
        )
        say(text, err=True)
        raise typer.Exit(1)
