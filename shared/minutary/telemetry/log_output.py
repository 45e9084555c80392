"""Writes log lines from a thread, so that a closed, full or blocked log never stops a service."""

import atexit
import io
import os
import threading
from collections import deque
from collections.abc import Callable
from typing import TextIO

from minutary.telemetry.metrics import Counter

BACKLOG_LINES = 10_000
WRITE_SECONDS = 0.05
EXIT_SECONDS = 2
LOST_LINES = Counter(
    "minutary_log_lines_lost_total",
    "Log lines that could not be written.",
    ("reason",),
    [["blocked"], ["failed"]],
)


class LogOutput:
    """A structlog logger. `describe_loss` makes the line that reports lost lines."""

    def __init__(self, stream: TextIO | None, describe_loss: Callable[[int], str]) -> None:
        self._stream, self._describe_loss = stream, describe_loss
        self._lines: deque[str] = deque()
        self._changed = threading.Condition()
        self._lost = 0
        self._writer = threading.Thread(target=self._write_lines, name="log", daemon=True)
        atexit.register(self._flush, EXIT_SECONDS)

    def msg(self, line: str) -> None:
        """Queues a line. While the log keeps up, waits for the write, so a crash loses nothing."""
        with self._changed:
            if self._writer.ident is None:  # A process that has logged nothing can still fork.
                self._writer.start()
            if len(self._lines) >= BACKLOG_LINES:
                self._lose("blocked")
                return
            self._lines.append(line)
            self._changed.notify_all()
            if len(self._lines) == 1:
                self._flush(WRITE_SECONDS)

    debug = info = warning = error = critical = exception = msg

    def _flush(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._lines, seconds)

    def _write_lines(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._lines)
                line, lost = self._lines[0], self._lost
            # A line that was cut off by a full disk has no end, so the notice begins a new one.
            written = self._write(f"\n{self._describe_loss(lost)}\n{line}" if lost else line)
            with self._changed:
                self._lines.popleft()
                if written:
                    self._lost -= lost
                else:
                    self._lose("failed")
                self._changed.notify_all()

    def _write(self, text: str) -> bool:
        if self._stream is None:
            return False
        try:
            _write_unbuffered(self._stream, f"{text}\n")
        except (OSError, ValueError):
            return False
        return True

    def _lose(self, reason: str) -> None:
        self._lost += 1
        LOST_LINES.add(reason)


def _write_unbuffered(stream: TextIO, text: str) -> None:
    """Bypasses the buffer: Python can't exit while a blocked thread holds the buffer's lock."""
    try:
        descriptor = stream.fileno()
    except io.UnsupportedOperation:
        stream.write(text)
        return
    rest = text.encode(stream.encoding, "backslashreplace")
    while rest:
        rest = rest[os.write(descriptor, rest) :]
