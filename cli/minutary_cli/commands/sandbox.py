"""`minutary sandbox`"""

import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.help_pages import summary
from minutary_cli.inspecting.formatting import printable

if TYPE_CHECKING:
    from minutary_cli.sandbox import Sandbox
    from minutary_cli.sandbox.stand_in import Call

_port = partial(typer.Option, min=1, max=65535)


@summary(
    message(
        "help.sandbox",
        "Serve a meeting folder as a stand-in agenda service and ECM, to try an integration.",
    )
)
def sandbox(
    folder: Annotated[Path, typer.Argument(help="The meeting to serve. It is only read.")],
    agenda_port: Annotated[int, _port(help="The agenda service's port.")] = 8091,
    ecm_port: Annotated[int, _port(help="The ECM's port.")] = 8092,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    delay: Annotated[
        float, typer.Option(min=0, max=3600, help="Seconds before each answer.")
    ] = 0.0,
    failure_rate: Annotated[
        float, typer.Option(min=0, max=1, help="The share of calls that are answered 503.")
    ] = 0.0,
    token: Annotated[
        str | None, typer.Option(help="The token that both ask for. The default is a random one.")
    ] = None,
    data: Annotated[
        Path, typer.Option(file_okay=False, help="Where the ECM keeps what is saved in it.")
    ] = Path(".minutary/sandbox"),
) -> None:
    from minutary_cli.local.interruption import until_interrupted, wait_forever
    from minutary_cli.sandbox import Sandbox

    stand_ins = Sandbox(
        folder, data, host=host, agenda_port=agenda_port, ecm_port=ecm_port, token=token
    )
    for stand_in in (stand_ins.agenda_service, stand_ins.ecm):
        stand_in.set(delay=delay, failure_rate=failure_rate)
        stand_in.watch = partial(_print_call, stand_in.name)
    with until_interrupted(), stand_ins:
        typer.echo(_shell_script(stand_ins))
        wait_forever()


def _shell_script(stand_ins: "Sandbox") -> str:
    """Returns shell `export` lines. Nothing else goes to stdout, so a shell can source it."""
    variables = stand_ins.variables | {"AGENDA_ID": str(stand_ins.agenda_id)}
    exports = [f"export {name}={shlex.quote(value)}" for name, value in variables.items()]
    advice = "# Set these where you run `minutary serve` or `minutary up`, and submit AGENDA_ID."
    return "\n".join([advice, *exports, "# The sandbox is ready. Ctrl+C stops it."])


def _print_call(server: str, call: "Call") -> None:
    line = f"{server}: {call.method} {call.path} for {call.requester or 'nobody'}: {call.status}"
    typer.echo(printable(line), err=True)
