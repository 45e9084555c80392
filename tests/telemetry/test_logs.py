"""Logs are configured once for a process, so each test has one of its own."""

import json
import os
import pty
import subprocess
import sys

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
