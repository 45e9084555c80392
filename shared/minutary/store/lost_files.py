"""The keys of files that a reader found lost. Their agenda's next task tries to restore them."""

from collections.abc import Collection, Iterable

import sqlalchemy as sa

from minutary.store.database import Transaction, insert_new
from minutary.store.tables import lost_files


async def report(tx: Transaction, keys: Iterable[str]) -> None:
    # Sorted, so that two transactions with keys in common can't deadlock.
    if rows := [{"key": key} for key in sorted(set(keys))]:
        await tx.execute(insert_new(tx, lost_files), rows)


async def reported(tx: Transaction) -> set[str]:
    return set(await tx.scalars(sa.select(lost_files.c.key)))


async def forget(tx: Transaction, keys: Collection[str]) -> None:
    if keys:
        await tx.execute(sa.delete(lost_files).where(lost_files.c.key.in_(keys)))
