"""Stores an agenda's new revision: a whole uploaded meeting, or an edit of the latest one."""

from collections.abc import AsyncIterable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID, uuid4

import structlog

from minutary.documents.findings import Findings
from minutary.errors import Problem
from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary.meeting import Meeting, ZipFolder
from minutary.meeting.readers.folders import over_limit
from minutary.replies import Uploaded
from minutary.runtime.request_context import acting_for
from minutary.store.agendas import Agenda
from minutary.store.backend import Backend
from minutary.store.uploads import Revision, Uploads
from minutary.stored_file import StoredFile
from minutary_gateway.access import Caller
from minutary_gateway.operations.agendas import Agendas
from minutary_gateway.operations.checking import Checking, file_paths
from minutary_gateway.operations.receiving import UnusableUpload, received, rejecting_bad_uploads
from minutary_gateway.rejection import conflict, invalid

log = structlog.get_logger()


@dataclass(frozen=True)
class Uploading:
    backend: Backend
    agendas: Agendas
    checking: Checking

    async def zip(
        self,
        caller: Caller,
        content: AsyncIterable[bytes],
        agenda_id: UUID | None = None,
        *,
        size: int | None = None,
        check: bool = False,
    ) -> Uploaded:
        """Stores a zip as a new agenda, or with `agenda_id` a new revision of that one.

        `check` also opens the drafts and templates, as `minutary check` does. Whatever can be
        refused without the content is refused before it is read.
        """
        previous = await self._previous(caller, agenda_id)
        async with received(content, size, self.backend.limits) as (file, folder):
            return await self._store(caller, file, folder, agenda_id, previous, check)

    async def amend(
        self,
        caller: Caller,
        agenda_id: UUID,
        based_on: int,
        meeting: Meeting | None = None,
        files: Mapping[str, bytes] | None = None,
    ) -> Uploaded:
        """Stores a copy of revision `based_on`, with another meeting or with some files replaced.

        Refused if that is no longer the latest, so that nobody's change is lost; and if a new
        file can't be used, so that the old one is kept.
        """
        previous = await self.still_latest(caller, agenda_id, based_on)
        meeting = meeting or previous.meeting
        caller.require(meeting.committee.type)
        stored = previous.files | await self._save(meeting, files or {})
        kept = {file_id: stored[file_id] for file_id in meeting.file_ids if file_id in stored}
        revision = Revision(meeting=meeting, files=kept, templates=previous.templates)
        findings = await self.checking.amendment(caller, previous, revision)
        _require_usable(files or {}, meeting, findings.problems)
        return await self._add(caller, agenda_id, revision, findings, based_on)

    async def latest(self, caller: Caller, agenda_id: UUID) -> tuple[int, Revision]:
        """The latest revision of an uploaded agenda, and its number."""
        await self.agendas.find(caller, agenda_id)
        if not (latest := await self._uploads.latest(agenda_id)):
            raise conflict(
                message(
                    "api.meeting_not_uploaded",
                    "This meeting comes from the agenda service. Change it there.",
                )
            )
        caller.require(latest[1].meeting.committee.type)
        return latest

    async def still_latest(self, caller: Caller, agenda_id: UUID, based_on: int) -> Revision:
        number, revision = await self.latest(caller, agenda_id)
        _require_latest(based_on, number)
        return revision

    @property
    def _uploads(self) -> Uploads:
        return Uploads(self.backend.database, self.backend.files, self.backend.limits)

    async def _previous(self, caller: Caller, agenda_id: UUID | None) -> Revision | None:
        caller.require_any()
        try:
            return (await self.latest(caller, agenda_id))[1] if agenda_id else None
        except FileLost as lost:
            log.warning("an upload replaces a lost revision", reason=lost.message)
            return None

    async def _store(
        self,
        caller: Caller,
        file: Path,
        folder: ZipFolder,
        agenda_id: UUID | None,
        previous: Revision | None,
        check: bool,
    ) -> Uploaded:
        reading = await self.checking.read(file)
        if reading.meeting:
            caller.require(reading.meeting.committee.type)
        findings = Findings(reading.problems, reading.warnings)
        with rejecting_bad_uploads():
            if check and reading.legible and caller.may(reading.legible.committee.type):
                findings = await self.checking.upload(caller, file, reading)
        if reading.meeting is None:
            raise UnusableUpload(findings.problems, reading.legible)
        with rejecting_bad_uploads():
            revision = await self._uploads.store_files(folder, reading.meeting, previous)
        return await self._add(caller, agenda_id or uuid4(), revision, findings)

    async def _save(self, meeting: Meeting, files: Mapping[str, bytes]) -> dict[str, StoredFile]:
        saved, limit = {}, self.backend.limits.max_word_bytes
        for file_id, content in files.items():
            if file_id not in meeting.file_ids:
                raise invalid(
                    message(
                        "api.file_not_in_meeting",
                        'The meeting names no file "{file}".',
                        file=file_id,
                    )
                )
            if len(content) > limit:
                raise UnusableUpload([over_limit(file_id, limit).problem])
            key = await self.backend.files.save(content, "source.docx")
            saved[file_id] = StoredFile.of(key, content)
        return saved

    async def _add(
        self,
        caller: Caller,
        agenda_id: UUID,
        revision: Revision,
        findings: Findings,
        based_on: int | None = None,
    ) -> Uploaded:
        def still_allowed(agenda: Agenda) -> None:
            if agenda.revision:
                caller.require(agenda.committee_type)
            if based_on is not None:
                _require_latest(based_on, agenda.revision)

        problems, warnings = map(tuple, findings)
        revision = revision.model_copy(update={"problems": problems, "warnings": warnings})
        number = await self._uploads.add(agenda_id, revision, caller.name, still_allowed)
        with acting_for(caller.name, agenda_id=agenda_id):
            log.info("meeting uploaded", revision=number)
        return Uploaded(agenda_id=agenda_id, revision=number, problems=problems, warnings=warnings)


def _require_usable(file_ids: Collection[str], meeting: Meeting, problems: list[Problem]) -> None:
    """Refuses an edit if the check found a problem in one of its new files."""
    paths = {path for file_id, path in file_paths(meeting) if file_id in file_ids}
    for problem in problems:
        if problem.path in paths:
            raise UnusableUpload([problem])


def _require_latest(based_on: int, latest: int) -> None:
    if based_on != latest:
        raise conflict(
            message(
                "api.stale_revision",
                "Someone has changed this meeting since you opened it. Open it again.",
            )
        )
