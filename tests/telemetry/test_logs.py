"""Logs are configured once for a process, so each test has one of its own."""

import json
import os
import pty
import subprocess
import sys

import pytest

from tests.support.systems import clean_environment

START = """
import asyncio, logging, warnings, structlog
from minutary.telemetry.logs import configure_logs
configure_logs("api-gateway")
log, private = structlog.get_logger(), "Ruth Ames".upper()
"""


def run(code, stderr=subprocess.PIPE, **variables):
    command, environment = [sys.executable, "-c", START + code], clean_environment(**variables)
    return subprocess.run(command, env=environment, stderr=stderr, text=True).stderr


def test_whoever_raises_or_logs_it_an_errors_text_stays_out():
    written = run("""
def fail(name):
    try:
        {}[name]
    except KeyError as error:
        raise ValueError(name) from error

async def forget():
    asyncio.get_running_loop().call_soon(fail, private)
    asyncio.create_task(asyncio.to_thread(fail, private))
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

try:
    fail(private)
except ValueError:
    log.exception("ours")
    logging.getLogger("library").exception("can't read %s", private)
warnings.warn(private)
asyncio.run(forget())
fail(private)
""")
    assert "RUTH" not in written
    ours, library, warning, callback, crash = map(json.loads, written.splitlines())
    assert (library["logger"], warning["event"]) == ("library", "UserWarning")
    for line in (ours, library, callback, crash):
        assert line["service"] == "api-gateway"
        assert line["exception"].startswith("ValueError\n")
        assert "in fail\ncaused by\nKeyError" in line["exception"]


def test_a_terminal_gets_readable_lines():
    ours, theirs = pty.openpty()
    run("log.info('task submitted', taskId='7')", stderr=theirs)
    line = os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)
    assert "task submitted" in line
    assert "{" not in line


def test_the_level_and_the_form_are_settings():
    code = "log.info('minor'); log.warning('major', taskId='7')"
    (line,) = run(code, MINUTARY_LOG_LEVEL="WARNING", MINUTARY_LOG_FORMAT="text").splitlines()
    assert "major" in line
    assert "taskId=7" in line


@pytest.mark.parametrize("log", ["closed", "full", "broken pipe", "blocked pipe"])
def test_a_log_that_cannot_be_written_stops_nothing(log):
    code = "for line in range(12_000): log.info('working', line=line)\nprint('finished')"
    reading, writing = os.pipe()
    with open(reading) as reader, open(writing, "w") as pipe, open("/dev/full", "w") as full:  # noqa: PTH123
        if log == "broken pipe":
            reader.close()
        ended = subprocess.run(
            [sys.executable, "-c", START + code],
            env=clean_environment(),
            stdout=subprocess.PIPE,
            stderr=full if log == "full" else pipe,
            preexec_fn=lambda: log == "closed" and os.close(2),
        )
    assert (ended.returncode, ended.stdout) == (0, b"finished\n")


def test_a_log_that_can_be_written_again_says_how_many_lines_it_lost():
    written = run("""
import os
from minutary.telemetry import log_output
log_output.WRITE_SECONDS = 60
working = os.dup(2)
os.dup2(os.open("/dev/full", os.O_WRONLY), 2)
log.info("lost"), log.info("lost")
os.dup2(working, 2)
log.info("first"), log.info("second")
""")
    notice, *others = map(json.loads, written.strip().splitlines())
    assert (notice["event"], notice["lines"]) == ("log lines were lost", 2)
    assert [line["event"] for line in others] == ["first", "second"]
