"""Stores and reads uploaded meetings. Each upload is an immutable revision of its agenda."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from uuid import UUID

from minutary.errors import ErrorCode, Problem, Refusal
from minutary.files import verified
from minutary.files.port import FileStore
from minutary.files.verified import FileLost
from minutary.limits import Limits
from minutary.locales.messages import followed_by, message
from minutary.meeting import Meeting, OpenFolder, source_files
from minutary.meeting.packed_votes import StoredMeeting
from minutary.runtime.concurrency import concurrently
from minutary.serialization.base_model import Model
from minutary.store import agendas
from minutary.store.database import Database
from minutary.store.folder_saver import FolderSaver
from minutary.stored_file import StoredFile

TEMPLATES = "templates"
TEMPLATE_SUFFIXES = (".docx", ".dotx", ".docm", ".yaml", ".yml", ".po")
FILES_AT_ONCE = 8


class Revision(Model):
    format: Literal[1] = 1
    meeting: StoredMeeting
    files: dict[str, StoredFile]
    """By file id. A file that the upload lacked has no entry, and fails the task."""
    templates: dict[str, StoredFile]
    """By path under the meeting's templates folder."""
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()
    """Both as the uploader was told them. A task checks for itself."""

    @property
    def stored(self) -> list[StoredFile]:
        return [*self.files.values(), *self.templates.values()]

    @property
    def by_path(self) -> dict[str, StoredFile]:
        """Each file under its path in the meeting's folder."""
        return self.files | {f"{TEMPLATES}/{name}": file for name, file in self.templates.items()}


@dataclass(frozen=True)
class Uploads:
    database: Database
    files: FileStore
    limits: Limits

    async def latest(self, agenda_id: UUID) -> tuple[int, Revision] | None:
        """The latest revision and its number. Raises `FileLost` if the store has lost it."""
        async with self.database.read_only() as tx:
            agenda = await agendas.find(tx, agenda_id)
            file = await agendas.revision_file(tx, agenda) if agenda else None
        if agenda is None or file is None:
            return None
        with advising_upload():
            return agenda.revision, await verified.load_model(self.files, file, Revision)

    async def store_files(
        self, folder: OpenFolder, meeting: Meeting, previous: Revision | None = None
    ) -> Revision:
        """Save the files that the meeting names, except those that `previous` has whole."""
        owners = source_files.owners(meeting)

        async def store_source(file_id: str) -> StoredFile:
            try:
                return await saver.save(file_id)
            except Refusal as reason:
                if reason.code is ErrorCode.STORAGE_FULL:
                    raise
                raise source_files.refusal_of(file_id, owners[file_id], reason) from None

        file_ids = [file_id for file_id in owners if folder.exists(file_id)]
        paths = [p for p in folder.names(TEMPLATES) if p.lower().endswith(TEMPLATE_SUFFIXES)]
        names = [path.removeprefix(f"{TEMPLATES}/") for path in paths]
        with TemporaryDirectory(prefix="minutary-upload-") as scratch:
            earlier, limit = previous.stored if previous else [], self.limits.max_word_bytes
            saver = FolderSaver(self.files, folder, limit, Path(scratch), earlier)
            files = await concurrently(store_source, file_ids, FILES_AT_ONCE)
            templates = await concurrently(saver.save, paths, FILES_AT_ONCE)
        return Revision(
            meeting=meeting,
            files=dict(zip(file_ids, files, strict=True)),
            templates=dict(zip(names, templates, strict=True)),
        )

    async def add(
        self,
        agenda_id: UUID,
        revision: Revision,
        user: str,
        check: Callable[[agendas.Agenda], None] | None = None,
    ) -> int:
        """Make `revision` the latest. `check` sees the agenda under its lock, and may raise."""
        content = revision.model_dump_json().encode()
        file = StoredFile.of(await self.files.save(content, "revision.json"), content)
        async with self.database.begin() as tx:
            agenda = await agendas.lock(tx, agenda_id)
            if check:
                check(agenda)
            await agendas.describe(tx, agenda_id, revision.meeting)
            keys = [file.key for file in revision.stored]
            return await agendas.add_revision(tx, agenda, file, keys, user)


@contextmanager
def advising_upload() -> Iterator[None]:
    """Adds the advice to upload the meeting again to a `FileLost` raised in the block."""
    try:
        yield
    except FileLost as lost:
        advice = message("file_store.upload_again", "Upload the meeting again.")
        raise FileLost(lost.code, followed_by(lost.message, advice)) from None
