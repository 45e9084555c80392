"""The socket that an HTTP server takes its calls on."""

import socket


def open_listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    # Connections inherit this. Without it a reply's body waits 40 ms for the ack of its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def reason_of(error: OSError) -> str:
    """Without the address, which `create_server` appends."""
    return (error.strerror or "").partition(" (")[0]
