"""Groups a task's journal into steps, each with its calls to outside systems."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from minutary.journal import JournalEntry


@dataclass
class TimelineStep:
    entry: JournalEntry
    seconds: float | None = None
    """The time until the next step."""
    exchanges: list[JournalEntry] = field(default_factory=list)

    @property
    def failures(self) -> list[JournalEntry]:
        return [exchange for exchange in self.exchanges if exchange.result != "ok"]


def timeline_steps(journal: Sequence[JournalEntry]) -> list[TimelineStep]:
    steps = [TimelineStep(entry) for entry in journal if entry.system == "task"]
    for step, following in pairwise(steps):
        step.seconds = (following.entry.at - step.entry.at).total_seconds()
    passed = 0
    for entry in journal if steps else ():
        if entry.system == "task":
            passed += 1
        else:
            # Another machine's clock may put an exchange before the first step.
            steps[max(passed - 1, 0)].exchanges.append(entry)
    return steps
