"""A forked worker behaves as one that was started afresh. Only a lone thread can fork."""

import os
import subprocess
import sys

import psutil

from tests.support.waiting import ended, wait_until

SCRIPT = """
import asyncio, os, tempfile, time
from minutary.errors import WorkerLost
from minutary.workers.pool import Pool, PoolSettings

async def main(pool):
{body}

with Pool(PoolSettings(workers=2, worker_seconds=60), 1, may_fork=True) as pool:
    pool.grow()
    asyncio.run(main(pool))
"""


def started(tmp_path, *lines):
    script = SCRIPT.format(body="\n".join(f"    {line}" for line in lines))
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-u", "-c", script]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def test_one_that_dies_is_reported_and_replaced(tmp_path):
    with started(
        tmp_path,
        "try: await pool.run(os._exit, 7)",
        "except WorkerLost as lost: print(lost.message)",
        "print(await pool.run(abs, -3))",
    ) as owner:
        assert owner.stdout.read() == "the process working on it died (status 7).\n3\n"


def test_they_and_their_files_go_when_their_owner_is_killed(tmp_path):
    with started(
        tmp_path, "print(await pool.run(tempfile.mkdtemp))", "await pool.run(time.sleep, 60)"
    ) as owner:
        assert owner.stdout.readline().startswith(f"{tmp_path}/minutary-worker-")
        process = psutil.Process(owner.pid)
        children = process.children()
        assert sum(child.cmdline() == process.cmdline() for child in children) == 2
        owner.kill()
    wait_until(lambda: all(map(ended, children)))
    assert list(tmp_path.iterdir()) == []
