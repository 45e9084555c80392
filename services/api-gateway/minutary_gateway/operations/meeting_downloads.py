"""Prepares the downloads of an uploaded meeting: its folder, its papers and each of its files."""

from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path
from uuid import UUID

import structlog

from minutary.documents import jobs
from minutary.documents.file_copies import Copies
from minutary.documents.settings import DocumentSettings
from minutary.errors import ErrorCode
from minutary.files import verified
from minutary.locales.messages import message
from minutary.runtime.request_context import acting_for
from minutary.store.agendas import AgendaParticulars
from minutary.store.backend import Backend
from minutary.store.revision import Revision
from minutary.store.uploads import advising_upload
from minutary_gateway.access import Caller
from minutary_gateway.operations import spooling
from minutary_gateway.operations.downloads import (
    MEDIA_TYPES,
    ZIP,
    Download,
    name_parts,
    numbered_paths,
    scratch_folder,
)
from minutary_gateway.operations.revisions import Revisions
from minutary_gateway.operations.workers import Workers
from minutary_gateway.rejection import rejecting

log = structlog.get_logger()

BALLOT_LINES_PER_TIME_LIMIT = 500
_STATUS_OF_REFUSED_PAPERS = dict.fromkeys(
    set(ErrorCode) - {ErrorCode.STORAGE_FULL}, HTTPStatus.CONFLICT
)
"""Whatever else the worker refuses is in the meeting, its drafts or its templates."""


@dataclass(frozen=True)
class MeetingDownloads:
    backend: Backend
    revisions: Revisions
    workers: Workers

    async def folder(self, caller: Caller, agenda_id: UUID) -> Download:
        """The latest revision as a meeting's folder, to be edited and uploaded again."""
        number, revision = await self.revisions.latest(caller, agenda_id)
        with scratch_folder() as folder:
            paths = await self._fetch_upload(revision, folder)
            meeting, limits = revision.unfinished or revision.meeting, self.backend.limits
            job = jobs.write_meeting_files, meeting, folder, limits
            typed = await self.workers.check(caller, *job, time_factor=1)
            file = await spooling.zipped(paths | typed, {})

        logged = partial(_audit_upload, caller, agenda_id, document="folder", revision=number)
        name = "-".join(["meeting", *name_parts(AgendaParticulars.of(revision.meeting))])
        return Download(f"{name}.zip", ZIP, file, logged)

    async def papers(self, caller: Caller, agenda_id: UUID) -> Download:
        """Zips the latest revision's notice, ballots and blank vote sheet."""
        number, revision = await self.revisions.latest(caller, agenda_id)
        meeting = revision.meeting
        with scratch_folder() as folder:
            copies = Copies(await self._fetch_upload(revision, folder))
            job = jobs.write_papers, copies, meeting, revision.problems, folder
            settings = DocumentSettings().templates_dir, self.backend.limits
            lines = max(len(meeting.members), 1) * len(meeting.questions)
            time_factor = 1 + lines / BALLOT_LINES_PER_TIME_LIMIT
            with rejecting(_STATUS_OF_REFUSED_PAPERS):
                made = await self.workers.check(caller, *job, *settings, time_factor=time_factor)
            file = await spooling.zipped(made.files, {})
        logged = partial(_audit_upload, caller, agenda_id, document="papers", revision=number)
        name = "-".join(["papers", *name_parts(AgendaParticulars.of(meeting))])
        return Download(f"{name}.zip", ZIP, file, logged, made.warnings)

    async def file(
        self, caller: Caller, agenda_id: UUID, path: str, revision: int | None = None
    ) -> Download:
        """One of an uploaded meeting's files or templates, by its path in the folder."""
        stored = await self.revisions.file(caller, agenda_id, path, revision)
        with scratch_folder() as folder, advising_upload():
            await verified.download(self.backend.files, stored, folder / "file")
            file = await spooling.copied(folder / "file")
        name = path.rpartition("/")[2]
        # A user's file is never given a type that a browser would run.
        kind = MEDIA_TYPES.get(name.rpartition(".")[2].lower(), "application/octet-stream")
        return Download(
            name, kind, file, partial(_audit_upload, caller, agenda_id, document="file")
        )

    async def _fetch_upload(self, revision: Revision, folder: Path) -> dict[str, Path]:
        """Fetches a revision's files and templates into `folder`. Returns their paths by name."""
        files = revision.in_use
        paths = numbered_paths(list(files), folder)
        lost = await verified.lost_among(
            files, lambda name, file: verified.download(self.backend.files, file, paths[name])
        )
        if lost:
            names = verified.listing({name: files[name] for name in lost})
            raise verified.FileLost(
                next(iter(lost.values())).code,
                message(
                    "api.meeting_files_lost",
                    "These files of the meeting are missing or damaged in the file store: "
                    "{files}. Upload the meeting again.",
                    files=names,
                ),
            )
        return paths


def _audit_upload(caller: Caller, agenda_id: UUID, event: str, **details: object) -> None:
    with acting_for(caller.name, agenda_id=agenda_id):
        log.info(event, **details)
