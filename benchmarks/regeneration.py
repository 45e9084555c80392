"""`minutary generate` again, after one draft in 200 was changed."""

import json
import sys

from benchmarks.figures import at_most, show
from benchmarks.job import Job, job_of, warm_up
from benchmarks.workload import draft


def change_one(job: Job, edition: int) -> float:
    job.meeting.write_draft("1", draft("1", edition))
    seconds = job.run_again().seconds
    record = json.loads((job.out / "protocol.json").read_bytes())
    remade = [question["number"] for question in record["questions"] if not question["reused"]]
    assert remade == ["1"], remade
    return seconds


def main(questions: int = 200, runs: int = 7) -> bool:
    warm_up("Minutary")
    alone, first, again = [], [], []
    with job_of(1) as smallest, job_of(questions) as job:
        for edition in range(1, runs + 1):
            alone.append(smallest.run("Minutary").seconds)
            first.append(job.run("Minutary").seconds)
            again.append(change_one(job, edition))
    start_up = show("start-up: a meeting of one question", alone, "s")
    whole = show(f"the first run, N={questions}", first, "s") - start_up
    changed = show("after one draft was changed", again, "s") - start_up
    return at_most(1 / 3, "changed / first, start-up aside", changed / whole)


if __name__ == "__main__":
    sys.exit(not main())
