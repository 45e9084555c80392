"""How soon `minutary --help` answers, and a one-question meeting against release 1.0.0's."""

import sys

from benchmarks.figures import at_most, show
from benchmarks.job import job_of
from benchmarks.processes import cost_of
from minutary_cli.local.service import MINUTARY
from tests.support.first_release import first_release


def help_is_quick(runs: int) -> bool:
    cost_of(*MINUTARY, "--help")
    show(
        "python -c pass", [cost_of(sys.executable, "-c", "pass").seconds for _ in range(runs)], "s"
    )
    seconds = show(
        "minutary --help", [cost_of(*MINUTARY, "--help").seconds for _ in range(runs)], "s"
    )
    return at_most(0.3, "seconds", seconds)


def one_question_is_quick(runs: int) -> bool:
    with job_of(1) as job:
        releases = {"this release": {}, "release 1.0.0": first_release(job.folder / "first")}
        # They take turns, and the first turn only compiles their bytecode.
        _, *turns = (
            {name: job.run("Minutary", **variables) for name, variables in releases.items()}
            for _ in range(runs + 1)
        )
    ours, first = (
        show(f"One question, {name}", [turn[name].seconds for turn in turns], "s")
        for name in releases
    )
    return at_most(0.6, "this release / release 1.0.0", ours / first)


def main(runs: int = 15) -> bool:
    return all([help_is_quick(runs), one_question_is_quick(runs)])


if __name__ == "__main__":
    sys.exit(not main())
