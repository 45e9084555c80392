"""How soon `minutary --help` answers."""

import sys

from benchmarks.figures import at_most, show
from benchmarks.processes import cost_of
from minutary_cli.local.service import MINUTARY


def main(runs: int = 15) -> bool:
    cost_of(*MINUTARY, "--help")
    show(
        "python -c pass", [cost_of(sys.executable, "-c", "pass").seconds for _ in range(runs)], "s"
    )
    seconds = show(
        "minutary --help", [cost_of(*MINUTARY, "--help").seconds for _ in range(runs)], "s"
    )
    return at_most(0.3, "seconds", seconds)


if __name__ == "__main__":
    sys.exit(not main())
