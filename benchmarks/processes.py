"""What a command costs, from its start to its exit."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from tempfile import TemporaryFile

from tests.support.systems import clean_environment

# The unit of ru_maxrss.
_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    """With its children's."""
    peak_mb: float
    """Resident, in the largest of it and its children. Linux reports no less than our own."""


def cost_of(*command: object, **variables: str) -> Cost:
    # As after `pip install`, bytecode is there from the second run on.
    environment = clean_environment(PYTHONDONTWRITEBYTECODE="", **variables)
    with TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), env=environment, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise RuntimeError(f"{process.args} failed:\n{output.read()}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _BYTES / 1e6)
