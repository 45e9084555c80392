"""Records which files Minutary last wrote into an output folder, and for which meeting."""

import os
from pathlib import Path
from typing import Literal, Self
from uuid import UUID

from pydantic import Field, ValidationError

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.serialization.base_model import Model


class Manifest(Model):
    """Its JSON is a stored format."""

    format: Literal[1] = 1
    meeting_id: UUID | None = None
    protocol_id: UUID | None = None
    server: str | None = None
    server_agenda_id: UUID | None = None
    written: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The hashes that each file may have: two, if a run died while replacing it."""
    pdfs_to_remake: tuple[str, ...] = ()
    """The documents whose PDFs came with a warning, in a folder from before PDFs were stored."""

    @property
    def half_written(self) -> bool:
        return any(len(hashes) > 1 for hashes in self.written.values())

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            return cls.model_validate_json(file.read_bytes())
        except FileNotFoundError:
            return cls()
        except ValidationError:
            text = message(
                "output.manifest_damaged",
                "{file} is damaged, or a newer Minutary wrote it. Restore it, or upgrade.",
                file=file,
            )
            raise Refusal(ErrorCode.SOURCE_UNREADABLE, text) from None

    def write(self, file: Path) -> None:
        draft = file.with_suffix(".new")
        with draft.open("wb") as stream:
            stream.write(self.model_dump_json().encode())
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)


def edits_refusal(folder: Path, edited: list[str]) -> Refusal:
    """Refuses to overwrite these files of the folder, which differ from its manifest."""
    files, more = str(folder / edited[0]), len(edited) - 1
    if more:
        files = message("output.more_files", "{file} (and {more} more)", file=files, more=more)
    text = message(
        "output.edited",
        "{files} is not as Minutary wrote it. "
        "Move it away to keep the edits, or give --force to overwrite them.",
        files=files,
    )
    return Refusal(ErrorCode.CONFLICT, text)
