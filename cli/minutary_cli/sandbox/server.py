"""An HTTP server on a thread of its own, so that one process can hold several."""

import socket
import threading
from typing import Self

import uvicorn
from starlette.types import ASGIApp

from minutary.locales.messages import message
from minutary.locales.os_errors import os_reason
from minutary_cli.listening import open_listener
from minutary_cli.local.errors import CannotStart
from minutary_cli.local.ports import HOST, free_port


class ThreadedServer:
    """Serves `app` inside the `with` block. It can be stopped and started again on its port."""

    def __init__(self, app: ASGIApp, name: str, port: int | None = None, host: str = HOST) -> None:
        self.name = name
        self._address = (host, port or free_port())
        self.url = f"http://{HOST if host == '0.0.0.0' else host}:{self._address[1]}"
        self._app = app
        self._running: tuple[uvicorn.Server, threading.Thread] | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        """Starts the server without waiting: early calls queue in the socket's backlog."""
        listener = self._listen()
        config = uvicorn.Config(
            self._app, log_config=None, access_log=False, lifespan="off", interface="asgi3"
        )
        config.timeout_graceful_shutdown = 1
        config.load()
        server = uvicorn.Server(config)
        thread = threading.Thread(
            target=server.run, args=([listener],), name=self.name, daemon=True
        )
        thread.start()
        self._running = server, thread

    def stop(self) -> None:
        if self._running:
            (server, thread), self._running = self._running, None
            server.should_exit = True
            thread.join()

    def _listen(self) -> socket.socket:
        try:
            return open_listener(*self._address)
        except OSError as error:
            text = message(
                "sandbox.cannot_listen",
                "The {server} can't listen on {address}: {reason}.",
                server=self.name,
                address=":".join(map(str, self._address)),
                reason=os_reason(error),
            )
            raise CannotStart(text) from None
