"""Enters the versions that are missing from the register, and records their checksums.

Those are what release 1.0.0 stored, before an upgrade or during it. Each version is entered in one
transaction and the register itself says what is left, so the work may stop at any moment.
"""

import asyncio
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

import structlog

from minutary.documents.extract_builder import ExtractBuilder, open_snapshot
from minutary.errors import LinkDown, Refusal
from minutary.files.journalled import JournalledFiles
from minutary.files.verified import lost_among
from minutary.journal import Journal
from minutary.lifecycle.loops import repeat
from minutary.proof.checksums import with_checksums
from minutary.record import StoredProtocol
from minutary.register.entries import Entry, Wording
from minutary.runtime.request_context import acting_for
from minutary.store import agendas, protocols
from minutary.store.register import writing
from minutary.telemetry.tracing import unsampled
from minutary_orchestrator.steps.dependencies import StepDependencies
from minutary_orchestrator.steps.registering import make_entry

log = structlog.get_logger()

POLL_SECONDS = 10
RETRY_SECONDS = 3600


class RegisterUpkeep:
    def __init__(self, deps: StepDependencies) -> None:
        self._deps, self._database = deps, deps.database
        self._retry_at: dict[UUID, float] = {}

    async def run(self, stop: asyncio.Event) -> None:
        async def step() -> bool:
            with unsampled():
                await self.catch_up(stop)
            return False

        await repeat("register", step, stop, every=POLL_SECONDS)

    async def catch_up(self, stop: asyncio.Event) -> dict[UUID, bool]:
        """Takes up each agenda that is behind. Returns whether each is now wholly entered."""
        async with self._database.read_only() as tx:
            behind = await writing.agendas_behind(tx)
        random.shuffle(behind)  # Several orchestrators then share the work.
        results = {}
        for agenda_id in behind:
            if not stop.is_set() and self._retry_at.get(agenda_id, 0) <= time.monotonic():
                results[agenda_id] = await self._attempt(agenda_id)
        if results:
            log.info("the register caught up", agendas=sum(results.values()), of=len(results))
        return results

    async def _attempt(self, agenda_id: UUID) -> bool:
        """One agenda's trouble stops no other."""
        try:
            if await self._enter(agenda_id):
                return True
            log.warning("a meeting is only partly in the register", agendaId=str(agenda_id))
        except LinkDown:
            raise
        except Exception:
            log.exception("a meeting can't be entered in the register", agendaId=str(agenda_id))
        self._retry_at[agenda_id] = time.monotonic() + RETRY_SECONDS
        return False

    async def _enter(self, agenda_id: UUID) -> bool:
        async with self._database.read_only() as tx:
            agenda = await agendas.find(tx, agenda_id)
            entered = await writing.whole_versions(tx, agenda_id)
            versions = await protocols.versions(tx, agenda_id)
        wanted = {agenda.protocol_id, agenda.signed_id} - entered - {None} if agenda else set()
        is_whole = True
        # A wanted version comes last, so the agenda stays behind until all have their checksums.
        for version in sorted(versions if wanted else (), key=lambda v: v.protocol_id in wanted):
            async with self._database.read_only() as tx:
                protocol = await protocols.find(tx, version.protocol_id)
            if protocol and agenda:
                with acting_for(protocol.created_by, agenda_id=agenda_id):
                    await with_checksums(self._database, self._deps.files, protocol)
                    if protocol.protocol_id in wanted:
                        is_whole &= await self._enter_version(agenda, protocol)
        return is_whole

    async def _enter_version(self, agenda: agendas.Agenda, protocol: StoredProtocol) -> bool:
        try:
            entry = await self._read(protocol)
        except Refusal as refusal:
            if not agenda.heading:
                raise
            log.warning("a version's files can't be read", code=refusal.code.value)
            titles = tuple(Wording.of(each.title) for each in protocol.edition.questions)
            heading = agenda.heading
            entry = Entry(heading.committee, heading.number, heading.date, titles, is_partial=True)
        async with self._database.begin() as tx:
            await writing.write(tx, protocol, entry)
        return not entry.is_partial

    async def _read(self, protocol: StoredProtocol) -> Entry:
        deps, files = self._deps, JournalledFiles(self._deps.files, Journal())
        snapshot, templates = await open_snapshot(files, protocol.edition.snapshot)
        builder = ExtractBuilder(snapshot, templates, files, deps.pool, deps.limits)
        blocks = {str(at): part.piece.block for at, part in enumerate(protocol.edition.parts)}
        with TemporaryDirectory(prefix="minutary-register-") as folder:
            lost = await lost_among(blocks, lambda at, file: files.download(file, Path(folder, at)))
            paths = [None if at in lost else Path(folder, at) for at in blocks]
            return await make_entry(builder, protocol.agenda_id, paths)
