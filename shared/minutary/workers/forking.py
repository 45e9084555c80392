"""Starts a process by forking this one, which saves it importing what this one has."""

import os
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Self


def can_fork() -> bool:
    """Another thread might hold a lock, and macOS's own libraries don't survive a fork."""
    return sys.platform == "linux" and threading.active_count() == 1


class ForkedProcess:
    """Like a `Popen` that leads a session and has pipes for its input and output."""

    def __init__(
        self, main: Callable[[], None], environment: Mapping[str, str], pipesize: int
    ) -> None:
        import fcntl  # Windows has none.

        (its_input, our_output), (our_input, its_output) = os.pipe(), os.pipe()
        for pipe in (our_output, our_input):
            with suppress(PermissionError):  # The account has used up its room for pipes.
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, pipesize)
        self.returncode: int | None = None
        self._waiting = threading.Lock()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.setsid()
                os.dup2(its_input, 0)
                os.dup2(its_output, 1)
                # It must hold neither the parent's locks, nor the pipes that tell of its end.
                os.closerange(3, os.sysconf("SC_OPEN_MAX"))
                os.environ.update(environment)
                tempfile.tempdir = None
                main()
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)
        self.stdin, self.stdout = os.fdopen(our_output, "wb"), os.fdopen(our_input, "rb")

    def poll(self) -> int | None:
        return self._wait(os.WNOHANG)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.stdout.close()
            self.stdin.close()
        finally:
            self._wait(0)

    def _wait(self, options: int) -> int | None:
        with self._waiting:
            if self.returncode is None:
                ended, status = os.waitpid(self.pid, options)
                self.returncode = os.waitstatus_to_exitcode(status) if ended else None
            return self.returncode
