"""`minutary init`"""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer


def init(
    folder: Annotated[Path, typer.Argument(help="The folder to write the meeting into.")],
    language: Annotated[
        str, typer.Option(help="ru, en, en-US, or the code of a language to start a catalogue for.")
    ] = "ru",
    catalogue: Annotated[
        Path | None,
        typer.Option(
            help="A finished record.po, to write the templates in its language.",
            exists=True,
            dir_okay=False,
        ),
    ] = None,
) -> None:
    """Write an example meeting and the templates, ready to edit."""
    from minutary.documents.builtin import starter_files
    from minutary.errors import ErrorCode, Refusal
    from minutary.locales import BUILT_IN, CATALOGUE
    from minutary.meeting.language_codes import language_code
    from minutary.meeting.readers.folders import MEETING_FILES
    from minutary.meeting.schema import meeting_schema

    try:
        language = language_code(language)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--language") from None
    translated = catalogue.read_bytes() if catalogue else None
    schema = json.dumps(meeting_schema(), ensure_ascii=False, indent=2)
    files = starter_files(language, translated) | {"meeting.schema.json": schema.encode()}
    try:
        if taken := [name for name in (*MEETING_FILES, *files) if (folder / name).exists()]:
            text = f"{folder} already has {taken[0]}, so nothing was written. Name a new folder."
            raise Refusal(ErrorCode.FORBIDDEN, text)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise Refusal(ErrorCode.FORBIDDEN, f"Can't write to {folder}: {error.strerror}.") from None
    typer.echo("\n".join(str(folder / name) for name in sorted(files)))
    source, out = shlex.quote(str(folder)), shlex.quote(str(folder / "out"))
    if language not in BUILT_IN and not translated:
        typer.echo(f"\nTranslate {folder / 'templates' / 'default' / language / CATALOGUE} first.")
    typer.echo(f"\nEdit meeting.yaml, then run: minutary generate {source} --out {out}")
