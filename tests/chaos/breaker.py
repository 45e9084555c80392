"""A TCP relay on loopback that can cut every connection, in the middle of a call or not."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from minutary_cli.local.ports import HOST


class Breaker:
    def __init__(self, url):
        self._port, self._links, self._broken = urlsplit(url).port, set(), 0
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._relay, HOST, 0))
        self.url = f"http://{HOST}:{self._server.sockets[0].getsockname()[1]}"
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self._loop.call_soon_threadsafe(self._cut)

    @contextmanager
    def broken(self):
        self._broken += 1
        self._loop.call_soon_threadsafe(self._cut)
        try:
            yield
        finally:
            self._broken -= 1

    def _cut(self):
        for link in list(self._links):
            link.transport.abort()

    async def _relay(self, from_client, to_client):
        if self._broken:
            to_client.transport.abort()
            return
        from_server, to_server = await asyncio.open_connection(HOST, self._port)
        await asyncio.gather(self._pump(from_client, to_server), self._pump(from_server, to_client))

    async def _pump(self, source, sink):
        self._links.add(sink)
        with suppress(OSError):
            while piece := await source.read(65536):
                sink.write(piece)
                await sink.drain()
        self._links.discard(sink)
        sink.close()
