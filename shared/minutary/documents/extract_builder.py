"""Builds one question's extract and block: downloads its drafts, runs the job, stores both."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.documents.brief import QuestionBrief, brief_for
from minutary.documents.job_files import DiskFiles, WritingJob, WrittenExtract
from minutary.documents.jobs import Files
from minutary.documents.made_extract import MadeExtract
from minutary.documents.snapshot import Snapshot
from minutary.documents.template_set import TemplateSet
from minutary.errors import ErrorCode
from minutary.files.journalled import JournalledFiles
from minutary.files.verified import FileLost
from minutary.limits import Limits
from minutary.locales.messages import followed_by, message
from minutary.meeting import source_files
from minutary.meeting.corrections import printed_on_extract
from minutary.record import Piece
from minutary.stored_file import StoredFile
from minutary.telemetry.tracing import annotate
from minutary.workers.pool import Pool

Job = Callable[[QuestionBrief, TemplateSet, Files, Limits], MadeExtract]


async def open_snapshot(files: JournalledFiles, stored: StoredFile) -> tuple[Snapshot, TemplateSet]:
    try:
        snapshot = await files.load_model(stored, Snapshot)
        return snapshot, TemplateSet.from_bytes(await files.load_unchanged(snapshot.kit))
    except FileLost as lost:
        advice = message("snapshot.submit_again", "Submit the task again.")
        raise FileLost(lost.code, followed_by(lost.message, advice)) from None


@dataclass(frozen=True)
class ExtractBuilder:
    snapshot: Snapshot
    templates: TemplateSet
    files: JournalledFiles
    pool: Pool
    limits: Limits

    async def piece(self, job: Job, position: int, corrected: bool) -> Piece:
        with TemporaryDirectory(prefix="minutary-question-") as scratch:
            made = await self.write_piece(job, position, corrected, Path(scratch))
            # Both saves end before either's error is raised, so the journal knows of each file.
            extract_key, block_key = await asyncio.gather(
                self.files.save(made.extract.path, "extract.docx"),
                self.files.save(made.block.path, "block.bin"),
                return_exceptions=True,
            )
        for key in (extract_key, block_key):
            if isinstance(key, BaseException):
                raise key
        return Piece(
            extract_key=str(extract_key),
            block_key=str(block_key),
            warnings=made.warnings,
            extract_sha256=made.extract.sha256,
            block_sha256=made.block.sha256,
        )

    async def write_piece(
        self, job: Job, position: int, corrected: bool, folder: Path
    ) -> WrittenExtract:
        """Make a question's files in `folder`, and store nothing."""
        meeting = self.snapshot.meeting
        question = meeting.questions[position]
        annotate({"minutary.question.number": question.number})
        printed = printed_on_extract(self.snapshot.corrections, question.key)
        if corrected and meeting.correction and not self.snapshot.corrections:
            # Release 1.0.0 took this snapshot, and noted only that the question had changed.
            printed = [meeting.correction.model_copy(update={"reason": ""})]
        brief = brief_for(meeting, question, printed[-1] if printed else None, printed[:-1])
        drafts = await self.word_files(question.file_ids, question.number, folder)
        with source_files.working_on(question.number, question.file_ids):
            return await self.pool.run(
                WritingJob(job, folder), brief, self.templates, drafts, self.limits
            )

    async def word_files(
        self, file_ids: Sequence[str], question: str | None, folder: Path
    ) -> DiskFiles:
        """Downloads the files into `folder`."""
        paths = {file_id: folder / f"source-{place}" for place, file_id in enumerate(file_ids)}
        for file_id, path in paths.items():
            pinned = self.snapshot.files[file_id]
            with source_files.reading(file_id, question), _with_advice(file_id, pinned):
                await self.files.download(pinned, path, self.limits.max_word_bytes)
        return DiskFiles(paths)


@contextmanager
def _with_advice(file_id: str, pinned: StoredFile) -> Iterator[None]:
    """Adds advice to a lost draft's error. An agenda service's file ids are keys in the store."""
    try:
        yield
    except FileLost as lost:
        if pinned.key != file_id:
            advice = message("draft.upload_again", "Upload the meeting again.")
            raise FileLost(lost.code, followed_by(lost.message, advice)) from None
        if lost.code is ErrorCode.SOURCE_CHANGED:
            text = message(
                "draft.changed", "It changed after the task had read it. Submit the task again."
            )
            raise FileLost(lost.code, text) from None
        raise
