"""A child process that can be stopped, killed and started again, and never outlives its parent."""

import os
import signal
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Self

from minutary.locales.messages import message
from minutary_cli.local.errors import CannotStart, cause_in

# The watchdog leads the child's process group and reads a pipe that only the parent holds. However
# the parent ends, the pipe closes. PR_SET_PDEATHSIG would fire when the starting thread ends,
# spare grandchildren, and work on Linux alone.
_WATCHDOG = "trap '' HUP QUIT; read -r _; kill -s CONT 0; kill -s \"$0\" 0"


class Child(ABC):
    """A context manager: started and ready inside the block, stopped after it."""

    stop_signal = signal.SIGTERM
    orphan_signal = signal.SIGKILL
    start_timeout = 180.0
    stop_timeout = 40.0

    def __init__(self, name: str, log: Path | None) -> None:
        self.name = name
        self.log = log
        self._log_start = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @abstractmethod
    def launch(self) -> None:
        """Prepare what the program needs and `_spawn` it, without waiting for it to answer."""

    @abstractmethod
    def is_ready(self) -> bool: ...

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def exit_status(self) -> int | None:
        return self._process.poll() if self._process else None

    def start(self) -> None:
        try:
            self.revive()
            self.wait_ready()
        except BaseException:
            self.kill()
            raise

    def revive(self) -> None:
        with self._lock:
            if not self.running:
                self.kill()
                self.launch()

    def wait_ready(self) -> None:
        deadline = time.monotonic() + self.start_timeout
        while not self.is_ready():
            if not self.running:
                text = message(
                    "local.exited",
                    "{name} exited with status {status}",
                    name=self.name,
                    status=self.exit_status,
                )
                raise self._failure(text)
            if time.monotonic() > deadline:
                text = message(
                    "local.no_answer",
                    "{name} gave no answer in {seconds} s",
                    name=self.name,
                    seconds=round(self.start_timeout),
                )
                raise self._failure(text)
            time.sleep(0.05)

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.send_signal(self.stop_signal)
            self.thaw()

    def wait_stopped(self) -> None:
        with self._lock:
            if self._process:
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(self.stop_timeout)
            self.kill()

    def stop(self) -> None:
        self.ask_to_stop()
        self.wait_stopped()

    def kill(self) -> None:
        """Sends SIGKILL to the process and those that it started."""
        with self._lock:
            self._signal_group(signal.SIGKILL)
            if self._process:
                self._process.kill()
                self._process.wait()
            if self._watchdog:
                self._watchdog.communicate()
                self._watchdog = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def freeze(self) -> None:
        if self._process:
            self._process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        if self._process:
            self._process.send_signal(signal.SIGCONT)

    def _spawn(self, command: Sequence[str | Path], **options: Any) -> None:
        watchdog = ["/bin/sh", "-c", _WATCHDOG, self.orphan_signal.name.removeprefix("SIG")]
        self._watchdog = subprocess.Popen(watchdog, stdin=subprocess.PIPE, process_group=0)
        with self.log.open("ab") if self.log else nullcontext() as output:
            self._log_start = output.tell() if output else 0
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                process_group=self._watchdog.pid,
                **options,
            )

    def _signal_group(self, number: signal.Signals) -> None:
        if self._watchdog:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._watchdog.pid, number)

    def output(self) -> str:
        """Returns what the process has printed since it last started."""
        if not self.log or not self.log.exists():
            return ""
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            return log.read().decode(errors="replace")

    def _failure(self, text: str) -> CannotStart:
        if self.log:
            reason = cause_in(self.output())
            text = message(
                "local.see_log",
                "{failure}: {reason} (see {log})",
                failure=text,
                reason=reason,
                log=self.log,
            )
        return CannotStart(text)


@contextmanager
def running_together(children: Sequence[Child]) -> Iterator[None]:
    """Starts the children in parallel, and stops them in parallel after the block."""
    try:
        for child in children:
            child.revive()
        for child in children:
            child.wait_ready()
        yield
    finally:
        for child in children:
            child.ask_to_stop()
        for child in children:
            child.wait_stopped()
