"""`minutary.generate`, `check` and `finalize`, called as an application would."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

import minutary
from minutary.errors import ErrorCode, Problems, Refusal
from tests.support.imports import loaded_by
from tests.support.manual import example
from tests.support.meetings import MEMBERS, MeetingFolder, text_in
from tests.support.systems import clean_environment

PROCESS_STATE = """
import gc, logging, os, signal, sys, tempfile, threading, warnings
import structlog
from opentelemetry import trace
import minutary

def state():
    return (
        tempfile.gettempdir(), signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM),
        list(logging.root.handlers), structlog.is_configured(), trace.get_tracer_provider(),
        sys.excepthook, warnings.showwarning, gc.get_threshold(), dict(os.environ), os.getcwd(),
        threading.active_count(),
    )

before = state()
minutary.generate("board", "minutes")
assert state() == before
"""


@pytest.fixture
def run_script(cranes, tmp_path):
    """Runs a script next to the meeting `board`, and returns the lines that it prints."""
    shutil.copytree(cranes, tmp_path / "board")

    def run(code):
        (tmp_path / "script.py").write_text(code)
        options = {"cwd": tmp_path, "env": clean_environment(), "text": True}
        ended = subprocess.run([sys.executable, "script.py"], capture_output=True, **options)
        assert (ended.returncode, ended.stderr) == (0, "")
        return ended.stdout.splitlines()

    return run


def with_a_hidden_row(meeting):
    book = openpyxl.Workbook()
    book.active.append(["Member", *(question["number"] for question in meeting.questions)])
    for member in MEMBERS:
        book.active.append([member["name"], *("for" for _ in meeting.questions)])
    book.active.row_dimensions[3].hidden = True
    book.save(meeting.path / "votes.xlsx")
    meeting.data["votesFile"] = "votes.xlsx"
    for question in meeting.questions:
        del question["votes"]
    return meeting.save()


def codes(problems):
    return [problem.code for problem in problems]


def test_the_manuals_first_example_generates_and_finalizes(run_script, tmp_path):
    printed = run_script(example("python.md", "Python", "python"))

    assert printed == ["1 adopted", "2 adopted", "3 adopted", "Finalized version 1"]
    assert "purchase of crane 2" in text_in(tmp_path / "minutes/extracts/2.docx")


def test_the_manuals_example_of_an_error(run_script):
    [printed] = run_script(example("python.md", "Errors", "python"))

    assert printed.startswith("SOURCE_NOT_FOUND ")
    assert "no-such-folder" in printed


def test_the_manuals_example_of_an_event_loop(run_script):
    assert run_script(example("python.md", "In an application", "python")) == ["Version 1"]


def test_it_prints_nothing_and_leaves_the_process_as_it_was(run_script):
    assert run_script(PROCESS_STATE) == []


def test_importing_the_package_loads_none_of_it():
    assert not {"minutary_cli", "pydantic"} & loaded_by("import minutary")


def test_two_threads_generate_at_once(tmp_path):
    meetings = [MeetingFolder(tmp_path / str(size), size) for size in (1, 2)]
    with ThreadPoolExecutor(2) as threads:
        records = list(threads.map(minutary.generate, meetings, [tmp_path / "a", tmp_path / "b"]))

    assert [len(record.questions) for record in records] == [1, 2]
    assert "crane 2" not in text_in(tmp_path / "a/protocol.docx")
    assert "crane 2" in text_in(tmp_path / "b/protocol.docx")


async def test_the_readers_warnings_reach_a_caller_in_a_running_loop(cranes, out):
    folder = with_a_hidden_row(cranes)

    found = minutary.check(folder)
    assert (found, codes(found.warnings)) == ([], ["SHEET_HIDDEN"])
    assert codes(minutary.generate(folder, out).warnings) == ["SHEET_HIDDEN"]


def test_an_error_carries_the_warnings_given_before_it(cranes, tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(Refusal, match="Not a directory") as raised:
        minutary.generate(with_a_hidden_row(cranes), tmp_path / "file")
    assert codes(raised.value.warnings) == ["SHEET_HIDDEN"]


def test_check_returns_the_problems_that_generate_raises(cranes, out):
    for number in "13":
        (cranes.path / f"drafts/{number}.docx").unlink()

    problems = minutary.check(cranes)
    assert [(each.code, each.question) for each in problems] == [
        (ErrorCode.SOURCE_NOT_FOUND, number) for number in "13"
    ]
    with pytest.raises(Problems) as raised:
        minutary.generate(cranes, out)
    assert list(raised.value.problems) == problems
