"""`minutary init`"""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from minutary.locales import BUILT_IN, CATALOGUE
from minutary.locales.messages import message
from minutary.locales.os_errors import os_reason
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say, translated

_FOLDER = message("help.init.folder", "The folder to write the meeting into.")
_LANGUAGE = message(
    "help.init.language", "ru, en, en-US, or the code of a language to start a catalogue for."
)
_CATALOGUE = message(
    "help.init.catalogue", "A finished record.po, to write the templates in its language."
)


@summary(message("help.init", "Write an example meeting and the templates, ready to edit."))
def init(
    folder: Annotated[Path, typer.Argument(help=_FOLDER)],
    language: Annotated[str, typer.Option(help=_LANGUAGE)] = "ru",
    catalogue: Annotated[
        Path | None, typer.Option(help=_CATALOGUE, exists=True, dir_okay=False)
    ] = None,
) -> None:
    from minutary.documents.builtin import starter_files
    from minutary.meeting.language_codes import language_code
    from minutary.meeting.schema import meeting_schema

    try:
        language = language_code(language)
    except ValueError as error:
        raise typer.BadParameter(translated(str(error)), param_hint="--language") from None
    phrases = catalogue.read_bytes() if catalogue else None
    schema = json.dumps(meeting_schema(), ensure_ascii=False, indent=2)
    files = starter_files(language, phrases) | {"meeting.schema.json": schema.encode()}
    write_new(folder, files)
    typer.echo("\n".join(str(folder / name) for name in sorted(files)))
    if language not in BUILT_IN and not phrases:
        file = folder / "templates" / "default" / language / CATALOGUE
        typer.echo()
        say(message("init.translate_first", "Translate {file} first.", file=file))
    command = shlex.join(["minutary", "generate", str(folder), "--out", str(folder / "out")])
    typer.echo()
    say(message("init.next_step", "Edit meeting.yaml, then run: {command}", command=command))


def write_new(folder: Path, files: dict[str, bytes]) -> None:
    from minutary.errors import ErrorCode, Refusal
    from minutary.meeting.readers.folders import MEETING_FILES

    try:
        if taken := [name for name in (*MEETING_FILES, *files) if (folder / name).exists()]:
            text = message(
                "init.folder_in_use",
                "{folder} already has {file}, so nothing was written. Name a new folder.",
                folder=folder,
                file=taken[0],
            )
            raise Refusal(ErrorCode.FORBIDDEN, text)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        text = message(
            "init.unwritable",
            "Can't write to {folder}: {reason}.",
            folder=folder,
            reason=os_reason(error),
        )
        raise Refusal(ErrorCode.FORBIDDEN, text) from None
