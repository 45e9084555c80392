"""Runs one function in a new Python process, and brings back its result or its error.

A run sets up logging, `tempfile` and an event loop, and uses libraries that are not safe in threads
(PDFium, Alembic). In a process of its own, none of that touches the calling application.
"""

import logging
import os
import pickle
import sys
from collections.abc import Callable
from subprocess import PIPE
from typing import Any, TypeVar

from minutary.errors import ErrorCode, MinutaryError, Problem, Refusal, WorkerCrashed, disk_full
from minutary.locales.messages import message
from minutary.workers.guard import ProcessGuard
from minutary_cli.error_messages import environment_error
from minutary_cli.generating.warning import handling_warnings

Result = TypeVar("Result")

log = logging.getLogger("minutary")


def call_in_child(function: Callable[..., Result], *args: object) -> tuple[Result, list[Problem]]:
    """Returns the result of `function(*args)`, and the warnings that it gave."""
    command = [sys.executable, "-P", "-c", f"from {__name__} import main; main()"]
    with ProcessGuard("minutary-call-") as guard:
        child = guard.start(command, os.environ, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        reply, stderr = child.communicate(pickle.dumps((function, args)))
    printed = stderr.decode(errors="replace")
    for line in printed.splitlines():
        log.info("%s", line)
    if child.returncode:
        text = message(
            "python.process_failed",
            "Minutary's process failed (status {status}).",
            status=child.returncode,
        )
        raise WorkerCrashed(text, printed)
    result, error, warnings = pickle.loads(reply)
    if error:
        error.warnings = tuple(warnings)
        raise error
    return result, warnings


def main() -> None:
    warnings: list[Problem] = []
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as reply:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not reach the pipe.
        with handling_warnings(warnings.append):
            result, error = _outcome(*pickle.load(sys.stdin.buffer))
        pickle.dump((result, error, warnings), reply)


def _outcome(
    function: Callable[..., Any], args: tuple[object, ...]
) -> tuple[Any, MinutaryError | None]:
    """Returns the result or the error. An error of the environment becomes a `MinutaryError`."""
    try:
        return function(*args), None
    except MinutaryError as error:
        return None, error
    except Exception as error:
        if (reason := environment_error(error)) is None:
            raise
        denied = isinstance(error, PermissionError)
        code = ErrorCode.FORBIDDEN if denied else ErrorCode.INVALID_REQUEST
        return None, disk_full(error) or Refusal(code, reason)
