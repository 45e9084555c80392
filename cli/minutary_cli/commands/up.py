"""`minutary up`"""

import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say, translated

if TYPE_CHECKING:
    from minutary_cli.local.stack import LocalStack

_SHARED_VARIABLES = (
    "MINUTARY_DATABASE_URL",
    "MINUTARY_KAFKA_BOOTSTRAP_SERVERS",
    "MINUTARY_FILES_DIR",
)


@summary(
    message(
        "help.up", "Run Kafka, PostgreSQL and the four services as local processes, without Docker."
    )
)
def up(
    port: Annotated[
        int, typer.Option(min=1, max=65535, envvar="MINUTARY_PORT", help="The API's port.")
    ] = 8080,
    data: Annotated[
        Path, typer.Option(file_okay=False, help="Where the database, topics, files and logs go.")
    ] = Path(".minutary/up"),
) -> None:
    import aiokafka  # noqa: F401  The services need it: fail before Kafka is downloaded for them.

    from minutary_cli.local.interruption import until_interrupted, wait_forever
    from minutary_cli.local.stack import LocalStack

    report = partial(say, err=True)
    with until_interrupted(), LocalStack(data, port, report=report) as stack:
        typer.echo(_ready_banner(stack, _save_variables(stack)))
        try:
            wait_forever()
        finally:
            report(message("up.stopping", "Stopping"))


def _save_variables(stack: "LocalStack") -> Path:
    """Writes the variables to a private file and not the screen, since one holds a password."""
    from minutary_cli.local.tls import write_private

    lines = [
        f"export {name}={shlex.quote(stack.environment[name])}\n" for name in _SHARED_VARIABLES
    ]
    file = stack.data_dir / "env"
    write_private(file, "".join(lines).encode())
    return file


def _ready_banner(stack: "LocalStack", variables: Path) -> str:
    places = {service.name: service.url for service in stack.services} | {
        "Kafka": stack.kafka.bootstrap_servers,
        "PostgreSQL": f"127.0.0.1:{stack.postgres.port}",
        "Logs": str(stack.logs),
    }
    table = "\n".join(f"  {name:<23}{place}" for name, place in places.items())
    advice = message(
        "up.variables",
        "For `minutary dead-letters` and the like, set {names} with:",
        names=_SHARED_VARIABLES,
    )
    ready = message("up.ready", "Minutary is ready at {url}. Ctrl+C stops it.", url=stack.url)
    command = f". {shlex.quote(str(variables))}"
    return f"\n{table}\n\n{translated(advice)}\n  {command}\n\n{translated(ready)}"
