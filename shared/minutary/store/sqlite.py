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
from minutary.locales.messages import message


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
        text = message(
            "database.cannot_write",
            "The disk is full or can't be written ({reason}). Free some space and retry.",
            reason=error,
        )
        return Refusal(ErrorCode.STORAGE_FULL, text)
    if name.startswith(("CORRUPT", "NOTADB")):
        text = message(
            "database.damaged",
            "minutary.db is damaged ({reason}). Restore its folder from a backup.",
            reason=error,
        )
        return Refusal(ErrorCode.SOURCE_UNREADABLE, text)
    return None
