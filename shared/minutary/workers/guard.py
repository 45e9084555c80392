"""Removes a temporary folder and kills a child process when their owner ends, even by kill -9."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Self

from minutary.workers.forking import ForkedProcess

Child = subprocess.Popen[bytes] | ForkedProcess

# The owner writes its child's id, and nothing more: the second `read` ends when the owner does.
# A process that was just killed may still finish a write, hence the second removal.
_WATCH = """
read -r group && { read -r _; kill -s KILL -- "-$group"; }
rm -rf -- "$1"; sleep 1; rm -rf -- "$1"
"""


class ProcessGuard:
    """Owns the folder and the child. A detached shell cleans up; on Windows, nothing does."""

    def __init__(self, prefix: str) -> None:
        self.folder = Path(mkdtemp(prefix=prefix)).resolve()
        self._temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.folder))
        self._child: Child | None = None
        self._watcher = None
        if sys.platform != "win32":
            self._watcher = subprocess.Popen(
                ["/bin/sh", "-c", _WATCH, "minutary-guard", self.folder],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={"PATH": os.pathsep.join([*os.get_exec_path(), os.defpath])},
                start_new_session=True,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(
        self, command: Sequence[str], environment: Mapping[str, str], **options: Any
    ) -> subprocess.Popen[bytes]:
        """Start the one child, with `folder` for its temporary files.

        It leads a session, so it is spared the terminal's Ctrl+C, and ends with its own children.
        """
        child = subprocess.Popen(
            command, env={**environment, **self._temporary}, start_new_session=True, **options
        )
        self._watch(child)
        return child

    def fork(self, main: Callable[[], None], pipesize: int) -> ForkedProcess:
        """As `start`, with a copy of this process that runs `main`."""
        child = ForkedProcess(main, self._temporary, pipesize)
        self._watch(child)
        return child

    def kill(self) -> None:
        """Kill the child and its children, if it still runs."""
        if (child := self._child) and child.poll() is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    os.kill(child.pid, signal.SIGTERM)
                else:
                    os.killpg(child.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        if self._child:
            with suppress(OSError), self._child:  # Leaving closes its pipes and waits for it.
                pass
        shutil.rmtree(self.folder, ignore_errors=True)
        if self._watcher:
            with self._watcher:
                self._watcher.kill()

    def _watch(self, child: Child) -> None:
        self._child = child
        if self._watcher and self._watcher.stdin:
            self._watcher.stdin.write(b"%d\n" % child.pid)
