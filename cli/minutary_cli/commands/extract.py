"""`minutary extract`"""

from pathlib import Path
from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.commands.parameters import Language, Token
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say

_FOLDER = message("help.extract.folder", "The folder that generate wrote.")
_NUMBERS = message("help.extract.numbers", "The questions' numbers.")
_OUT = message("help.extract.out", "The file to write.")
_OUTSIDER = message(
    "help.extract.outsider",
    "Leave out members' names, speakers, discussion, dissents and actions.",
)
_PDF = message("help.extract.pdf", "Write it as PDF/A; if FILE is a .docx, beside that.")


@summary(message("help.extract", "Make one extract for these questions of the current version."))
def extract(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help=_FOLDER)],
    numbers: Annotated[list[str], typer.Argument(metavar="NUMBER...", help=_NUMBERS)],
    out: Annotated[Path, typer.Option(metavar="FILE", dir_okay=False, help=_OUT)],
    outsider: Annotated[bool, typer.Option("--outsider", help=_OUTSIDER)] = False,
    pdf: Annotated[bool, typer.Option("--pdf", help=_PDF)] = False,
    token: Token = None,
    language: Language = None,
) -> None:
    from minutary.documents.audience import Audience
    from minutary_cli.generating.extracting import ExtractRequest, extract_from_output

    audience = Audience.OUTSIDER if outsider else Audience.MEMBER
    for written in extract_from_output(folder, ExtractRequest(numbers, audience, out, pdf), token):
        say(message("extract.done", "Extract   {file}", file=written))
