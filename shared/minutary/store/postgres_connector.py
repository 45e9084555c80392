"""Connects to whichever of the URL's hosts is the primary, directly or through a pooler."""

import asyncio
import socket
import ssl
import time
from collections.abc import Awaitable
from datetime import datetime
from secrets import token_hex
from typing import Any, NamedTuple, TypeVar

import asyncpg

from minutary.errors import LinkDown
from minutary.locales.messages import message
from minutary.store.postgres_url import MALFORMED, Host, bad_url, read_url
from minutary.store.settings import DatabaseSettings

Result = TypeVar("Result")

QUERY_SECONDS = 120
FAIL_FAST_SECONDS = 1
"""After an attempt has timed out, so that those queued behind it don't each wait as long."""
_TICKS_A_SECOND = 10
_IDLE_LIMIT = "idle_in_transaction_session_timeout"
_DESCRIBE = (
    "SELECT pg_backend_pid(), pg_postmaster_start_time(),"
    " current_setting('transaction_read_only')::bool"
)
# SQLSTATEs for a setting that is unknown, has a bad value, is misspelt, or can't be set.
_BAD_SETTING = ("42704", "22023", "42601", "55P02")
_BAD_SETTING_FOR_PGBOUNCER = "unsupported startup parameter"
_FAILED_ATTEMPT = (
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,  # The server ended the session just after it had opened it.
)


class NoAnswer(LinkDown):
    """The server that was last in use is silent or out of reach, and no other has taken over."""


def unavailable(reason: str) -> str:
    return message("postgres.unavailable", "PostgreSQL is unavailable: {reason}", reason=reason)


class _Session(NamedTuple):
    connection: "asyncpg.Connection[Any]"
    server_started: datetime
    """Tells one server from another, even behind one address."""
    read_only: bool


class PostgresConnector:
    def __init__(self, settings: DatabaseSettings, service: str, *, allow_standby: bool) -> None:
        self._url = read_url(settings.database_url.get_secret_value())
        self._hosts = list(self._url.hosts)  # The one that last worked comes first.
        # `minutary status` counts a service's replicas by these names.
        self._name = f"{service} {token_hex(4)} {self._url.application_name}".strip()
        self._allow_standby = allow_standby
        self._idle_limit = (
            None
            if _IDLE_LIMIT in self._url.arguments["dsn"]
            else f"{_IDLE_LIMIT} = '{settings.database_idle_seconds}s'"
        )
        self.behind_pooler = False
        self._silent_until = 0.0
        self._open: dict[object, _Session] = {}

    @property
    def transaction_setup(self) -> str | None:
        """What each transaction must run first. A pooler may give each a different session."""
        return f"SET LOCAL {self._idle_limit}" if self.behind_pooler and self._idle_limit else None

    async def connect(self) -> "asyncpg.Connection[Any]":
        if time.monotonic() < self._silent_until:
            raise NoAnswer(unavailable(message("postgres.silent", "it gives no answer.")))
        session = await self._find_primary()
        self._open[session.connection] = session
        session.connection.add_termination_listener(self._forget)
        return session.connection

    def close_all(self) -> None:
        """Queries in progress fail at once."""
        for session in list(self._open.values()):
            session.connection.terminate()

    async def close_superseded(self) -> None:
        """Find the primary anew, and close the connections that lead to any other server."""
        primary = await self._find_primary()
        primary.connection.terminate()
        for session in list(self._open.values()):
            if session.server_started != primary.server_started:
                session.connection.terminate()

    def _forget(self, connection: object) -> None:
        self._open.pop(connection, None)

    async def _find_primary(self) -> _Session:
        failures: dict[Host, Exception] = {}
        for host in list(self._hosts):
            try:
                session = await _within(self._url.connect_seconds, self._open_session(host))
            except _FAILED_ATTEMPT as error:
                failures[host] = error
                continue
            if self._allow_standby or not session.read_only:
                self._hosts.sort(key=lambda other: other != host)
                return session
            session.connection.terminate()
            failures[host] = LinkDown(message("postgres.standby", "it is a standby, or read-only"))
        raise self._outage(failures)

    def _outage(self, failures: dict[Host, Exception]) -> LinkDown:
        first = next(iter(failures.values()))
        if any(isinstance(error, TimeoutError) for error in failures.values()):
            self._silent_until = time.monotonic() + FAIL_FAST_SECONDS
        reasons = "; ".join(
            f"{host.name}:{host.port or 5432}: {error}" for host, error in failures.items()
        )
        kind = NoAnswer if isinstance(first, OSError) else LinkDown
        return kind(unavailable(reasons if len(failures) > 1 else str(first)))

    async def _open_session(self, host: Host) -> _Session:
        expected_pooler = self.behind_pooler
        connection = await self._sign_in(host)
        try:
            self._set_socket_options(connection)
            # Unnamed, since a named statement would stay behind in a pooler's session.
            ((pid, started, read_only),) = await (
                await connection.prepare(_DESCRIBE, name="")
            ).fetch()
            # A pooler greets its clients with a process id of its own making.
            self.behind_pooler |= pid != connection.get_server_pid()
            if self._idle_limit and not self.behind_pooler:
                await connection.execute(f"SET {self._idle_limit}")
        except BaseException:
            connection.terminate()
            raise
        if self.behind_pooler and not expected_pooler:
            connection.terminate()
            return await self._open_session(host)
        return _Session(connection, started, read_only)

    async def _sign_in(self, host: Host) -> "asyncpg.Connection[Any]":
        no_limit: Any = None
        try:
            connection: asyncpg.Connection[Any] = await asyncpg.connect(
                **self._url.arguments,
                host=host.name,
                port=host.port,
                timeout=no_limit,
                command_timeout=QUERY_SECONDS,
                # Without a cache, asyncpg prepares no statement by name.
                statement_cache_size=0 if self.behind_pooler else 100,
                server_settings={"application_name": self._name},
            )
        except asyncpg.PostgresError as error:
            if error.sqlstate in _BAD_SETTING or _BAD_SETTING_FOR_PGBOUNCER in str(error):
                text = message(
                    "postgres.parameter_refused",
                    "The server refuses a parameter of MINUTARY_DATABASE_URL: {reason}",
                    reason=error,
                )
                raise bad_url(text) from None
            raise
        except asyncpg.ClientConfigurationError as error:
            text = message(
                "postgres.url_unusable",
                "MINUTARY_DATABASE_URL can't be used: {reason}",
                reason=error,
            )
            raise bad_url(text) from None
        except ssl.SSLError:  # Some are ValueErrors too.
            raise
        except (ValueError, OverflowError):  # Its message may quote the password.
            raise bad_url(MALFORMED) from None
        return connection

    def _set_socket_options(self, connection: Any) -> None:
        link = connection._transport.get_extra_info("socket")  # asyncpg has no public way to it.
        if link and link.family in (socket.AF_INET, socket.AF_INET6):
            for option in self._url.socket_options:
                link.setsockopt(*option)


async def _within(seconds: int | None, call: Awaitable[Result]) -> Result:
    """A timeout that counts short ticks, so that a stall of this process isn't the server's."""
    if seconds is None:
        return await call
    task = asyncio.ensure_future(call)
    try:
        for _ in range(seconds * _TICKS_A_SECOND):
            await asyncio.wait([task], timeout=1 / _TICKS_A_SECOND)
            if task.done():
                return task.result()
    finally:
        task.cancel()
    raise TimeoutError(message("postgres.timed_out", "no answer in {seconds} s", seconds=seconds))
