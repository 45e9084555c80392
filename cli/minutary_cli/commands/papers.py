"""`minutary papers`"""

from pathlib import Path
from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary_cli.commands.parameters import Language, MeetingPath
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say

_OUT = message("help.papers.out", "Where the papers go.")
_FORCE = message("help.papers.force", "Overwrite papers that someone has edited or filled in.")


@summary(
    message("help.papers", "Before a meeting, make its notice, ballots and a blank vote sheet.")
)
def papers(
    folder: MeetingPath,
    out: Annotated[Path, typer.Option(file_okay=False, help=_OUT)],
    force: Annotated[bool, typer.Option("--force", help=_FORCE)] = False,
    language: Language = None,
) -> None:
    from minutary.documents.papers.writing import NOTICE, SECRET_BALLOT, VOTE_SHEET
    from minutary_cli.generating.papers import make_papers

    names = make_papers(folder, out, force)
    say(message("papers.notice", "Notice      {file}", file=out / NOTICE))
    if count := sum(name.startswith("ballots/") for name in names):
        say(
            message(
                "papers.ballots",
                "Ballots     {folder} ({count})",
                folder=out / "ballots",
                count=count,
            )
        )
    if SECRET_BALLOT in names:
        say(message("papers.secret_ballot", "Secret      {file}", file=out / SECRET_BALLOT))
    say(message("papers.vote_sheet", "Vote sheet  {file}", file=out / VOTE_SHEET))
