"""The job that every tool is given: a meeting's extracts and its protocol, in an empty folder."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.peers.templates import write_templates
from benchmarks.processes import Cost, cost_of
from benchmarks.workload import write_meeting
from minutary_cli.local.service import MINUTARY
from tests.support.docx_writing import unzipped

PEERS = {"docxtpl": "docxtpl_loop", "docxcompose": "docxcompose_appends"}
_TEXTS = re.compile(rb"<w:t(?: [^>]*)?>([^<]+)")


class Job:
    def __init__(self, folder: Path, questions: int) -> None:
        self.folder = folder
        self.meeting = write_meeting(folder / "meeting", questions)
        self._templates = write_templates(folder / "templates")
        self._outs = (folder / f"out-{number}" for number in count())

    def run(self, tool: str, **variables: str) -> Cost:
        """`tool` is Minutary or one of `PEERS`. The documents are left in `self.out`."""
        self.out = next(self._outs)
        if tool == "Minutary":
            return self.run_again(**variables)
        module = f"benchmarks.peers.{PEERS[tool]}"
        return self._checked(sys.executable, "-m", module, self.meeting, self._templates, self.out)

    def run_again(self, **variables: str) -> Cost:
        return self._checked(*MINUTARY, "generate", self.meeting, "--out", self.out, **variables)

    def require_whole(self, out: Path) -> None:
        """Each draft's text, footnote and picture are in its extract and in the protocol."""
        protocol = _content(out / "protocol.docx")
        for question in self.meeting.questions:
            number, draft = question["number"], self.meeting.path / question["sourceFileId"]
            wanted, extract = _content(draft), _content(out / f"extracts/{number}.docx")
            if lost := wanted - (extract & protocol):
                raise AssertionError(f"{out} lacks {len(lost)} pieces of draft {number}")

    def _checked(self, *command: object, **variables: str) -> Cost:
        os.sync()  # or a tool that calls fsync would wait for what the one before it left unwritten
        cost = cost_of(*command, **variables)
        self.require_whole(self.out)
        return cost


@contextmanager
def job_of(questions: int) -> Iterator[Job]:
    with TemporaryDirectory() as scratch:
        yield Job(Path(scratch), questions)


def warm_up(*tools: str) -> None:
    """Compile each tool's bytecode, and bring it into the page cache."""
    with job_of(1) as job:
        for tool in tools:
            job.run(tool)


def _content(file: Path) -> set[bytes]:
    """The runs of text in a Word file, and its pictures' hashes."""
    found = set()
    for name, part in unzipped(file.read_bytes()).items():
        found.update([sha256(part).digest()] if name.endswith(".png") else _TEXTS.findall(part))
    return found
