"""A large meeting on a slow ECM, against the time that the same calls take one after another.

    python -m benchmarks.slow_ecm [--questions 200] [--delay 0.2]

The meeting and its drafts come from the sandbox, and every document is saved there. It is run on
Kafka, with one replica of each service, and embedded. Exits 1 unless both take under a tenth.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary_cli.sandbox import Sandbox
from tests.support.meetings import MeetingFolder
from tests.support.servers import running_kafka, running_postgres
from tests.support.systems import System, running_embedded, running_on_kafka

TARGET = 0.1


@contextmanager
def on_kafka(folder: Path, **variables: str) -> Iterator[System]:
    with (
        running_kafka(folder / "kafka") as kafka,
        running_postgres(folder / "postgres") as postgres,
        running_on_kafka(folder, kafka, postgres.url, **variables) as system,
    ):
        yield system


def measure(system: System, sandbox: Sandbox, delay: float) -> tuple[float, int]:
    """Seconds from submitting to the record, and the calls that the ECM had meanwhile."""
    sandbox.ecm.set(delay=delay)
    started = time.perf_counter()
    record = system.client.generate(sandbox.agenda_id)
    seconds = time.perf_counter() - started
    assert not any(question.reused for question in record.questions)
    return seconds, len(sandbox.ecm.calls)


def main(questions: int = 200, delay: float = 0.2) -> bool:
    """Whether the target was met."""
    print(f"{questions} questions, {delay * 1000:.0f} ms per ECM call")
    print(f"{'':10}{'calls':>7}{'in turn, s':>12}{'taken, s':>10}{'share':>8}")
    shares = []
    for name, running in {"Kafka": on_kafka, "embedded": running_embedded}.items():
        with TemporaryDirectory() as scratch:
            meeting = MeetingFolder(Path(scratch, "meeting"), questions)
            with (
                Sandbox(meeting.path, Path(scratch, "ecm")) as sandbox,
                running(Path(scratch, "minutary"), **sandbox.variables) as system,
            ):
                seconds, calls = measure(system, sandbox, delay)
        shares.append(seconds / (calls * delay))
        print(f"{name:10}{calls:7}{calls * delay:12.1f}{seconds:10.1f}{shares[-1]:8.3f}")
    return max(shares) < TARGET


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--questions", type=int, default=200)
    parser.add_argument("--delay", type=float, default=0.2, help="seconds per ECM call")
    sys.exit(not main(**vars(parser.parse_args())))
