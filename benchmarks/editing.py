"""Saving a form of the console in a meeting of 500 questions, against checking all its drafts."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import at_most, show
from benchmarks.workload import draft, write_meeting
from minutary.client.packing import packed
from tests.console.forms import Form
from tests.console.helpers import Visitor
from tests.support.gateway import running_gateway


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def saves(
    visitor: Visitor, home: str, run: int, questions: int
) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each sends a form that is open already, and fetches the page that follows."""
    form, question = partial(Form.at, visitor), f"{home}/questions/2"
    vote = {"vote-1-2": ("against", "abstain")[run % 2]}
    yield "a vote", partial(form(f"{home}/votes").send, vote)
    yield "a title", partial(form(question).send, {"questions[1].title": f"Title {run}"})
    new_draft = {"draft": ("new.docx", draft("2", run + 1))}
    yield "a draft", partial(form(question).send, files=new_draft)
    yield "moving a question", partial(form(question, f"{question}/move").send, {"to": questions})
    stale = form(f"{home}/particulars")
    form(f"{home}/members").send({"members[1].position": f"Director {run}"})
    yield "a place, merged with a colleague's save", partial(stale.send, {"place": f"Room {run}"})


def main(questions: int = 500, runs: int = 5) -> bool:
    samples: dict[str, list[float]] = {}
    with TemporaryDirectory() as scratch:
        with packed(write_meeting(Path(scratch, "meeting"), questions).path) as file:
            file.seek(0)
            content = file.read()
        with running_gateway(Path(scratch, "gateway")) as gateway, Visitor(gateway.url) as visitor:
            visitor.upload()  # Starts the workers.
            started = time.perf_counter()
            home = visitor.upload(content)
            uploading = time.perf_counter() - started
            for run in range(runs):
                for name, save in saves(visitor, home, run, questions):
                    samples.setdefault(name, []).append(seconds(save))
    show(f"uploading and checking, N={questions}", [uploading], "s")
    slowest = max([show(f"saving {name}", times, "s") for name, times in samples.items()])
    return at_most(0.2, "the slowest save / uploading", slowest / uploading)


if __name__ == "__main__":
    sys.exit(not main())
