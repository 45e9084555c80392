"""Showing how far a task has come: a bar on a terminal, a line for each phase elsewhere."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minutary.task import Phase

Show = Callable[[Phase, int, int], None]
"""Takes the phase, the questions done and their total."""

DOING = {
    Phase.QUEUED: "Reading the meeting",
    Phase.LOADING: "Reading the meeting",
    Phase.EXTRACTING: "Making extracts",
    Phase.SHORTENING: "Cutting PRKK extracts",
    Phase.ASSEMBLING: "Assembling the protocol",
    Phase.SUSPENDED: "Suspended",
}


@contextmanager
def progress() -> Iterator[Show]:
    if not sys.stderr.isatty():
        yield _lines()
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = "{task.description:<24}", BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bars:
        bar = bars.add_task(DOING[Phase.QUEUED], total=None)
        yield lambda phase, done, total: bars.update(
            bar, description=DOING.get(phase), completed=done, total=total or None
        )


def _lines() -> Show:
    shown: set[str | None] = {None}

    def show(phase: Phase, done: int, total: int) -> None:
        if (doing := DOING.get(phase)) not in shown:
            shown.add(doing)
            print(f"{doing} ({done} of {total} done)" if total else doing, file=sys.stderr)

    return show
