"""The 200-draft workload from POST to COMPLETED over Kafka, against docxtpl in one process."""

import shutil
import sys
import time

from benchmarks.figures import at_least, show
from benchmarks.job import Job, job_of, warm_up
from benchmarks.servers import durable_servers
from minutary.client import Client


def submit(client: Client, job: Job) -> tuple[float, float]:
    """The seconds that the upload takes, and then the task."""
    started = time.perf_counter()
    agenda_id = client.upload(job.meeting.path).agenda_id
    uploaded = time.perf_counter()
    task = client.wait(client.submit(agenda_id))
    ended = time.perf_counter()
    assert task.protocol_id, task
    out = job.folder / str(task.task_id)
    shutil.unpack_archive(client.download_archive(task.protocol_id, out.with_suffix(".zip")), out)
    job.require_whole(out)
    return uploaded - started, ended - uploaded


def main(questions: int = 200, runs: int = 3) -> bool:
    warm_up("Minutary", "docxtpl")
    with job_of(questions) as job:
        with durable_servers() as servers, servers.minutary() as system:
            uploads, tasks = zip(*(submit(system.client, job) for _ in range(runs)), strict=True)
        peer = [job.run("docxtpl").seconds for _ in range(runs)]
    show("the upload", uploads, "s")
    ours = show("POST of the task to COMPLETED", tasks, "s")
    return at_least(2, "docxtpl / Minutary", show("docxtpl", peer, "s") / ours)


if __name__ == "__main__":
    sys.exit(not main())
