"""Deletes an agenda that was never finalized, with every row that belongs to it."""

from uuid import UUID

import sqlalchemy as sa

from minutary.runtime import clock
from minutary.store.database import Transaction, insert_keys, insert_new
from minutary.store.tables import (
    agendas,
    extracts,
    journal,
    kept_files,
    metadata,
    protocols,
    purged_tasks,
    stray_files,
    tasks,
)

BATCH = 500


async def delete_tasks(tx: Transaction, agenda_id: UUID) -> set[str]:
    """Deletes an agenda's tasks, running ones too, and returns the keys of the files they saved.

    An orchestrator locks a task before its agenda, so this must come before the agenda is locked.
    """
    own = sa.select(tasks.c.id).where(tasks.c.agenda_id == agenda_id)
    ids = list(await tx.scalars(own.order_by(tasks.c.id).with_for_update()))
    entry = journal.c
    saves = entry.task_id.in_(own), entry.action == "save", entry.result == "ok"
    keys = set(await tx.scalars(sa.select(entry.subject).where(*saves)))
    if ids:
        marks = [{"id": task_id, "purged_at": clock.now()} for task_id in ids]
        await tx.execute(insert_new(tx, purged_tasks), marks)
        await tx.execute(sa.delete(tasks).where(tasks.c.agenda_id == agenda_id))
    return keys


async def delete_records(tx: Transaction, agenda_id: UUID) -> set[str]:
    """Deletes a locked agenda and its rows, and returns the keys of the files that they name."""
    keys: set[str] = set()
    pieces = await tx.scalars(sa.select(extracts.c.piece).where(extracts.c.agenda_id == agenda_id))
    keys.update(file.key for piece in pieces for file in piece.files)
    made = sa.select(protocols.c.edition).where(protocols.c.agenda_id == agenda_id)
    for edition in await tx.scalars(made):
        keys.update((file.key for file in edition.files), (edition.snapshot_key, edition.kit_key))
    for table in reversed(metadata.sorted_tables):
        if "agenda_id" in table.c:
            own = table.c.agenda_id == agenda_id
            if "file_key" in table.c:
                keys.update(await tx.scalars(sa.select(table.c.file_key).where(own)))
            await tx.execute(sa.delete(table).where(own))
    await tx.execute(sa.delete(agendas).where(agendas.c.id == agenda_id))
    return keys


async def release_files(tx: Transaction, keys: set[str]) -> None:
    """Hands files over to the janitor."""
    listed = sorted(keys)
    for start in range(0, len(listed), BATCH):
        batch = listed[start : start + BATCH]
        await tx.execute(sa.delete(kept_files).where(kept_files.c.key.in_(batch)))
    await insert_keys(tx, stray_files, keys)
