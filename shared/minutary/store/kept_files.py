"""The files that records point to. A key listed here is never deleted, nor taken off the list."""

from collections.abc import Collection, Iterable

import sqlalchemy as sa

from minutary.store.database import Transaction, insert_new
from minutary.store.tables import kept_files


async def keep(tx: Transaction, keys: Iterable[str]) -> None:
    # Sorted, so that two transactions with keys in common can't deadlock.
    if rows := [{"key": key} for key in sorted(set(keys))]:
        await tx.execute(insert_new(tx, kept_files), rows)


async def not_kept(tx: Transaction, keys: Collection[str]) -> set[str]:
    kept = await tx.scalars(sa.select(kept_files.c.key).where(kept_files.c.key.in_(keys)))
    return set(keys) - set(kept)
