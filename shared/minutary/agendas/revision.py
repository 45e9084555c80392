"""Uploaded meetings. Each upload is an immutable revision of its agenda."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from minutary import sources
from minutary.concurrently import concurrently
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.files.port import FileStore
from minutary.limits import Limits
from minutary.meeting import Folder, Meeting
from minutary.model import Model
from minutary.store import agendas
from minutary.store.database import Database
from minutary.stored_file import StoredFile, digest
from minutary.trips import Trips

TEMPLATES = "templates"
TEMPLATE_SUFFIXES = (".docx", ".dotx", ".docm", ".yaml", ".yml")
FILES_AT_ONCE = 8


class Revision(Model):
    format: Literal[1] = 1
    meeting: Meeting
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
        """The latest revision and its number."""
        async with self.database.look() as tx:
            agenda = await agendas.find(tx, agenda_id)
            key = agenda and await agendas.revision_key(tx, agenda)
        if agenda is None or not isinstance(key, str):
            return None
        content = await self.files.load(key)
        return agenda.revision, await asyncio.to_thread(Revision.model_validate_json, content)

    async def store_files(
        self, folder: Folder, meeting: Meeting, previous: Revision | None = None
    ) -> Revision:
        """Save the files that the meeting names, except those that `previous` already holds."""
        known = {file.sha256: file for file in previous.stored} if previous else {}
        owners = sources.owners(meeting)

        def read(path: str) -> tuple[bytes, str]:
            content = folder.read(path, self.limits.max_word_bytes)
            return content, digest(content)

        reads = Trips(read, FILES_AT_ONCE)

        async def store(path: str) -> StoredFile:
            content, sha256 = await reads(path)
            if sha256 not in known:
                key = await self.files.save(content, "source.docx")
                known.setdefault(sha256, StoredFile(key=key, sha256=sha256))
            return known[sha256]

        async def store_source(file_id: str) -> StoredFile:
            try:
                return await store(file_id)
            except Refusal as reason:
                if reason.code is ErrorCode.STORAGE_FULL:
                    raise
                raise sources.refusal_of(file_id, owners[file_id], reason) from None

        file_ids = [file_id for file_id in owners if folder.exists(file_id)]
        paths = [p for p in folder.names(TEMPLATES) if p.lower().endswith(TEMPLATE_SUFFIXES)]
        names = [path.removeprefix(f"{TEMPLATES}/") for path in paths]
        files = await concurrently(store_source, file_ids, FILES_AT_ONCE)
        templates = await concurrently(store, paths, FILES_AT_ONCE)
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
        key = await self.files.save(revision.model_dump_json().encode(), "revision.json")
        async with self.database.begin() as tx:
            agenda = await agendas.lock(tx, agenda_id)
            if check:
                check(agenda)
            await agendas.describe(tx, agenda_id, revision.meeting)
            keys = [file.key for file in revision.stored]
            return await agendas.add_revision(tx, agenda, key, keys, user)
