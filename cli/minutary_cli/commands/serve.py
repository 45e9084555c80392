"""`minutary serve`"""

from pathlib import Path
from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say


@summary(
    message(
        "help.serve",
        "Run the API, the console and all services in one process, on embedded storage.",
    )
)
def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, envvar="MINUTARY_PORT", help="The API's port.")
    ] = 8080,
    data: Annotated[
        Path, typer.Option(file_okay=False, help="Where the database and the files go.")
    ] = Path(".minutary/serve"),
    host: Annotated[
        str, typer.Option(envvar="MINUTARY_HOST", help="The address to listen on.")
    ] = "127.0.0.1",
) -> None:
    from minutary_cli.wiring.serving import serve_embedded

    def announce(url: str) -> None:
        say(message("serve.ready", "Minutary is ready at {url}", url=url))

    serve_embedded(data, host, port, announce)
