"""TCP relays on loopback, through which any one process can be cut off from the others."""

import asyncio
import threading
from contextlib import contextmanager

import psutil
import uvloop

from minutary_cli.local.ports import HOST, free_port


class Network:
    """A link has two ends: the server behind the relay, and whichever process dialled it."""

    def __init__(self):
        self._loop = uvloop.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._relays, self._links, self._cut, self._refusing = [], set(), set(), set()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def relay(self, server, port, public_port=None):
        """Returns the port that leads to `port` of the process `server`."""
        public_port = public_port or free_port()
        listening = self._loop.create_server(lambda: _Link(self, server, port), HOST, public_port)
        self._relays.append(self._run(listening))
        return public_port

    def cut_off(self, process):
        """Nothing passes to or from it, and nobody is told. What was sent arrives afterwards."""
        return self._adding(process, self._cut)

    def refusing(self, server):
        """Its connections are reset, in the middle of a call or not."""
        return self._adding(server, self._refusing)

    def add(self, link):
        self._links.add(link)
        self._apply([link])

    def discard(self, link):
        self._links.discard(link)

    @contextmanager
    def _adding(self, process, afflicted):
        self._run(self._change(afflicted.add, process))
        try:
            yield
        finally:
            self._run(self._change(afflicted.discard, process))

    async def _change(self, change, process):
        change(process)
        self._apply(list(self._links))

    def _apply(self, links):
        dialled = {ports for process in self._cut for ports in _ports_of(process)}
        for link in links:
            if link.server in self._refusing:
                link.reset()
            else:
                link.hold(link.server in self._cut or link.ports in dialled)

    async def _close(self):
        for relay in self._relays:
            relay.close()
        for link in list(self._links):
            link.reset()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()


def _ports_of(process):
    try:
        connections = psutil.Process(process.pid).net_connections("tcp")
    except psutil.Error:
        return []
    return [(each.laddr.port, each.raddr.port) for each in connections if each.raddr]


class _End(asyncio.Protocol):
    """Writes what it reads to the other end."""

    transport = other = None

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        if not self.other.transport.is_closing():
            self.other.transport.write(data)

    def connection_lost(self, _):
        if self.other and self.other.transport:
            self.other.transport.close()


class _Link(_End):
    """The caller's end of a connection, which dials the server's."""

    def __init__(self, network, server, port):
        self.server, self._network, self._port = server, network, port
        self._held, self._early, self._dialling = False, [], None

    def connection_made(self, transport):
        super().connection_made(transport)
        self.ports = tuple(transport.get_extra_info(end)[1] for end in ("peername", "sockname"))
        self._network.add(self)

    def data_received(self, data):
        if self.other and self.other.transport:
            super().data_received(data)
        else:
            self._early.append(data)

    def connection_lost(self, error):
        self._network.discard(self)
        super().connection_lost(error)

    def hold(self, held):
        self._held = held
        if not held and not self._dialling:
            self._dialling = asyncio.ensure_future(self._dial())
        for end in (self, self.other):
            if end and end.transport and not end.transport.is_closing():
                end.transport.pause_reading() if held else end.transport.resume_reading()

    def reset(self):
        self.transport.abort()

    async def _dial(self):
        far = _End()
        far.other = self
        try:
            await asyncio.get_running_loop().create_connection(lambda: far, HOST, self._port)
        except OSError:
            self.reset()
            return
        self.other = far
        if not far.transport.is_closing():
            far.transport.writelines(self._early)
        if self.transport.is_closing():
            far.transport.close()
        self.hold(self._held)
