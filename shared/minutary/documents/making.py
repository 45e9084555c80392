"""From a snapshot to one question's stored files: load the drafts, run the job, save."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from minutary import sources
from minutary.documents.brief import QuestionBrief, brief_for
from minutary.documents.jobs import Files
from minutary.documents.kit import Kit
from minutary.documents.made import MadeExtract
from minutary.documents.pool import Pool
from minutary.files.journalled import TaskFiles
from minutary.limits import Limits
from minutary.record import Piece
from minutary.snapshot import Snapshot
from minutary.stored_file import StoredFile
from minutary.telemetry.tracing import annotate

Job = Callable[[QuestionBrief, Kit, Files, Limits], MadeExtract]


async def open_snapshot(files: TaskFiles, stored: StoredFile) -> tuple[Snapshot, Kit]:
    content = await files.load_unchanged(stored)
    snapshot = await asyncio.to_thread(Snapshot.model_validate_json, content)
    return snapshot, Kit.from_bytes(await files.load_unchanged(snapshot.kit))


@dataclass(frozen=True)
class Maker:
    snapshot: Snapshot
    kit: Kit
    files: TaskFiles
    pool: Pool
    limits: Limits

    async def piece(self, job: Job, position: int, corrected: bool) -> Piece:
        meeting = self.snapshot.meeting
        question = meeting.questions[position]
        annotate({"minutary.question.number": question.number})
        brief = brief_for(meeting, question, meeting.correction if corrected else None)
        drafts = await self.word_files(question.file_ids, question.number)
        with sources.working_on(question.number, question.file_ids):
            made = await self.pool.run(job, brief, self.kit, drafts, self.limits)
        # Both saves end before either's error is raised, so that the journal knows of each file.
        extract_key, block_key = await asyncio.gather(
            self.files.save(made.extract, "extract.docx"),
            self.files.save(made.block, "block.bin"),
            return_exceptions=True,
        )
        for key in (extract_key, block_key):
            if isinstance(key, BaseException):
                raise key
        return Piece(extract_key=str(extract_key), block_key=str(block_key), warnings=made.warnings)

    async def word_files(self, file_ids: Sequence[str], question: str | None) -> dict[str, bytes]:
        contents = {}
        for file_id in file_ids:
            with sources.reading(file_id, question):
                pinned, limit = self.snapshot.files[file_id], self.limits.max_word_bytes
                contents[file_id] = await self.files.load_unchanged(pinned, limit)
        return contents
