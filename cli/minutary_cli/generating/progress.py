"""Shows a task's progress: a bar on a terminal, and elsewhere a line for each phase."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minutary.locales.messages import message
from minutary.task import Phase
from minutary_cli.terminal import say, translated

ShowProgress = Callable[[Phase, int, int], None]
"""Takes the phase, the questions done and their total."""

_READING = message("progress.reading", "Reading the meeting")
LABELS = {
    Phase.QUEUED: _READING,
    Phase.LOADING: _READING,
    Phase.EXTRACTING: message("progress.extracting", "Making extracts"),
    Phase.SHORTENING: message("progress.shortening", "Cutting PRKK extracts"),
    Phase.ASSEMBLING: message("progress.assembling", "Assembling the protocol"),
    Phase.SUSPENDED: message("progress.suspended", "Suspended"),
}


@contextmanager
def progress() -> Iterator[ShowProgress]:
    if not sys.stderr.isatty():
        yield _lines()
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = "{task.description:<24}", BarColumn(), MofNCompleteColumn()
    labels = {phase: translated(label) for phase, label in LABELS.items()}
    with Progress(*columns, console=Console(stderr=True), transient=True) as bars:
        bar = bars.add_task(labels[Phase.QUEUED], total=None)
        yield lambda phase, done, total: bars.update(
            bar, description=labels.get(phase), completed=done, total=total or None
        )


def _lines() -> ShowProgress:
    shown: set[str] = set()

    def show(phase: Phase, done: int, total: int) -> None:
        if (label := LABELS.get(phase)) and label not in shown:
            shown.add(label)
            counted = message(
                "progress.counted",
                "{label} ({done} of {total} done)",
                label=label,
                done=done,
                total=total,
            )
            say(counted if total else label, err=True)

    return show
