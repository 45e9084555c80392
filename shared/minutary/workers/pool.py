"""A pool of worker processes for document work. One that dies or hangs loses only its own job."""

import asyncio
import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from queue import LifoQueue
from typing import Any, Self, TypeVar

from pydantic import Field, PositiveFloat, PositiveInt

from minutary.errors import ErrorCode, WorkerCrashed, WorkerExhausted
from minutary.limits import MB
from minutary.locales.messages import message
from minutary.runtime.settings import Settings
from minutary.telemetry.tracing import span
from minutary.workers.forking import can_fork
from minutary.workers.guard import Child, ProcessGuard
from minutary.workers.process import serve

Result = TypeVar("Result")

WATCH_SECONDS = 0.2
GRACE_SECONDS = 0.5
"""An abandoned job may take this long to end by itself, which is cheaper than a new process."""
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
    """`size` workers, or as many as the settings say. Each starts when it is first needed."""

    def __init__(
        self, settings: PoolSettings, size: int | None = None, *, may_fork: bool = False
    ) -> None:
        """`may_fork` is for a caller that has loaded no library with threads of its own."""
        self.seconds, self._settings, self._may_fork = settings.worker_seconds, settings, may_fork
        self._workers: list[_Worker] = []
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._closed = threading.Event()
        self._watchdog = threading.Thread(target=self._watch, name="watchdog", daemon=True)
        self._add_workers(size or settings.workers)

    def __enter__(self) -> Self:
        """Start all the processes now. They import their libraries while the caller goes on."""
        self._start_workers()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def grow(self) -> None:
        """Starts as many processes as the settings say. It must come before the first job."""
        self._add_workers(self._settings.workers)
        self._start_workers()

    def close(self) -> None:
        self._closed.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.retire()
        self._threads.shutdown()
        for worker in self._workers:
            worker.reap()

    async def run(
        self, job: Callable[..., Result], *args: object, time_factor: float = 1
    ) -> Result:
        """Runs `job(*args)` in a worker, within `time_factor` times the usual time limit.

        If the caller is cancelled, the job is stopped, with whatever programs it has started.
        """
        if self._watchdog.ident is None:  # Until now, `grow` could fork.
            self._watchdog.start()
        call = _Call(job, args, self.seconds * time_factor)
        running = self._threads.submit(copy_context().run, self._run, call)
        try:
            result: Result = await asyncio.wrap_future(running)
        except asyncio.CancelledError:
            call.abandoned_at = time.monotonic()
            raise
        return result

    def _add_workers(self, size: int) -> None:
        self.size, self._threads = size, ThreadPoolExecutor(size, "pool")
        while len(self._workers) < size:
            self._workers.append(_Worker(self._settings.worker_memory_bytes))
            self._idle.put(self._workers[-1])

    def _start_workers(self) -> None:
        for worker in self._workers:
            worker.start(self._may_fork)

    def _run(self, call: "_Call") -> Any:
        worker = self._idle.get()
        try:
            with span(call.job.__name__, attributes={"process.pid": worker.start()}):
                return worker.call(call)
        finally:
            self._idle.put(worker)

    def _watch(self) -> None:
        while not self._closed.wait(WATCH_SECONDS):
            for worker in self._workers:
                worker.kill_if_overdue()


@dataclass
class _Call:
    job: Callable[..., Any]
    args: tuple[object, ...]
    seconds: float
    started_at: float = math.inf
    abandoned_at: float = math.inf

    @property
    def is_overdue(self) -> bool:
        deadline = min(self.started_at + self.seconds, self.abandoned_at + GRACE_SECONDS)
        return time.monotonic() > deadline


class _Worker:
    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._guard: ProcessGuard | None = None
        self._process: Child | None = None
        self._call: _Call | None = None
        self._retired = False

    def start(self, may_fork: bool = False) -> int:
        if self._process is None or self._process.poll() is not None:
            self.reap()
            self._guard = ProcessGuard("minutary-worker-")
            if may_fork and can_fork():
                self._process = self._guard.fork(partial(serve, self._memory), PIPE_BYTES)
            else:
                command = [sys.executable, "-P", "-m", serve.__module__, str(self._memory)]
                pipe = subprocess.PIPE
                self._process = self._guard.start(
                    command, os.environ, stdin=pipe, stdout=pipe, pipesize=PIPE_BYTES
                )
            if self._retired:
                self._kill()
        return self._process.pid

    def call(self, call: _Call) -> Any:
        process = self._process
        assert process is not None and process.stdin and process.stdout  # noqa: PT018
        request = pickle.dumps((call.job, call.args))
        call.started_at, self._call = time.monotonic(), call
        try:
            process.stdin.write(request)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.reap()
            if call.is_overdue:
                text = message(
                    "worker.timed_out",
                    "it took over {seconds:g} s (MINUTARY_WORKER_SECONDS), and was stopped.",
                    seconds=call.seconds,
                )
                raise WorkerExhausted(ErrorCode.TIMED_OUT, text) from None
            text = message(
                "worker.died",
                "the process working on it died (status {status}).",
                status=process.returncode,
            )
            raise WorkerCrashed(text) from None
        finally:
            self._call = None
        if call.is_overdue:  # The watchdog may be about to kill it, in the middle of the next job.
            self.reap()
        if error:
            raise error
        return result

    def kill_if_overdue(self) -> None:
        guard, call = self._guard, self._call
        if guard and call and call.is_overdue:
            guard.kill()

    def retire(self) -> None:
        self._retired = True
        self._kill()

    def reap(self) -> None:
        """End the process, and remove its temporary files."""
        if self._guard:
            self._guard.close()
        self._guard = self._process = None

    def _kill(self) -> None:
        if guard := self._guard:
            guard.kill()
