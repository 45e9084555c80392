"""Keeps a command running until SIGINT or SIGTERM."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def until_interrupted() -> Iterator[None]:
    """Ends the block on SIGINT or SIGTERM, running every `finally` and raising nothing."""
    # A shell starts a background job with SIGINT ignored, so that one is set too.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


def wait_forever() -> None:
    # A signal that lands on another thread doesn't end a sleep, so the sleeps are short.
    while True:
        time.sleep(0.2)
