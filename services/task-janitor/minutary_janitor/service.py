"""Runs the daily sweep. A missed one is made up for as soon as a janitor runs."""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
import structlog

from minutary.errors import Refusal
from minutary.files.port import FileStore
from minutary.lifecycle.loops import repeat
from minutary.runtime import clock
from minutary.store.database import Database, insert_new
from minutary.store.tables import sweeps, tasks
from minutary_janitor.orphans import Orphans, remove_orphans
from minutary_janitor.purging import drop_unknown_agendas, forget_purged, purge_tasks
from minutary_janitor.settings import JanitorSettings

log = structlog.get_logger()

NAME = "task-janitor"
CLOCK_SECONDS = 30


@dataclass(frozen=True)
class Swept:
    tasks: int
    orphans: Orphans


@dataclass(frozen=True)
class Janitor:
    database: Database
    files: FileStore
    settings: JanitorSettings

    async def run(self, stop: asyncio.Event) -> None:
        await repeat(NAME, self.sweep_if_due, stop, every=CLOCK_SECONDS)

    async def sweep_if_due(self) -> bool:
        async with self.database.begin() as tx:
            last = await tx.scalar(sa.select(sa.func.max(sweeps.c.finished_at)))
        if last and last >= self.settings.last_due(clock.now()):
            return False
        try:
            await self.sweep()
        except Refusal as refusal:  # It is no reason to stop the services that share our process.
            log.error("the sweep was refused", errorCode=refusal.code, reason=refusal.message)
            return False
        return True

    async def sweep(self) -> Swept:
        settings, now = self.settings, clock.now()
        expiry = now - timedelta(days=settings.retention_days)
        note_files = not self.files.can_list
        purged = await purge_tasks(self.database, expiry, settings.janitor_batch, note_files)
        settled = await self._settled_before(now)
        orphans = await remove_orphans(self.database, self.files, settled)
        async with self.database.begin() as tx:
            await forget_purged(tx, now - timedelta(days=settings.replay_days))
            await drop_unknown_agendas(tx, settled)
            await tx.execute(sa.delete(sweeps).where(sweeps.c.finished_at < now))
            await tx.execute(insert_new(tx, sweeps), {"finished_at": clock.now()})
        for key in orphans.left:
            log.warning("an orphaned file can't be deleted", key=key)
        log.info("swept", tasks=purged, files=orphans.deleted, filesLeft=len(orphans.left))
        return Swept(purged, orphans)

    async def _settled_before(self, now: datetime) -> datetime:
        """The time before which no unfinished task can have saved a file.

        A task can outlive its deadline while no orchestrator runs, so the clock isn't enough.
        """
        oldest = sa.select(sa.func.min(tasks.c.created_at)).where(tasks.c.completed_at.is_(None))
        async with self.database.begin() as tx:
            began = await tx.scalar(oldest)
        return min(began or now, now - timedelta(seconds=self.settings.task_seconds))
