"""Each task's history."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa

from minutary.journal import JournalEntry
from minutary.store.database import Transaction
from minutary.store.tables import journal


async def add(tx: Transaction, task_id: UUID, entries: Sequence[JournalEntry]) -> None:
    if entries:
        await tx.execute(sa.insert(journal), [{"task_id": task_id, **vars(e)} for e in entries])


async def read(tx: Transaction, task_id: UUID) -> list[JournalEntry]:
    query = sa.select(journal).where(journal.c.task_id == task_id)
    rows = await tx.execute(query.order_by(journal.c.at, journal.c.id))
    return [JournalEntry.model_validate(row) for row in rows.mappings()]
