"""Turns what a secretary already has into parts of a meeting: drafts, spreadsheets, the example."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from minutary.documents import editor_jobs
from minutary.errors import Problem, WorkerLost
from minutary.limits import Limits
from minutary.meeting.merging import Contents, merge
from minutary.meeting.plain_data import Document, as_document, plain, with_refs
from minutary.store.revision import Revision
from minutary_gateway.access import Caller
from minutary_gateway.operations.receiving import UnusableUpload
from minutary_gateway.operations.revisions import Edit
from minutary_gateway.operations.workers import Workers

DRAFTS_AT_ONCE = 25


class SheetOf(StrEnum):
    MEMBERS = "members"
    VOTES = "votes"


@dataclass(frozen=True)
class Importing:
    """Stores nothing, and opens users' files only in worker processes."""

    workers: Workers
    limits: Limits

    async def titles(self, caller: Caller, drafts: Sequence[Path]) -> list[str | None]:
        """The title that each draft suggests, if any."""
        titles: list[str | None] = []
        for start in range(0, len(drafts), DRAFTS_AT_ONCE):
            batch = drafts[start : start + DRAFTS_AT_ONCE]
            try:
                titles += await self.workers.check(
                    caller, editor_jobs.suggest_titles, batch, self.limits, time_factor=1
                )
            except WorkerLost:  # Checking the drafts will name the one at fault.
                titles += [None] * len(batch)
        return titles

    async def sheet(
        self, caller: Caller, seen: Revision, holding: SheetOf, name: str, file: Path
    ) -> tuple[Document, Sequence[Problem]]:
        """The revision's document with the sheet's members or votes in it, and any warnings."""
        job = editor_jobs.import_members if holding is SheetOf.MEMBERS else editor_jobs.import_votes
        meeting, problems, warnings = await self.workers.check(
            caller, job, file, name, seen.meeting, self.limits, time_factor=1
        )
        if problems:
            raise UnusableUpload(problems)

        def merged() -> Document:
            # The sheet was read into the model, which lacks an unfinished meeting's mistakes.
            read = (with_refs(plain(as_document(m)), seen.refs) for m in (seen.meeting, meeting))
            before, after, typed = (Contents(side, {}) for side in (*read, seen.document()))
            return merge(before, typed, after)[0].document

        return await asyncio.to_thread(merged), warnings

    async def example(self, caller: Caller, language: str, committee_type: str) -> Edit:
        """The meeting that `minutary init` writes, with the templates that this server uses."""
        document, drafts = await self.workers.check(
            caller, editor_jobs.example_meeting, language, self.limits, time_factor=1
        )
        document["committee"]["type"] = committee_type
        return Edit(document, drafts)
