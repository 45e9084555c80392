"""Stores and reads uploaded meetings. Each upload is an immutable revision of its agenda."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from minutary.errors import ErrorCode, Refusal
from minutary.files import verified
from minutary.files.port import FileStore
from minutary.files.verified import FileLost
from minutary.limits import Limits
from minutary.locales.messages import followed_by, message
from minutary.meeting import Meeting, OpenFolder, source_files
from minutary.meeting.differences import Difference
from minutary.runtime.concurrency import concurrently
from minutary.store import agendas, revisions
from minutary.store.database import Database
from minutary.store.folder_saver import FolderSaver, Pieces
from minutary.store.revision import TEMPLATES, Revision, is_template
from minutary.stored_file import StoredFile

FILES_AT_ONCE = 8


@dataclass(frozen=True)
class Uploads:
    database: Database
    files: FileStore
    limits: Limits

    async def latest(self, agenda_id: UUID) -> tuple[int, Revision] | None:
        """The latest revision and its number. Raises `FileLost` if the store has lost it."""
        async with self.database.read_only() as tx:
            agenda = await agendas.find(tx, agenda_id)
        revision = agenda and await self.at(agenda_id, agenda.revision)
        return (agenda.revision, revision) if agenda and revision else None

    async def at(self, agenda_id: UUID, number: int) -> Revision | None:
        async with self.database.read_only() as tx:
            file = await revisions.file_of(tx, agenda_id, number)
        with advising_upload():
            return await verified.load_model(self.files, file, Revision) if file else None

    async def store_files(
        self, folder: OpenFolder, meeting: Meeting, previous: Revision | None = None
    ) -> Revision:
        """Save the files that the meeting names, except those that `previous` has whole."""
        owners = source_files.owners(meeting)
        file_ids = [file_id for file_id in owners if folder.exists(file_id)]
        paths = [path for path in folder.names(TEMPLATES) if is_template(path)]
        saved = await self.save(folder.pieces, [*file_ids, *paths], previous, owners)
        return Revision(
            meeting=meeting,
            files={file_id: saved[file_id] for file_id in file_ids},
            templates={path.removeprefix(f"{TEMPLATES}/"): saved[path] for path in paths},
        )

    async def save(
        self,
        pieces: Pieces,
        paths: Sequence[str],
        previous: Revision | None,
        owners: dict[str, str | None],
    ) -> dict[str, StoredFile]:
        """Saves files by path. A refusal names the question that `owners` gives for its file."""

        async def save(path: str) -> StoredFile:
            try:
                return await saver.save(path)
            except Refusal as reason:
                if reason.code is ErrorCode.STORAGE_FULL or path not in owners:
                    raise
                raise source_files.refusal_of(path, owners[path], reason) from None

        with TemporaryDirectory(prefix="minutary-upload-") as scratch:
            earlier, limit = previous.stored if previous else [], self.limits.max_word_bytes
            saver = FolderSaver(self.files, pieces, limit, Path(scratch), earlier)
            return dict(zip(paths, await concurrently(save, paths, FILES_AT_ONCE), strict=True))

    async def add(
        self,
        agenda_id: UUID,
        revision: Revision,
        user: str,
        check: Callable[[agendas.Agenda], None] | None = None,
        changes: Sequence[Difference] | None = None,
        restored_from: int | None = None,
    ) -> int:
        """Make `revision` the latest. `check` sees the agenda under its lock, and may raise."""
        content = await asyncio.to_thread(_serialized, revision)
        file = StoredFile.of(await self.files.save(content, "revision.json"), content)
        async with self.database.begin() as tx:
            agenda = await agendas.lock(tx, agenda_id)
            if check:
                check(agenda)
            return await revisions.add(tx, agenda, revision, file, user, changes, restored_from)


def _serialized(revision: Revision) -> bytes:
    _ = revision.content_digest  # It is cached, and so not worked out under the agenda's lock.
    return revision.model_dump_json().encode()


@contextmanager
def advising_upload() -> Iterator[None]:
    """Adds the advice to upload the meeting again to a `FileLost` raised in the block."""
    try:
        yield
    except FileLost as lost:
        advice = message("file_store.upload_again", "Upload the meeting again.")
        raise FileLost(lost.code, followed_by(lost.message, advice)) from None
