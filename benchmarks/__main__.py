"""Runs benchmarks, each in a process of its own. Exits 1 if any misses a target."""

import argparse
import os
import subprocess
import sys
import time

# A benchmark is a module, and the arguments that it gets.
BENCHMARKS = {
    "start_up": [],
    "document_work": [],
    "generate": [],
    "scale": [],
    "holders": [],
    "long_drafts": [],
    "regeneration": [],
    "pdf": [],
    "editing": [],
    "orchestration": [],
    "end_to_end": [],
    "fairness": [],
    "history": [],
    "register": [],
    "slow_ecm": [],
    "tracing": [],
    "sizing": [],
    "memory": [],
    "word_corpus": ["examples"],
}


def passes(name: str) -> bool:
    print(f"\n== {name} (load average {os.getloadavg()[0]:.2f})", flush=True)
    command = [sys.executable, "-u", "-m", f"benchmarks.{name}", *BENCHMARKS[name]]
    started = time.monotonic()
    status = subprocess.call(command)
    print(f"== {name} took {time.monotonic() - started:.0f} s", flush=True)
    return status == 0


def main() -> bool:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(BENCHMARKS)}")
    failed = [name for name in names if not passes(name)]
    print(f"\nFailed or missed a target: {', '.join(failed)}" if failed else "\nAll targets met")
    return not failed


if __name__ == "__main__":
    sys.exit(not main())
