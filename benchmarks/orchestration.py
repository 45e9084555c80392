"""Orchestration alone, in questions a second, against DBOS and Temporal.

Each engine durably loads a task, hands its questions to a worker that does nothing, gathers the
replies and finishes the task.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.figures import at_least, show
from benchmarks.servers import Servers, durable_servers
from minutary_cli.local.child import running_together
from minutary_cli.local.service import GATEWAY, LocalService
from tests.support.meetings import MeetingFolder
from tests.support.servers import fresh_database

Shape = tuple[int, int]
"""Tasks, and questions in each."""
Engine = Callable[[int, int], float]
"""Runs tasks of a shape together, and gives the seconds that they took."""

SHAPES = (1, 200), (50, 20)
TARGETS = {"DBOS": 2, "Temporal": 2.5}


class IdleService(LocalService):
    def launch(self) -> None:
        command = [sys.executable, "-m", "benchmarks.idle_command", "run", self.service]
        self._spawn(command, env=self.environment)


@contextmanager
def idle_minutary(servers: Servers) -> Iterator[Engine]:
    def run(tasks: int, questions: int) -> float:
        client, meeting = system.client, MeetingFolder(Path(mkdtemp(dir=system.folder)), 0)
        numbers = range(1, questions + 1)
        meeting.questions.extend(
            {"title": f"Crane {n}", "decision": "Buy it.", "outcome": "adopted"} for n in numbers
        )
        agendas = [client.upload(meeting.save()).agenda_id for _ in range(tasks)]
        started = time.perf_counter()
        submitted = [client.submit(agenda_id) for agenda_id in agendas]
        ended = [client.wait(task_id) for task_id in reversed(submitted)]
        seconds = time.perf_counter() - started
        for task in ended:
            assert task.protocol_id, task
            made = [each for each in client.record(task.protocol_id).questions if not each.reused]
            assert len(made) == task.questions_done == questions, task
        return seconds

    with servers.minutary([GATEWAY]) as system:
        names = "protocol-orchestrator", "extract-synthesizer"
        with running_together(
            [IdleService(n, system.environment, system.folder / n) for n in names]
        ):
            yield run


def rates(name: str, engine: Engine, runs: int) -> dict[Shape, float]:
    for shape in SHAPES:  # connections, caches and the JVM
        engine(*shape)
    return {
        (tasks, questions): show(
            f"{name}, {tasks} x {questions}",
            [tasks * questions / engine(tasks, questions) for _ in range(runs)],
            "questions/s",
        )
        for tasks, questions in SHAPES
    }


def main(runs: int = 5) -> bool:
    # These two need the `bench` extra.
    from benchmarks.peers.dbos_children import running_dbos
    from benchmarks.peers.temporal_activities import running_temporal

    peers = {}
    with durable_servers() as servers:
        with idle_minutary(servers) as engine:
            ours = rates("Minutary", engine, runs)
        with fresh_database(servers.postgres_url) as url, running_dbos(url) as engine:
            peers["DBOS"] = rates("DBOS", engine, runs)
        with running_temporal(servers.folder) as engine:
            peers["Temporal"] = rates("Temporal", engine, runs)
    met = [
        at_least(TARGETS[peer], f"Minutary / {peer}, {tasks} x {size}", ours[tasks, size] / rate)
        for peer, theirs in peers.items()
        for (tasks, size), rate in theirs.items()
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
