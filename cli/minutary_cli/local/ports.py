"""Finds and checks free ports on loopback."""

import secrets
import socket

from minutary.locales.messages import message
from minutary_cli.local.errors import CannotStart

HOST = "127.0.0.1"

# Below the range that systems give to outgoing connections, one of which could otherwise take
# a server's port while the server restarts.
_RANGE = range(20000, 32000)
_handed_out: set[int] = set()


def free_port() -> int:
    while True:
        port = secrets.choice(_RANGE)
        if port not in _handed_out and is_free(port):
            _handed_out.add(port)
            return port


def is_free(port: int) -> bool:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port))
        except OSError:
            return False
    return True


def require_free(port: int, server: str) -> None:
    if not is_free(port):
        raise CannotStart(
            message(
                "local.port_in_use",
                "Port {port} is in use or not allowed, so {server} can't listen on it.",
                port=port,
                server=server,
            )
        )
