"""`minutary generate` as a whole process, against docxtpl and docxcompose."""

import sys

from benchmarks.figures import at_least, show
from benchmarks.job import PEERS, job_of, warm_up

TARGETS = {200: 6, 500: 10}
# The tools take turns, so that a busy minute falls on each.
TURNS = {
    200: ["Minutary", "docxtpl"] * 3 + ["docxcompose"],
    500: ["Minutary", "docxtpl", "Minutary", "docxtpl", "Minutary", "docxcompose"],
}


def compare(questions: int, target: float) -> bool:
    with job_of(questions) as job:
        runs = [(tool, job.run(tool)) for tool in TURNS[questions]]
    seconds = {}
    for tool in dict.fromkeys(TURNS[questions]):
        costs, label = [cost for name, cost in runs if name == tool], f"N={questions}, {tool}"
        seconds[tool] = show(label, [cost.seconds for cost in costs], "s")
        show("  CPU", [cost.cpu_seconds for cost in costs], "s")
        show("  largest process", [max(cost.peak_mb for cost in costs)], "MB")
    faster = min(seconds[peer] for peer in PEERS)
    return at_least(target, f"N={questions}, faster peer / Minutary", faster / seconds["Minutary"])


def main() -> bool:
    warm_up("Minutary", *PEERS)
    met = [compare(questions, target) for questions, target in TARGETS.items()]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
