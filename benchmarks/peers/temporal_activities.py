"""A task as a Temporal workflow, with an activity for each question, on the dev server."""

import asyncio
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path
from uuid import uuid4

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from minutary_cli.local.child import Child
from minutary_cli.local.ports import HOST, free_port
from tests.support.programs import program

QUEUE = "questions"


@activity.defn
async def load(questions: int) -> list[int]:
    return list(range(questions))


@activity.defn
async def synthesize(position: int) -> str:
    return f"block-{position}"


@activity.defn
async def assemble(blocks: list[str]) -> int:
    return len(set(blocks))


@workflow.defn
class MakeProtocol:
    @workflow.run
    async def run(self, questions: int) -> int:
        execute = partial(workflow.execute_activity, start_to_close_timeout=timedelta(minutes=5))
        positions = await execute(load, questions)
        blocks = await asyncio.gather(*(execute(synthesize, each) for each in positions))
        return await execute(assemble, blocks)


class DevServer(Child):
    def __init__(self, folder: Path) -> None:
        super().__init__("Temporal", folder / "temporal.log")
        self._database, self.port = folder / "temporal.db", free_port()

    def launch(self) -> None:
        address = ["--headless", f"--ip={HOST}", f"--port={self.port}"]
        # As durable as its default journal, and quicker.
        pragmas = ["--sqlite-pragma=journal_mode=WAL", "--sqlite-pragma=synchronous=FULL"]
        offline = "--dynamic-config-value=frontend.enableServerVersionCheck=false"
        options = [*address, f"--db-filename={self._database}", *pragmas, offline]
        self._spawn([program("temporal"), "server", "start-dev", *options])

    def is_ready(self) -> bool:
        with socket.socket() as link:
            return link.connect_ex((HOST, self.port)) == 0


async def _run(address: str, tasks: int, questions: int) -> float:
    client = await Client.connect(address)
    submit = partial(client.execute_workflow, MakeProtocol.run, questions, task_queue=QUEUE)
    async with Worker(
        client,
        task_queue=QUEUE,
        workflows=[MakeProtocol],
        activities=[load, synthesize, assemble],
        workflow_runner=UnsandboxedWorkflowRunner(),
    ):
        started = time.perf_counter()
        results = await asyncio.gather(*(submit(id=str(uuid4())) for _ in range(tasks)))
        assert results == [questions] * tasks
        return time.perf_counter() - started


@contextmanager
def running_temporal(folder: Path) -> Iterator[Callable[[int, int], float]]:
    with DevServer(folder) as server:
        yield lambda tasks, questions: asyncio.run(_run(f"{HOST}:{server.port}", tasks, questions))
