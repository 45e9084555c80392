"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from minutary.locales.messages import message
from minutary.locales.translation import LANGUAGES
from minutary_cli.terminal import translated, use_language


def _choose_language(language: str | None) -> None:
    if language in LANGUAGES:
        use_language(language)
    elif language is not None:
        text = message("usage.language", "give one of {languages}.", languages=list(LANGUAGES))
        raise typer.BadParameter(translated(text))


Language = Annotated[
    str | None,
    typer.Option(
        metavar="|".join(LANGUAGES),
        callback=_choose_language,
        is_eager=True,
        help=message("help.language", "The language of messages. The default is the locale's."),
    ),
]
MeetingPath = Annotated[
    Path, typer.Argument(help=message("help.meeting", "The meeting's folder, file or zip."))
]
OutputPath = Annotated[
    Path,
    typer.Argument(
        metavar="DIR", help=message("help.finalize.out", "The folder that generate wrote.")
    ),
]
Token = Annotated[
    str | None,
    typer.Option(
        envvar="MINUTARY_TOKEN",
        help=message("help.token", "A bearer token or API key for the gateway."),
    ),
]
Data = Annotated[
    Path | None,
    typer.Option(
        file_okay=False,
        metavar="DIR",
        help="Look in the data of `minutary serve`, or the output of `minutary generate`, "
        "and not in PostgreSQL.",
    ),
]
