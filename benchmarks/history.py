"""Submit and status with 100,000 finished tasks stored, against an empty database."""

import sys
import time
from uuid import UUID

from benchmarks.figures import at_most, show
from benchmarks.servers import durable_servers
from minutary.store import tables
from tests.support.meetings import MeetingFolder
from tests.support.systems import System


def store_copies(system: System, task_id: UUID, copies: int) -> None:
    """Of a finished task with its questions and its journal, one for each earlier second."""
    for table, key in (
        (tables.tasks, "id"),
        (tables.task_questions, "task_id"),
        (tables.journal, "task_id"),
    ):
        values = {
            column.name: f'"{column.name}"'
            for column in table.c
            if column is not tables.journal.c.id
        }
        values[key] = "md5(n::text)::uuid"
        for name in values.keys() & {"created_at", "completed_at"}:
            values[name] += " - n * interval '1 second'"
        system.sql(
            f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} "
            f"FROM {table}, generate_series(1, {copies}) n WHERE {key} = '{task_id}'"
        )
    # Autovacuum would have got to rows that came one by one.
    system.sql("VACUUM ANALYZE")
    system.sql("CHECKPOINT")


def sample(system: System, agenda_id: UUID) -> dict[str, float]:
    """Milliseconds. The task ends between the two calls, so that neither waits for a core."""
    started = time.perf_counter()
    task_id = system.client.submit(agenda_id)
    submitted = time.perf_counter()
    assert system.client.wait(task_id).protocol_id
    ended = time.perf_counter()
    system.client.status(task_id)
    return {"submit": (submitted - started) * 1000, "status": (time.perf_counter() - ended) * 1000}


def main(stored: int = 100_000, samples: int = 200) -> bool:
    with durable_servers() as servers, servers.minutary() as empty, servers.minutary() as full:
        meeting = MeetingFolder(servers.folder / "meeting", questions=1).path
        systems = [(each, each.client.upload(meeting).agenda_id) for each in (empty, full)]
        firsts = [each.client.wait(each.client.submit(agenda)) for each, agenda in systems]
        store_copies(full, firsts[-1].task_id, stored)
        pairs = [[sample(*each) for each in systems] for _ in range(samples)]
        assert full.sql("SELECT count(completed_at) FROM tasks") == [(stored + 1 + samples,)]
    met = []
    for call in ("submit", "status"):
        before = show(f"{call}, empty", [pair[0][call] for pair in pairs], "ms")
        after = show(f"{call}, {stored:,} stored", [pair[1][call] for pair in pairs], "ms")
        met.append(at_most(1.2, f"{call}, stored / empty", after / before))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
