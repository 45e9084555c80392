"""A worker process's main loop: reads pickled jobs and writes pickled results."""

import gc
import importlib
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from minutary.errors import ErrorCode, MinutaryError, WorkerCrashed, WorkerExhausted, disk_full
from minutary.locales.messages import message

PRELOADED = ("minutary.documents.extract", "minutary.documents.protocol")


def serve(memory: int) -> None:
    requests, replies = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not reach the pipe.
    _limit_memory(memory)
    threading.Thread(target=_exit_with_parent, args=[os.getppid()], daemon=True).start()
    gc.disable()  # Importing makes no garbage worth the search.
    for module in PRELOADED:
        importlib.import_module(module)
    gc.freeze()
    gc.enable()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            pickle.dump(_run_job(*pickle.load(requests)), replies)
            replies.flush()
    os._exit(0)


def _run_job(job: Callable[..., Any], args: tuple[Any, ...]) -> tuple[Any, MinutaryError | None]:
    try:
        return job(*args), None
    except MinutaryError as error:
        return None, error
    except MemoryError:
        text = message(
            "worker.out_of_memory",
            "it needs more memory than a worker may take (MINUTARY_WORKER_MEMORY_BYTES).",
        )
        return None, WorkerExhausted(ErrorCode.LIMIT_EXCEEDED, text)
    except Exception as error:
        if full := disk_full(error):
            return None, full
        # An exception's own message may quote the document.
        frames = "".join(traceback.format_tb(error.__traceback__))
        text = message(
            "worker.crashed", "Minutary failed on it ({error}).", error=type(error).__name__
        )
        return None, WorkerCrashed(text, frames)


def _exit_with_parent(parent: int) -> None:
    """Exits when the parent does. A hung job would never see its input end."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _limit_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            _, most = resource.getrlimit(resource.RLIMIT_DATA)
            resource.setrlimit(resource.RLIMIT_DATA, (size, most))


if __name__ == "__main__":
    serve(int(sys.argv[1]))
