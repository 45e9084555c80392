"""How long a task of 5 questions takes while one of 2,000 is under way."""

import sys
from uuid import UUID

from benchmarks.figures import at_most, show
from benchmarks.servers import durable_servers
from benchmarks.workload import write_meeting
from minutary.client import Client
from minutary.task import Phase

POLL_SECONDS = 0.1


def seconds_of(client: Client, task_id: UUID) -> float:
    task = client.wait(task_id)
    assert task.protocol_id, task
    return (task.completed_at - task.created_at).total_seconds()


def wait_for(client: Client, task_id: UUID, phase: Phase) -> None:
    while (task := client.status(task_id, POLL_SECONDS)).phase is not phase:
        assert not task.status.is_final, f"It ended before it was seen {phase}: {task}"


def main(large: int = 2000, small: int = 5) -> bool:
    with durable_servers() as servers, servers.minutary() as system:
        client = system.client
        small_meeting = write_meeting(servers.folder / "small", small).path
        small_ones = [client.upload(small_meeting).agenda_id for _ in range(5)]
        large_one = client.upload(write_meeting(servers.folder / "large", large).path).agenda_id

        def small_task() -> float:
            return seconds_of(client, client.submit(small_ones.pop()))

        small_task()  # compiles the templates
        show(f"{small} questions, alone", [small_task()], "s")
        large_task = client.submit(large_one)
        behind = [show("  right behind the large task", [small_task()], "s")]
        for phase in (Phase.EXTRACTING, Phase.ASSEMBLING):
            wait_for(client, large_task, phase)
            behind.append(show(f"  while it is {phase.lower()}", [small_task()], "s"))
        whole = show(f"{large} questions", [seconds_of(client, large_task)], "s")
    return at_most(0.1, "the slowest small task / the large one", max(behind) / whole)


if __name__ == "__main__":
    sys.exit(not main())
