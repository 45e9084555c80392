"""A pool of kept-alive HTTP connections, each used by one call at a time.

With many calls at once, httpcore 1.0's own pool takes quadratic time, drops connections that it
should keep, and can close one that it has just handed out. So each call borrows a whole client.
"""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from minutary.outbound.settings import LinkSettings

# Many servers drop an idle connection after five seconds.
_KEEP_ALIVE = httpx.Limits(keepalive_expiry=4)


class Connections:
    """Grows to the largest number of concurrent calls: callers limit their own concurrency."""

    def __init__(self, settings: LinkSettings) -> None:
        self._timeout = settings.silence_seconds
        self._trusted = ssl.create_default_context(cadata=settings.ca)
        self._all: list[httpx.AsyncClient] = []
        self._idle: list[httpx.AsyncClient] = []

    @contextmanager
    def borrow(self) -> Iterator[httpx.AsyncClient]:
        client = self._idle.pop() if self._idle else self._new()
        try:
            yield client
        finally:
            client.cookies.clear()
            self._idle.append(client)

    async def aclose(self) -> None:
        for client in self._all:
            await client.aclose()

    def _new(self) -> httpx.AsyncClient:
        client = httpx.AsyncClient(timeout=self._timeout, limits=_KEEP_ALIVE, verify=self._trusted)
        self._all.append(client)
        return client
