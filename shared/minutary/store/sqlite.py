"""The task store in one SQLite file, for the embedded mode.

Its connection lives in one thread, and each statement goes there in one hop. SQLAlchemy's asyncio
layer takes five, and importing it loads the whole ORM.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import copy_context
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.store.transaction import Parameters, Result, Transaction


class SqliteDriver:
    behind_pooler = False

    def __init__(self, path: Path) -> None:
        url = sa.URL.create("sqlite", database=str(path))
        self.sync_engine = sa.create_engine(url, pool_size=1, max_overflow=0, hide_parameters=True)
        sa.event.listen(self.sync_engine, "connect", _prepare)
        sa.event.listen(self.sync_engine, "begin", lambda tx: tx.exec_driver_sql("BEGIN"))
        self._thread = ThreadPoolExecutor(1, "sqlite")
        # SQLite has one writer and no row locks, so its transactions take turns.
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def connected(self, *, atomic: bool) -> AsyncIterator[Transaction]:
        try:
            async with self._turn:
                tx = _ThreadedTransaction(self.sync_engine, self._thread)
                try:
                    yield tx
                    await tx.run_sync(_commit)
                except BaseException:
                    # Not awaited, so no cancellation can skip it. The next turn queues behind it.
                    self._thread.submit(tx.roll_back)
                    raise
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            if explained := _explain(getattr(error, "orig", None) or error):
                raise explained from error
            raise

    async def is_writable(self) -> bool:
        return True

    async def aclose(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self.sync_engine.dispose))


class _ThreadedTransaction:
    def __init__(self, engine: sa.Engine, thread: ThreadPoolExecutor) -> None:
        self._engine, self._thread = engine, thread
        self._connection: sa.Connection | None = None
        self.dialect = engine.dialect
        self.info: dict[Any, Any] = {}

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Any:
        def fetch(connection: sa.Connection) -> object:
            result = connection.execute(statement, parameters)
            return result.freeze()() if result.returns_rows else result

        return await self.run_sync(fetch)

    async def scalar(
        self, statement: sa.Executable, parameters: Mapping[str, Any] | None = None
    ) -> Any:
        return await self.run_sync(lambda connection: connection.scalar(statement, parameters))

    async def scalars(self, statement: sa.Executable, parameters: Parameters = None) -> Any:
        return (await self.execute(statement, parameters)).scalars()

    async def run_sync(self, work: Callable[[sa.Connection], Result], /) -> Result:
        def run() -> Result:
            self._connection = self._connection or self._engine.connect()
            return work(self._connection)

        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, copy_context().run, run)

    def roll_back(self) -> None:
        if self._connection:
            self._connection.close()


def _commit(connection: sa.Connection) -> None:
    with connection:
        try:
            connection.commit()
        except BaseException:
            # Closing alone would return it to the pool with SQLite's transaction still open.
            connection.rollback()
            raise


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
