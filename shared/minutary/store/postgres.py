"""The PostgreSQL driver. It copes with frozen servers, failovers and poolers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from minutary.errors import LinkDown
from minutary.store.postgres_connector import PostgresConnector, unavailable
from minutary.store.settings import DatabaseSettings
from minutary.store.watchdog import TransactionWatchdog

QUEUE_SECONDS = 30
# SQLSTATE classes that pass by themselves: connection, session timeout, deadlock, resources, and
# a server that is starting or stopping. The rest mend when someone mends the database.
PASSING_STATES = ("08", "25", "40", "53", "57", "58")
SETUP_STATES = ("28", "3D", "42P01", "42501")
READ_ONLY_STATE = "25006"


class PostgresDriver:
    def __init__(self, settings: DatabaseSettings, service: str, *, allow_standby: bool) -> None:
        self._connector = PostgresConnector(settings, service, allow_standby=allow_standby)
        self._watchdog = TransactionWatchdog(self._connector)
        # The pool has a queue too, but doesn't wake it when an attempt to connect fails.
        self._free = asyncio.Semaphore(settings.database_connections)
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connector.connect,
            pool_size=settings.database_connections,
            max_overflow=0,
            hide_parameters=True,
        )
        self.sync_engine = self.engine.sync_engine
        sa.event.listen(self.sync_engine, "checkout", _replace_if_closed)
        self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    @property
    def behind_pooler(self) -> bool:
        return self._connector.behind_pooler

    async def is_writable(self) -> bool:
        async with self.connected(atomic=False) as tx:
            read_only = await tx.scalar(sa.text("SHOW transaction_read_only")) == "on"
        if read_only:
            self._connector.close_all()
        return not read_only

    async def aclose(self) -> None:
        await self._watchdog.aclose()
        self._connector.close_all()  # The pool would wait for a frozen server's goodbye.
        await self.engine.dispose()

    @asynccontextmanager
    async def connected(self, *, atomic: bool) -> AsyncIterator[AsyncConnection]:
        engine = self.engine if atomic else self._autocommit
        try:
            async with self._turn():
                with self._watchdog.watching():
                    async with engine.begin() as tx:
                        if atomic and (setup := self._connector.transaction_setup):
                            await tx.exec_driver_sql(setup)
                        yield tx
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, OSError) as error:
            cause = getattr(error, "orig", None) or error
            state = getattr(cause, "sqlstate", None) or ""
            if state == READ_ONLY_STATE:  # The next connection looks for the new primary.
                self._connector.close_all()
            lost = not isinstance(error, sa.exc.DBAPIError) or error.connection_invalidated
            if lost or state.startswith(PASSING_STATES + SETUP_STATES):
                reason = str(cause) or type(cause).__name__
                raise LinkDown(unavailable(reason)) from error
            raise

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with asyncio.timeout(QUEUE_SECONDS):
            await self._free.acquire()
        try:
            yield
        finally:
            self._free.release()


def _replace_if_closed(connection: Any, *_: object) -> None:
    if connection.driver_connection.is_closed():
        raise sa.exc.DisconnectionError
