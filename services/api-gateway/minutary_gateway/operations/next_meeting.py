"""Makes the meeting that follows a stored one."""

from dataclasses import dataclass
from uuid import UUID

from minutary.documents import jobs
from minutary.documents.settings import DocumentSettings
from minutary.store.revision import is_template
from minutary_gateway.access import Caller
from minutary_gateway.operations.checking import Checking
from minutary_gateway.operations.receiving import rejecting_bad_uploads
from minutary_gateway.operations.revisions import Edit, Revisions, Saved


@dataclass(frozen=True)
class NextMeetings:
    checking: Checking
    revisions: Revisions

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
