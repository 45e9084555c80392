"""A form as it was sent: its fields, and the files that were chosen in it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.limits import Limits
from minutary.meeting.plain_data import Document
from minutary.meeting.readers.values import clean_text
from minutary_gateway.console.forms import PostedForm
from minutary_gateway.operations.receiving import (
    read_whole,
    reporting_full_disk,
    require_within,
)


@dataclass(frozen=True)
class Upload:
    control: str
    name: str
    path: Path


@dataclass
class Submission:
    fields: dict[str, str]
    uploads: list[Upload]
    names: dict[str, str] = field(default_factory=dict)
    """The members' names, by id."""
    keep: Callable[[Upload, str | None], str] = lambda upload, _: upload.name
    """Takes a file in place of the one with this id, if any, and returns its own id."""
    rows: dict[str, list[tuple[Document, Document | None]]] = field(default_factory=dict)
    """For each list's name, the entries that were changed or removed: before, and after."""
    is_folder: bool = False
    """Whether it brought a whole meeting, as a folder or a zip."""

    def changed(self, name: str, shown: str) -> str | None:
        """What was typed, or None if the field was not sent or is as it was shown."""
        typed = clean_text(self.fields[name]) if name in self.fields else None
        return None if typed is None or typed == clean_text(shown) else typed

    def upload(self, control: str) -> Upload | None:
        return next((each for each in self.uploads if each.control == control), None)


@asynccontextmanager
async def submitted(form: PostedForm, limits: Limits) -> AsyncIterator[Submission]:
    """Reads the rest of the form. Its files are on disk until the block ends."""
    with reporting_full_disk(), TemporaryDirectory(prefix="minutary-form-") as scratch:
        uploads: list[Upload] = []
        total = 0
        async for file in form.files():
            name = clean_text(file.path.replace("\\", "/").rpartition("/")[2])
            content = await read_whole(file.content, name, limits.max_word_bytes)
            require_within(total := total + len(content), limits)
            uploads.append(Upload(file.name, name, Path(scratch, str(len(uploads)))))
            await asyncio.to_thread(uploads[-1].path.write_bytes, content)
        yield Submission(form.fields, uploads)
