"""Deletes expired tasks, with their saga rows and journals."""

from datetime import datetime
from uuid import UUID

import sqlalchemy as sa

from minutary.runtime import clock
from minutary.store.database import Database, Transaction, insert_new
from minutary.store.tables import agendas, journal, kept_files, purged_tasks, stray_files, tasks


async def purge_tasks(database: Database, before: datetime, batch: int, note_files: bool) -> int:
    """Deletes tasks that ended before `before`, and counts them. Janitors share the batches.

    `note_files` records the files that they saved, for a store that can't list its own.
    """
    expired = sa.select(tasks.c.id).where(tasks.c.completed_at < before).limit(batch)
    purged = 0
    while True:
        async with database.begin() as tx:
            ids = list(await tx.scalars(expired.with_for_update(skip_locked=True)))
            if not ids:
                return purged
            if note_files:
                await _note_strays(tx, ids)
            marks = [{"id": task_id, "purged_at": clock.now()} for task_id in ids]
            await tx.execute(insert_new(tx, purged_tasks), marks)
            await tx.execute(sa.delete(tasks).where(tasks.c.id.in_(ids)))
        purged += len(ids)


async def forget_purged(tx: Transaction, before: datetime) -> None:
    await tx.execute(sa.delete(purged_tasks).where(purged_tasks.c.purged_at < before))


async def drop_unknown_agendas(tx: Transaction, before: datetime) -> None:
    """Deletes the agendas that a task asked for and the agenda service never gave."""
    unknown = agendas.c.committee_type.is_(None), agendas.c.updated_at < before
    await tx.execute(sa.delete(agendas).where(*unknown))


async def _note_strays(tx: Transaction, task_ids: list[UUID]) -> None:
    entry = journal.c
    saved = sa.select(entry.subject).where(
        entry.task_id.in_(task_ids),
        entry.action == "save",
        entry.result == "ok",
        ~sa.exists().where(kept_files.c.key == entry.subject),
    )
    await tx.execute(insert_new(tx, stray_files).from_select(["key"], saved))
