"""Opens the listening socket of an HTTP server."""

import socket


def open_listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        # Python appends the address to the reason, and callers name it themselves.
        raise OSError(error.errno, str(error.strerror).partition(" (")[0]) from None
    # Connections inherit this. Without it a reply's body waits 40 ms for the ack of its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
