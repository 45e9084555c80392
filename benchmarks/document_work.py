"""The CPU time of making the extracts and the protocol in one process, against the floor."""

import sys
import time
from collections.abc import Callable
from statistics import median

from benchmarks.figures import at_most, show
from benchmarks.job import job_of
from benchmarks.peers.floor import repack
from tests.documents.builders import generate_folder


def main(questions: int = 200, runs: int = 5) -> bool:
    def per_draft(work: Callable[[], object]) -> float:
        started = time.process_time()
        work()
        return (time.process_time() - started) * 1000 / questions

    floor, ours = [], []
    with job_of(questions) as job:
        drafts = list(job.meeting.path.glob("drafts/*"))
        for _ in range(runs):
            floor.append(per_draft(lambda: [repack(draft.read_bytes()) for draft in drafts]))
            ours.append(per_draft(lambda: generate_folder(job.meeting.path)))
    show("the floor", floor, "ms a draft")
    show("Minutary", ours, "ms a draft")
    return at_most(4, "Minutary / the floor", median(ours) / median(floor))


if __name__ == "__main__":
    sys.exit(not main())
