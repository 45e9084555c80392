"""Takes a whole meeting, as a zip or as JSON, for a new agenda or for a new revision of one."""

from collections.abc import AsyncIterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn
from uuid import UUID

from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary.meeting import Meeting, Reading, ZipFolder
from minutary.meeting.readers.canonical import VOTES_FILE
from minutary.meeting.readers.unfinished import Storable
from minutary.store.agendas import AgendaParticulars
from minutary.store.backend import Backend
from minutary.store.revision import Revision, is_template
from minutary_gateway.access import Caller
from minutary_gateway.operations.agendas import Agendas
from minutary_gateway.operations.checking import Checking, revision_of, with_findings
from minutary_gateway.operations.receiving import (
    UnusableUpload,
    read_whole,
    received,
    rejecting_bad_uploads,
)
from minutary_gateway.operations.revisions import (
    Edit,
    Proposal,
    Revisions,
    Saved,
    Terms,
    require_unchanged,
)
from minutary_gateway.rejection import conflict

AS_RELEASED = Terms(careful=False)


class Unconfirmed(Exception):
    """An upload would replace something, or repeat another meeting's number. Nothing is stored."""

    def __init__(self, preview: Saved) -> None:
        self.preview = preview


@dataclass(frozen=True)
class Uploading:
    backend: Backend
    agendas: Agendas
    checking: Checking
    revisions: Revisions

    async def zip(
        self,
        caller: Caller,
        content: AsyncIterable[bytes],
        agenda_id: UUID | None = None,
        *,
        size: int | None = None,
        check: bool = False,
        terms: Terms = AS_RELEASED,
        ask: bool = False,
    ) -> Saved:
        """Stores a zip as a new agenda, or with `agenda_id` a new revision of that one.

        `check` also opens the drafts and templates, as `minutary check` does. Whatever can be
        refused without the content is refused before it is read. On careful terms, an unfinished
        meeting is taken, stored files that the zip lacks are kept, and another meeting is refused
        in place of a finalized one. With `ask`, it may raise `Unconfirmed`.
        """
        caller.require_any()
        base, signed = None, None
        if agenda_id:
            agenda = await self.agendas.uploaded(caller, agenda_id)
            require_unchanged(agenda, terms)
            with suppress(FileLost):  # The upload is about to replace it.
                base = await self.revisions.at(caller, agenda_id, terms.based_on)
            signed = await self.agendas.signed_heading(agenda) if terms.careful else None
        async with received(content, size, self.backend.limits) as (file, folder):
            read = await self.checking.read(file, unfinished=terms.careful)
            meeting = read.meeting or await self._refuse(caller, file, read.reading, check)
            caller.require(meeting.committee.type)
            # Without its vote sheet, it would take away every vote.
            if base and (lacking := [p for p in read.reading.problems if p.path == VOTES_FILE]):
                raise UnusableUpload(lacking)
            if signed:
                _require_same_meeting(signed, meeting)
            proposal = await self._propose(caller, folder, read, meeting, base, terms.careful)
            if ask:
                trial = replace(terms, preview=True)
                preview = await self.revisions.commit(caller, agenda_id, proposal, trial)
                if preview.replaced if agenda_id else preview.duplicates:
                    raise Unconfirmed(preview)
            if check and proposal.checked:
                with rejecting_bad_uploads():
                    found = await self.checking.upload(caller, file, read.reading)
                proposal = replace(proposal, revision=with_findings(proposal.revision, found, {}))
        return await self.revisions.commit(caller, agenda_id, proposal, terms)

    async def json(
        self, caller: Caller, content: AsyncIterable[bytes], agenda_id: UUID | None, terms: Terms
    ) -> Saved:
        """Stores a meeting alone, even an unfinished one. An agenda keeps its files."""
        caller.require_any()
        if agenda_id:
            require_unchanged(await self.agendas.uploaded(caller, agenda_id), terms)
        body = await read_whole(content, "meeting.json", self.backend.limits.max_meeting_bytes)
        edit = Edit(await self.checking.parse(body))
        if agenda_id:
            return await self.revisions.apply(caller, agenda_id, edit, terms)
        return await self.revisions.create(caller, edit)

    async def _refuse(self, caller: Caller, file: Path, reading: Reading, check: bool) -> NoReturn:
        problems = reading.problems
        with rejecting_bad_uploads():
            if check and reading.legible and caller.may(reading.legible.committee.type):
                problems = (await self.checking.upload(caller, file, reading)).whole.problems
        raise UnusableUpload(problems, reading.legible)

    async def _propose(
        self,
        caller: Caller,
        folder: ZipFolder,
        read: Storable,
        meeting: Meeting,
        base: Revision | None,
        careful: bool,
    ) -> Proposal:
        with rejecting_bad_uploads():
            brought = await self.revisions.uploads.store_files(folder, meeting, base)
        revision = revision_of(read, meeting, brought.by_path, base)
        stored = base.by_path if base and careful else {}
        wanted = {*meeting.file_ids, *filter(is_template, () if brought.templates else stored)}
        if kept := {path: stored[path] for path in wanted & stored.keys() - brought.by_path.keys()}:
            files = kept | brought.by_path
            revision = await self.checking.read_document(caller, revision.document(), files, None)
        return Proposal(revision, base, checked=not (kept or read.unfinished))


def _require_same_meeting(signed: AgendaParticulars, meeting: Meeting) -> None:
    """A correction may mend the committee's name, the number or the date, but not two of them."""
    given = AgendaParticulars.of(meeting)
    fields = ("committee", "number", "date")
    if sum(getattr(signed, field) != getattr(given, field) for field in fields) > 1:
        raise conflict(
            message(
                "upload.another_meeting",
                "This is another meeting: No. {number} of {date}, while the finalized protocol "
                "here is No. {signed_number} of {signed_date}. Upload it as a new meeting.",
                number=given.number,
                date=given.date,
                signed_number=signed.number,
                signed_date=signed.date,
            )
        )
