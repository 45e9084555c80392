"""`minutary generate`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.commands.parameters import Language, MeetingPath, Token
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say

if TYPE_CHECKING:
    from minutary.record import ProtocolRecord

_OUT = message("help.generate.out", "Where the documents go.")
_PDF = message("help.generate.pdf", "Also write each as PDF/A.")
_FORCE = message("help.generate.force", "Overwrite documents that someone has edited.")
_SERVER = message("help.generate.server", "Have this gateway do the work.")


@summary(
    message(
        "help.generate",
        "Make a meeting's protocol and extracts. Run again, it remakes only what has changed.",
    )
)
def generate(
    folder: MeetingPath,
    out: Annotated[Path, typer.Option(file_okay=False, help=_OUT)],
    pdf: Annotated[bool, typer.Option("--pdf", help=_PDF)] = False,
    force: Annotated[bool, typer.Option("--force", help=_FORCE)] = False,
    server: Annotated[str | None, typer.Option(metavar="URL", help=_SERVER)] = None,
    token: Token = None,
    language: Language = None,
) -> None:
    from minutary.record import PUBLIC_EDITION
    from minutary_cli.generating.options import GenerateOptions
    from minutary_cli.generating.warning import print_warning

    options = GenerateOptions(folder, out, pdf, force)
    if server:
        from minutary_cli.generating.remote import generate_remotely

        record = generate_remotely(options, server, token)
    else:
        from minutary_cli.generating.local import generate_locally

        record = generate_locally(options)

    for warning in record.warnings:
        print_warning(warning)
    say(_protocol_line(record, out / "protocol.docx"))
    if PUBLIC_EDITION in record.files:
        say(message("generate.public", "Public    {file}", file=out / PUBLIC_EDITION))
    say(_extracts_line(record, out / "extracts"))


def _protocol_line(record: "ProtocolRecord", file: Path) -> str:
    params = {"file": file, "version": record.version}
    if record.finalized_at:
        return message(
            "generate.finalized", "Protocol  {file} (version {version}, finalized)", **params
        )
    return message("generate.protocol", "Protocol  {file} (version {version})", **params)


def _extracts_line(record: "ProtocolRecord", folder: Path) -> str:
    reused = sum(question.reused for question in record.questions)
    return message(
        "generate.extracts",
        "Extracts  {folder} ({made} made, {reused} reused)",
        folder=folder,
        made=len(record.questions) - reused,
        reused=reused,
    )
