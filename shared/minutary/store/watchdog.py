"""Ends the transactions that wait for a frozen or vanished PostgreSQL.

A timeout can't tell such a server from a slow query or a wait for a lock. A new connection can, so
one is tried whenever a transaction has lasted a while.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog

from minutary.errors import MinutaryError
from minutary.store.postgres_connector import NoAnswer, PostgresConnector

log = structlog.get_logger()
OVERDUE_SECONDS = 2


class TransactionWatchdog:
    def __init__(self, connector: PostgresConnector) -> None:
        self._connector = connector
        self._overdue: set[object] = set()
        self._succeeded = 0
        self._checking: asyncio.Task[None] | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Wraps one transaction."""
        transaction = object()
        alarm = asyncio.get_running_loop().call_later(
            OVERDUE_SECONDS, self._mark_overdue, transaction
        )
        try:
            yield
            self._succeeded += 1
        finally:
            alarm.cancel()
            self._overdue.discard(transaction)

    async def aclose(self) -> None:
        if self._checking:
            self._checking.cancel()
            await asyncio.wait([self._checking])

    def _mark_overdue(self, transaction: object) -> None:
        self._overdue.add(transaction)
        if not self._checking or self._checking.done():
            self._checking = asyncio.create_task(self._check_while_overdue())

    async def _check_while_overdue(self) -> None:
        while self._overdue:
            with suppress(MinutaryError):  # A server that says no is not frozen.
                await self._check()
            await asyncio.sleep(OVERDUE_SECONDS)

    async def _check(self) -> None:
        succeeded = self._succeeded
        try:
            await self._connector.close_superseded()
        except NoAnswer as error:
            # A full pooler keeps newcomers waiting while the others work.
            if self._succeeded == succeeded:
                log.warning("closing the database's connections", reason=error.message)
                self._connector.close_all()
