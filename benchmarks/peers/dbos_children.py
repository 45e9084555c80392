"""A task as a DBOS workflow, with a queued child for each question."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dbos import DBOS

QUEUE = "questions"
# DBOS looks at its queues, and for a result, once a second unless told otherwise.
POLL_SECONDS = 0.05


@DBOS.step()
def load(questions: int) -> list[int]:
    return list(range(questions))


@DBOS.workflow()
def synthesize(position: int) -> str:
    return f"block-{position}"


@DBOS.step()
def assemble(blocks: list[str]) -> int:
    return len(set(blocks))


@DBOS.workflow()
def make_protocol(questions: int) -> int:
    children = [DBOS.enqueue_workflow(QUEUE, synthesize, position) for position in load(questions)]
    return assemble([child.get_result(polling_interval_sec=POLL_SECONDS) for child in children])


def run(tasks: int, questions: int) -> float:
    started = time.perf_counter()
    handles = [DBOS.start_workflow(make_protocol, questions) for _ in range(tasks)]
    results = [handle.get_result(polling_interval_sec=POLL_SECONDS) for handle in handles]
    assert results == [questions] * tasks
    return time.perf_counter() - started


@contextmanager
def running_dbos(database_url: str) -> Iterator[Callable[[int, int], float]]:
    DBOS(config={"name": "peer", "system_database_url": database_url, "log_level": "ERROR"})
    DBOS.launch()
    try:
        DBOS.register_queue(QUEUE, polling_interval_sec=POLL_SECONDS)
        yield run
    finally:
        DBOS.destroy()
