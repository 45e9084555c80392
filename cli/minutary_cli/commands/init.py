"""`minutary init`"""

import json
import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer


def init(
    folder: Annotated[Path, typer.Argument(help="The folder to write the meeting into.")],
    language: Annotated[
        Literal["ru", "en"], typer.Option(help="The language of the meeting and its templates.")
    ] = "ru",
) -> None:
    """Write an example meeting and the templates, ready to edit."""
    from minutary.documents.builtin import starter_files
    from minutary.errors import ErrorCode, Refusal
    from minutary.meeting.folders import MEETING_FILES
    from minutary.meeting.schema import meeting_schema

    schema = json.dumps(meeting_schema(), ensure_ascii=False, indent=2)
    files = starter_files(language) | {"meeting.schema.json": schema.encode()}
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
    typer.echo(f"\nEdit meeting.yaml, then run: minutary generate {source} --out {out}")
