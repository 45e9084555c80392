"""`minutary serve`"""

from pathlib import Path
from typing import Annotated

import typer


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
    """Run the API, the console and all services in one process, on embedded storage."""
    from minutary_cli.wiring.serving import serve_embedded

    serve_embedded(data, host, port, lambda url: typer.echo(f"Minutary is ready at {url}"))
