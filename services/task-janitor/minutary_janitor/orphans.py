"""Deletes the files that Minutary saved and that no record points to."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import datetime

import sqlalchemy as sa

from minutary.errors import Refusal
from minutary.files.port import FileStore
from minutary.runtime.concurrency import concurrently
from minutary.store import kept_files
from minutary.store.database import Database
from minutary.store.tables import founding, stray_files

BATCH = 500
DELETES_AT_ONCE = 8


@dataclass
class Orphans:
    deleted: int = 0
    left: list[str] = field(default_factory=list)
    """The keys of the orphans that could not be deleted."""


async def remove_orphans(database: Database, files: FileStore, before: datetime) -> Orphans:
    """Deletes orphans older than `before`, which must precede all unfinished work."""
    orphans = Orphans()

    async def remove(key: str) -> None:
        try:
            await files.delete(key)
            orphans.deleted += 1
        except Refusal:
            orphans.left.append(key)

    async for keys in _listed(database, files, before) if files.can_list else _noted(database):
        async with database.begin() as tx:
            unkept = sorted(await kept_files.not_kept(tx, keys))
        if files.can_delete:
            await concurrently(remove, unkept, DELETES_AT_ONCE)
        else:
            orphans.left += unkept
        settled = set(keys).difference(orphans.left)
        async with database.begin() as tx:
            await tx.execute(sa.delete(stray_files).where(stray_files.c.key.in_(settled)))
    return orphans


async def _listed(
    database: Database, files: FileStore, before: datetime
) -> AsyncIterator[list[str]]:
    """Lists the store's keys in batches. A file older than the database may be another's."""
    async with database.begin() as tx:
        founded = await tx.scalar(sa.select(sa.func.min(founding.c.at)))
    not_ours, keys = {key async for key in files.own_files(founded or before)}, []
    async for key in files.own_files(before):
        if key not in not_ours:
            keys.append(key)
        if len(keys) == BATCH:
            yield keys
            keys = []
    yield keys


async def _noted(database: Database) -> AsyncIterator[list[str]]:
    """Lists in batches the keys that were noted from the journals of purged tasks."""
    key, last = stray_files.c.key, ""
    while True:
        async with database.begin() as tx:
            keys = list(
                await tx.scalars(sa.select(key).where(key > last).order_by(key).limit(BATCH))
            )
        if not keys:
            return
        yield keys
        last = keys[-1]
