"""Lists the files that a reader found lost. Their agenda's next task tries to restore them."""

from collections.abc import Collection, Iterable

import sqlalchemy as sa

from minutary.store.database import Transaction, insert_keys
from minutary.store.tables import lost_files


async def report(tx: Transaction, keys: Iterable[str]) -> None:
    await insert_keys(tx, lost_files, keys)


async def reported(tx: Transaction) -> set[str]:
    return set(await tx.scalars(sa.select(lost_files.c.key)))


async def forget(tx: Transaction, keys: Collection[str]) -> None:
    if keys:
        await tx.execute(sa.delete(lost_files).where(lost_files.c.key.in_(keys)))
