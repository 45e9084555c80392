"""Document work, in processes of its own. One that dies or hangs costs only the job it had."""

import asyncio
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import LifoQueue
from typing import Any, Self, TypeVar

from pydantic import Field, PositiveFloat, PositiveInt

from minutary.errors import ErrorCode, WorkerCrashed, WorkerExhausted
from minutary.limits import MB
from minutary.settings import Settings
from minutary.telemetry.tracing import span

Result = TypeVar("Result")

WATCH_SECONDS = 0.2
PIPE_BYTES = 256 * 1024
"""Room for a usual job or result, so that neither side waits for the other halfway through."""


class PoolSettings(Settings):
    """Worker processes"""

    workers: PositiveInt = Field(default_factory=lambda: max(2, min(os.cpu_count() or 2, 4)))
    """Processes that do one service's document work. The default is one per core, from 2 to 4."""
    worker_seconds: PositiveFloat = 150
    """How long one question may take before its process is killed. A protocol gets this much for
    every 200 questions."""
    worker_memory_bytes: PositiveInt = 4096 * MB
    """The memory that one process may take, where the system can limit it."""


class Pool:
    def __init__(self, settings: PoolSettings) -> None:
        self.size = settings.workers
        self._seconds = settings.worker_seconds
        self._workers = [_Worker(settings.worker_memory_bytes) for _ in range(self.size)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._threads = ThreadPoolExecutor(self.size, "pool")
        self._closed = threading.Event()
        for worker in self._workers:
            self._idle.put(worker)

    def __enter__(self) -> Self:
        """The processes import their libraries while the caller goes on."""
        for worker in self._workers:
            worker.start()
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.retire()
        self._threads.shutdown()
        for worker in self._workers:
            worker.reap()

    async def run(self, job: Callable[..., Result], *args: object, patience: float = 1) -> Result:
        """`job(*args)`, in a worker. It gets `patience` times the usual time."""
        call, context = partial(self._run, job, args, self._seconds * patience), copy_context()
        result: Result = await asyncio.wrap_future(self._threads.submit(context.run, call))
        return result

    def _run(self, job: Callable[..., Any], args: tuple[object, ...], seconds: float) -> Any:
        worker = self._idle.get()
        try:
            with span(job.__name__, attributes={"process.pid": worker.start()}):
                return worker.call(job, args, seconds)
        finally:
            self._idle.put(worker)

    def _watch(self) -> None:
        while not self._closed.wait(WATCH_SECONDS):
            for worker in self._workers:
                worker.kill_if_overdue()


class _Worker:
    def __init__(self, memory: int) -> None:
        self._command = [sys.executable, "-P", "-m", "minutary.documents.worker", str(memory)]
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline = math.inf
        self._retired = False

    def start(self) -> int:
        if self._process is None or self._process.poll() is not None:
            self.reap()
            # In a session of its own it is spared the terminal's Ctrl+C, and can finish its job.
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pipesize=PIPE_BYTES,
                start_new_session=True,
            )
            if self._retired:
                self._kill()
        return self._process.pid

    def call(self, job: Callable[..., Any], args: tuple[object, ...], seconds: float) -> Any:
        process = self._process
        assert process is not None and process.stdin and process.stdout  # noqa: PT018
        request, self._deadline = pickle.dumps((job, args)), time.monotonic() + seconds
        try:
            process.stdin.write(request)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._kill()
            status = process.wait()
            if self._overdue:
                text = f"it took over {seconds:g} s (MINUTARY_WORKER_SECONDS), and was stopped."
                raise WorkerExhausted(ErrorCode.TIMED_OUT, text) from None
            raise WorkerCrashed(f"the process working on it died (status {status}).") from None
        finally:
            self._deadline = math.inf
        if error:
            raise error
        return result

    def kill_if_overdue(self) -> None:
        if self._overdue:
            self._kill()

    def retire(self) -> None:
        self._retired = True
        self._kill()

    def reap(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process = None

    @property
    def _overdue(self) -> bool:
        return time.monotonic() > self._deadline

    def _kill(self) -> None:
        if (process := self._process) and process.poll() is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)
