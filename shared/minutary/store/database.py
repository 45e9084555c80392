"""Connections and transactions. Queries take a `Transaction` and never open their own."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from secrets import token_hex
from typing import Any, Self

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from minutary.errors import ErrorCode, LinkDown, Refusal
from minutary.store.settings import DatabaseSettings
from minutary.store.statement_spans import trace_statements
from minutary.telemetry.tracing import is_exporting

Transaction = AsyncConnection

CONNECT_SECONDS = 5
QUERY_SECONDS = 120
# SQLSTATE classes that pass by themselves: connection, session timeout, deadlock, resources, and
# a server that is starting or stopping. The rest mend when someone mends the database.
PASSING_STATES = ("08", "25", "40", "53", "57", "58")
SETUP_STATES = ("28", "3D", "42P01", "42501")
MALFORMED_URL = (
    "MINUTARY_DATABASE_URL must read postgresql://user:password@host:port/name, "
    "with any / ? # @ in the password percent-encoded."
)


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        self.embedded = engine.dialect.name == "sqlite"
        # SQLite has one writer and no row locks, so its transactions take turns.
        self._turn: AbstractAsyncContextManager[Any] = (
            asyncio.Lock() if self.embedded else nullcontext()
        )
        self._reader = (
            engine if self.embedded else engine.execution_options(isolation_level="AUTOCOMMIT")
        )
        self._nudges: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        if is_exporting():
            trace_statements(engine.sync_engine)

    @classmethod
    def postgres(cls, settings: DatabaseSettings, service: str = "minutary") -> Self:
        import asyncpg

        url = settings.database_url.get_secret_value().replace("+asyncpg://", "://", 1)
        if not url.startswith(("postgresql://", "postgres://")):
            raise Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, MALFORMED_URL)
        session = {"idle_in_transaction_session_timeout": f"{settings.database_idle_seconds}s"}
        # `minutary status` counts a service's replicas by these names.
        session["application_name"] = f"{service} {token_hex(4)}"

        async def connect() -> Any:
            # asyncpg reads libpq's URL parameters itself; SQLAlchemy would drop the TLS ones.
            try:
                return await asyncpg.connect(
                    url,
                    timeout=CONNECT_SECONDS,
                    command_timeout=QUERY_SECONDS,
                    server_settings=session,
                )
            except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
                raise _down(error) from error
            except (ValueError, OverflowError):  # Its message may quote the password.
                raise Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, MALFORMED_URL) from None

        engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=connect,
            pool_size=settings.database_connections,
            max_overflow=0,
            hide_parameters=True,
        )
        return cls(engine)

    @classmethod
    def sqlite(cls, path: Path) -> Self:
        url = sa.URL.create("sqlite+aiosqlite", database=str(path))
        engine = create_async_engine(url, pool_size=1, max_overflow=0, hide_parameters=True)
        sa.event.listen(engine.sync_engine, "connect", _prepare_sqlite)
        sa.event.listen(engine.sync_engine, "begin", lambda tx: tx.exec_driver_sql("BEGIN"))
        return cls(engine)

    def begin(self) -> AbstractAsyncContextManager[Transaction]:
        """One transaction. Don't nest them: on SQLite the inner one would wait for ever."""
        return self._connected(self.engine)

    def look(self) -> AbstractAsyncContextManager[Transaction]:
        """As `begin`, for queries that change and lock nothing: it saves two round trips."""
        return self._connected(self._reader)

    @asynccontextmanager
    async def _connected(self, engine: AsyncEngine) -> AsyncIterator[Transaction]:
        try:
            async with self._turn, engine.begin() as tx:
                nudged = tx.info["nudged"] = set[str]()
                yield tx
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, sqlite3.Error, OSError) as error:
            if explained := _explain(error):
                raise explained from error
            raise
        for name in nudged:
            self._nudges[name].set()

    def nudges(self, name: str) -> asyncio.Event:
        """Set when this process commits a transaction that called `nudge(tx, name)`.

        Only a hint, which saves waiting for the next poll: other processes don't hear it.
        """
        return self._nudges[name]

    async def aclose(self) -> None:
        await self.engine.dispose()


def nudge(tx: Transaction, name: str) -> None:
    tx.info["nudged"].add(name)


def insert_new(tx: Transaction, table: sa.Table) -> sa.Insert:
    """An INSERT that passes over rows which are there already."""
    if tx.dialect.name == "sqlite":
        return sa.insert(table).prefix_with("OR IGNORE")
    from sqlalchemy.dialects.postgresql import insert

    return insert(table).on_conflict_do_nothing()


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN leaves out reads and DDL
    cursor = connection.cursor()
    for pragma in ("journal_mode = WAL", "foreign_keys = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _explain(error: Exception) -> Exception | None:
    cause = getattr(error, "orig", None) or error
    if isinstance(cause, sqlite3.Error):
        return _explain_sqlite(cause)
    state = getattr(cause, "sqlstate", None) or ""
    lost = not isinstance(error, sa.exc.DBAPIError) or error.connection_invalidated
    return _down(cause) if lost or state.startswith(PASSING_STATES + SETUP_STATES) else None


def _explain_sqlite(error: sqlite3.Error) -> Refusal | None:
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    if name.startswith(("FULL", "IOERR", "READONLY", "CANTOPEN")):
        message = f"The disk is full or can't be written ({error}). Free some space and retry."
        return Refusal(ErrorCode.STORAGE_FULL, message)
    if name.startswith(("CORRUPT", "NOTADB")):
        message = f"minutary.db is damaged ({error}). Restore its folder from a backup."
        return Refusal(ErrorCode.SOURCE_UNREADABLE, message)
    return None


def _down(cause: BaseException) -> LinkDown:
    return LinkDown(f"PostgreSQL is unavailable: {str(cause) or type(cause).__name__}")
