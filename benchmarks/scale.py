"""`minutary generate` on ten times the questions: its time and its memory."""

import sys

from benchmarks.figures import at_most, show
from benchmarks.job import job_of, warm_up


def measure(questions: int, runs: int) -> tuple[float, float]:
    with job_of(questions) as job:
        costs = [job.run("Minutary") for _ in range(runs)]
    seconds = show(f"N={questions}", [cost.seconds for cost in costs], "s")
    return seconds, max(cost.peak_mb for cost in costs)


def main() -> bool:
    warm_up("Minutary")
    (small, _), (large, peak_mb) = measure(200, runs=3), measure(2000, runs=1)
    linear = at_most(11, "N=2000 / N=200", large / small)
    return at_most(400, "largest process at N=2000, MB", peak_mb) and linear


if __name__ == "__main__":
    sys.exit(not main())
