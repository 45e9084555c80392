"""Lists the files that records point to. The janitor never deletes such a file."""

from collections.abc import Collection, Iterable

import sqlalchemy as sa

from minutary.store.database import Transaction, insert_keys
from minutary.store.tables import kept_files


async def keep(tx: Transaction, keys: Iterable[str]) -> None:
    await insert_keys(tx, kept_files, keys)


async def not_kept(tx: Transaction, keys: Collection[str]) -> set[str]:
    kept = await tx.scalars(sa.select(kept_files.c.key).where(kept_files.c.key.in_(keys)))
    return set(keys) - set(kept)
