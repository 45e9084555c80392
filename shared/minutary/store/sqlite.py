"""The task store in one SQLite file, for the embedded mode."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from minutary.errors import ErrorCode, Refusal


class SqliteDriver:
    behind_pooler = False

    def __init__(self, path: Path) -> None:
        url = sa.URL.create("sqlite+aiosqlite", database=str(path))
        self.engine = create_async_engine(url, pool_size=1, max_overflow=0, hide_parameters=True)
        sa.event.listen(self.engine.sync_engine, "connect", _prepare)
        sa.event.listen(self.engine.sync_engine, "begin", lambda tx: tx.exec_driver_sql("BEGIN"))
        # SQLite has one writer and no row locks, so its transactions take turns.
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def connected(self, *, atomic: bool) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._turn, self.engine.begin() as tx:
                yield tx
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            if explained := _explain(getattr(error, "orig", None) or error):
                raise explained from error
            raise

    async def is_writable(self) -> bool:
        return True

    async def aclose(self) -> None:
        await self.engine.dispose()


def _prepare(connection: Any, _: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN leaves out reads and DDL
    cursor = connection.cursor()
    for pragma in ("journal_mode = WAL", "foreign_keys = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _explain(error: BaseException) -> Refusal | None:
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    if name.startswith(("FULL", "IOERR", "READONLY", "CANTOPEN")):
        message = f"The disk is full or can't be written ({error}). Free some space and retry."
        return Refusal(ErrorCode.STORAGE_FULL, message)
    if name.startswith(("CORRUPT", "NOTADB")):
        message = f"minutary.db is damaged ({error}). Restore its folder from a backup."
        return Refusal(ErrorCode.SOURCE_UNREADABLE, message)
    return None
