"""Makes one question's extract."""

import asyncio
from dataclasses import dataclass, field

import structlog

from minutary.documents import jobs
from minutary.documents.extract_builder import ExtractBuilder
from minutary.events import ExtractFailed, ExtractRequested, ExtractSynthesized
from minutary.files.journalled import JournalledFiles
from minutary.files.port import FileStore
from minutary.journal import Journal
from minutary.limits import Limits
from minutary.messaging.error_reports import diagnose
from minutary.record import Piece
from minutary.telemetry.tracing import span
from minutary.workers.pool import Pool
from minutary_synthesizer.snapshots import Snapshots

log = structlog.get_logger()

DRAFTS_IN_MEMORY = 64

Reply = ExtractSynthesized | ExtractFailed


@dataclass(frozen=True)
class Synthesis:
    files: FileStore
    pool: Pool
    limits: Limits
    _snapshots: Snapshots = field(default_factory=Snapshots)
    _room: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(DRAFTS_IN_MEMORY))

    async def __call__(self, request: ExtractRequested) -> Reply:
        """Makes the extract. An error becomes a reply too: the saga decides what is tried again."""
        journal = Journal()
        try:
            with span("question", attributes={"minutary.attempt": request.attempt}):
                piece = await self._make(request, JournalledFiles(self.files, journal))
        except Exception as error:
            found = diagnose(error)
            log.warning("extract failed", position=request.position, errorCode=found.problem.code)
            return ExtractFailed(
                task_id=request.task_id,
                journal=tuple(journal.entries),
                turn=request.turn,
                attempt=request.attempt,
                **found._asdict(),
            )
        log.info("extract made", position=request.position)
        return ExtractSynthesized(
            task_id=request.task_id, journal=tuple(journal.entries), turn=request.turn, piece=piece
        )

    async def _make(self, request: ExtractRequested, files: JournalledFiles) -> Piece:
        snapshot, templates = await self._snapshots.open(files, request.snapshot)
        builder = ExtractBuilder(snapshot, templates, files, self.pool, self.limits)
        async with self._room:
            return await builder.piece(jobs.make_extract, request.position, request.corrected)
