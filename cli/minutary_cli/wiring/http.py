"""Serves HTTP in the event loop that does a service's other work."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.locales.os_errors import os_reason
from minutary_cli.listening import open_listener

DRAIN_SECONDS = 20


def listen(host: str, port: int) -> socket.socket:
    try:
        return open_listener(host, port)
    except OSError as error:
        text = message(
            "serve.cannot_listen",
            "Can't listen on {host}:{port}: {reason}. Choose another port or address.",
            host=host,
            port=port,
            reason=os_reason(error),
        )
        raise Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, text) from None


def url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def serve_http(app: ASGIApp, listener: socket.socket, stop: asyncio.Event) -> None:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=DRAIN_SECONDS,
    )
    await _Server(config, stop).serve([listener])


class _Server(uvicorn.Server):
    """A uvicorn server that stops on an event, and installs no signal handlers."""

    def __init__(self, config: uvicorn.Config, stop: asyncio.Event) -> None:
        super().__init__(config)
        self._stop = stop

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._stop.is_set()
