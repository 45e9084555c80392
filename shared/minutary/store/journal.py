"""Stores and reads each task's journal."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa

from minutary.journal import JournalEntry
from minutary.store.database import Transaction, insert_new
from minutary.store.tables import journal

INDEXABLE = 600
"""Characters that always fit in an entry of a PostgreSQL index."""


async def add(tx: Transaction, task_id: UUID, entries: Sequence[JournalEntry]) -> None:
    """Adds entries, skipping those that a repeated reply brings again."""
    rows = [
        vars(entry) | {"task_id": task_id, "subject": entry.subject and entry.subject[:INDEXABLE]}
        for entry in entries
    ]
    if rows:
        await tx.execute(insert_new(tx, journal), rows)


async def read(tx: Transaction, task_id: UUID) -> list[JournalEntry]:
    query = sa.select(journal).where(journal.c.task_id == task_id)
    rows = await tx.execute(query.order_by(journal.c.at, journal.c.id))
    return [JournalEntry.model_validate(row) for row in rows.mappings()]
