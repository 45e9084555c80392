"""Makes the meeting that follows a stored one."""

import asyncio
from dataclasses import dataclass, field
from uuid import UUID
from weakref import WeakValueDictionary

from minutary.documents import jobs
from minutary.documents.settings import DocumentSettings
from minutary.meeting.next_meeting import next_number
from minutary.replies import AgendaSummary
from minutary.store.agendas import AgendaFilter
from minutary.store.revision import is_template
from minutary_gateway.access import Caller
from minutary_gateway.operations.agendas import Agendas
from minutary_gateway.operations.checking import Checking
from minutary_gateway.operations.receiving import rejecting_bad_uploads
from minutary_gateway.operations.revisions import Edit, Revisions, Saved

MOST_DAYS_BETWEEN = 366
"""Many committees start from 1 each year, so a number alone doesn't tell the next meeting."""


@dataclass(frozen=True)
class NextMeetings:
    agendas: Agendas
    checking: Checking
    revisions: Revisions
    _turns: WeakValueDictionary[UUID, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def find_or_create(self, caller: Caller, agenda_id: UUID) -> tuple[UUID, bool]:
        """The next meeting's id, and whether it was made just now."""
        await self.agendas.uploaded(caller, agenda_id)
        async with self._turns.setdefault(agenda_id, asyncio.Lock()):
            held = await self.agendas.summary(caller, agenda_id)
            only = AgendaFilter(held.committee, held.committee_type)
            for other in (await self.agendas.page(caller, only=only)).items:
                if other.revision and _follows(other, held):
                    return other.agenda_id, False
            return (await self.create(caller, agenda_id)).agenda_id, True

    async def create(self, caller: Caller, agenda_id: UUID) -> Saved:
        """The files are copied, so that either meeting can be deleted without the other."""
        _, revision = await self.revisions.latest(caller, agenda_id)
        templates = {path: file for path, file in revision.by_path.items() if is_template(path)}
        async with self.checking.copies(templates) as own:
            settings = DocumentSettings().templates_dir, self.checking.backend.limits
            job = jobs.plan_next, revision.meeting, revision.contents.document, own, *settings
            with rejecting_bad_uploads():
                document, file_ids = await self.checking.workers.check(caller, *job, time_factor=1)
            drafts = {each: revision.files[each] for each in file_ids if each in revision.files}
            async with self.checking.copies(drafts) as carried:
                edit = Edit(document, own.copies | carried.copies)
                return await self.revisions.create(caller, edit, take_any_file=True)


def _follows(other: AgendaSummary, held: AgendaSummary) -> bool:
    """Whether it has the same committee and the next number, and is undated or held soon after."""
    number = None if "number" in other.blank else other.number
    return (
        other.agenda_id != held.agenda_id
        and (other.organization, other.committee) == (held.organization, held.committee)
        and number == next_number(held.number, held.date.year)
        and ("date" in other.blank or 0 <= (other.date - held.date).days <= MOST_DAYS_BETWEEN)
    )
