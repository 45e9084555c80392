"""Connections and transactions. Queries take a `Transaction` and never open their own."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Protocol, Self

import sqlalchemy as sa

from minutary.store.settings import DatabaseSettings
from minutary.store.sqlite import SqliteDriver
from minutary.store.statement_spans import trace_statements
from minutary.store.transaction import Transaction as Transaction
from minutary.telemetry.tracing import is_exporting


class DatabaseDriver(Protocol):
    """What differs between PostgreSQL and SQLite."""

    sync_engine: sa.Engine

    @property
    def behind_pooler(self) -> bool: ...

    def connected(self, *, atomic: bool) -> AbstractAsyncContextManager[Transaction]:
        """Raises `LinkDown` or `Refusal` for an error that is not the query's own fault."""

    async def is_writable(self) -> bool: ...

    async def aclose(self) -> None: ...


class Database:
    def __init__(self, driver: DatabaseDriver) -> None:
        self.driver = driver
        self.embedded = driver.sync_engine.dialect.name == "sqlite"
        self._nudges: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        if is_exporting():
            trace_statements(driver.sync_engine)

    @classmethod
    def postgres(
        cls, settings: DatabaseSettings, service: str = "minutary", *, allow_standby: bool = False
    ) -> Self:
        from minutary.store.postgres import PostgresDriver  # The embedded mode starts without it.

        return cls(PostgresDriver(settings, service, allow_standby=allow_standby))

    @classmethod
    def sqlite(cls, path: Path) -> Self:
        return cls(SqliteDriver(path))

    def begin(self) -> AbstractAsyncContextManager[Transaction]:
        """One transaction. Don't nest them: on SQLite the inner one would wait for ever."""
        return self._connected(atomic=True)

    def read_only(self) -> AbstractAsyncContextManager[Transaction]:
        """As `begin`, for queries that change and lock nothing: it saves two round trips."""
        return self._connected(atomic=False)

    @asynccontextmanager
    async def _connected(self, *, atomic: bool) -> AsyncIterator[Transaction]:
        async with self.driver.connected(atomic=atomic) as tx:
            nudged = tx.info["nudged"] = set[str]()
            tx.info["behind_pooler"] = self.driver.behind_pooler
            yield tx
        for name in nudged:
            self._nudges[name].set()

    def nudges(self, name: str) -> asyncio.Event:
        """An event that is set when this process commits after `nudge(tx, name)`.

        Only a hint, which saves waiting for the next poll: other processes don't hear it.
        """
        return self._nudges[name]

    async def aclose(self) -> None:
        await self.driver.aclose()


def nudge(tx: Transaction, name: str) -> None:
    tx.info["nudged"].add(name)


def is_behind_pooler(tx: Transaction) -> bool:
    return bool(tx.info["behind_pooler"])


def insert_new(tx: Transaction, table: sa.Table) -> sa.Insert:
    """An INSERT that skips rows which are there already."""
    return _insert_new(tx.dialect.name, table)


@cache  # Building a statement and its cache key costs as much as running it.
def _insert_new(dialect: str, table: sa.Table) -> sa.Insert:
    if dialect == "sqlite":
        return sa.insert(table).prefix_with("OR IGNORE")
    from sqlalchemy.dialects.postgresql import insert

    return insert(table).on_conflict_do_nothing()


async def insert_keys(tx: Transaction, table: sa.Table, keys: Iterable[str]) -> None:
    """Adds keys to a table of file keys, in sorted order so that transactions can't deadlock."""
    if rows := [{"key": key} for key in sorted(set(keys))]:
        await tx.execute(insert_new(tx, table), rows)
