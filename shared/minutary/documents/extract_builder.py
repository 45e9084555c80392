"""Builds one question's extract and block: downloads its drafts, runs the job, stores both."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from minutary.documents.brief import QuestionBrief, brief_for
from minutary.documents.job_files import DiskFiles, WritingJob, WrittenExtract
from minutary.documents.jobs import Files
from minutary.documents.made_extract import MadeExtract
from minutary.documents.snapshot import Snapshot
from minutary.documents.template_set import TemplateSet
from minutary.errors import ErrorCode, Problem
from minutary.files.journalled import JournalledFiles
from minutary.files.verified import SMALL_FILE_BYTES, FileLost
from minutary.limits import Limits
from minutary.locales.messages import followed_by, message
from minutary.meeting import Question, source_files
from minutary.meeting.corrections import printed_on_extract
from minutary.record import Piece
from minutary.stored_file import StoredFile
from minutary.telemetry.tracing import annotate
from minutary.workers.pool import Pool

Job = Callable[[QuestionBrief, TemplateSet, Files, Limits], MadeExtract]
Made = TypeVar("Made")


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
        """Makes and stores a question's files. Small ones never touch the temporary folder."""
        brief = self._brief(position, corrected)
        with ExitStack() as opened:

            @cache
            def folder() -> Path:
                return Path(opened.enter_context(TemporaryDirectory(prefix="minutary-question-")))

            drafts = await self._drafts(brief.question, folder)
            if isinstance(drafts, DiskFiles) or self._has_large_templates:
                written = await self._run(WritingJob(job, folder()), brief, drafts)
                return await self._store(written.extract, written.block, written.warnings)
            made = await self._run(job, brief, drafts)
            return await self._store(made.extract, made.block, made.warnings)

    async def write_piece(
        self, job: Job, position: int, corrected: bool, folder: Path
    ) -> WrittenExtract:
        """Make a question's files in `folder`, and store nothing."""
        brief = self._brief(position, corrected)
        drafts = await self.word_files(brief.question.file_ids, brief.question.number, folder)
        return await self._run(WritingJob(job, folder), brief, drafts)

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

    def _brief(self, position: int, corrected: bool) -> QuestionBrief:
        meeting = self.snapshot.meeting
        question = meeting.questions[position]
        annotate({"minutary.question.number": question.number})
        printed = printed_on_extract(self.snapshot.corrections, question.key)
        if corrected and meeting.correction and not self.snapshot.corrections:
            # Release 1.0.0 took this snapshot, and noted only that the question had changed.
            printed = [meeting.correction.model_copy(update={"reason": ""})]
        return brief_for(meeting, question, printed[-1] if printed else None, printed[:-1])

    async def _drafts(self, question: Question, folder: Callable[[], Path]) -> Files:
        """The question's files: in memory if that is one small draft, and otherwise on disk."""
        if not question.file_ids:
            return {}
        if len(question.file_ids) > 1:
            return await self.word_files(question.file_ids, question.number, folder())
        (file_id,) = question.file_ids
        pinned = self.snapshot.files[file_id]
        with source_files.reading(file_id, question.number), _with_advice(file_id, pinned):
            draft = await self.files.load_or_download(
                pinned, lambda: folder() / "source", self.limits.max_word_bytes
            )
        return DiskFiles({file_id: draft}) if isinstance(draft, Path) else {file_id: draft}

    @property
    def _has_large_templates(self) -> bool:
        return len(self.templates.extract) + len(self.templates.block) > SMALL_FILE_BYTES

    async def _run(self, job: Callable[..., Made], brief: QuestionBrief, drafts: Files) -> Made:
        with source_files.working_on(brief.question.number, brief.question.file_ids):
            return await self.pool.run(job, brief, self.templates, drafts, self.limits)

    async def _store(
        self, extract: bytes | Path, block: bytes | Path, warnings: tuple[Problem, ...]
    ) -> Piece:
        # Both saves end before either's error is raised, so the journal knows of each file.
        saves = (
            asyncio.create_task(self.files.save_hashed(extract, "extract.docx")),
            asyncio.create_task(self.files.save_hashed(block, "block.bin")),
        )
        await asyncio.gather(*saves, return_exceptions=True)
        extract_file, block_file = (save.result() for save in saves)
        return Piece(
            extract_key=extract_file.key,
            block_key=block_file.key,
            warnings=warnings,
            extract_sha256=extract_file.sha256,
            block_sha256=block_file.sha256,
        )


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
