import asyncio
import os
import subprocess
import sys
import time

import psutil
import pytest

from minutary.errors import Refusal, WorkerCrashed
from minutary.meeting.filenames import inner_path
from minutary.workers.pool import Pool, PoolSettings
from tests.support.waiting import ended, wait_until


@pytest.fixture(scope="module")
def pool():
    with Pool(PoolSettings(workers=2, worker_seconds=100, worker_memory_bytes=2**30)) as running:
        yield running


async def test_work_is_done_in_another_process(pool):
    assert await pool.run(os.getpid) != os.getpid()
    assert await pool.run(print, "this is not a reply") is None


async def test_a_refusal_arrives_as_itself(pool):
    with pytest.raises(Refusal, match="not inside the meeting's folder"):
        await pool.run(inner_path, "../x")


async def test_our_own_error_is_told_by_its_type_and_quotes_no_data(pool):
    with pytest.raises(WorkerCrashed, match="ValueError") as raised:
        await pool.run(int, "Orlova")
    assert "Orlova" not in raised.value.message + raised.value.frames


async def test_a_dying_worker_costs_only_its_own_job(pool):
    jobs = pool.run(os._exit, 3), *(pool.run(abs, -n) for n in range(5))
    crash, *rest = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(crash, WorkerCrashed)
    assert "status 3" in crash.message
    assert rest == list(range(5))


async def test_a_hung_worker_is_killed_and_replaced(pool):
    with pytest.raises(Refusal, match="MINUTARY_WORKER_SECONDS") as raised:
        await pool.run(time.sleep, 1000, time_factor=0.002)
    assert raised.value.code == "TIMED_OUT"
    assert await pool.run(abs, -1) == 1


async def test_a_job_that_nobody_waits_for_is_stopped(pool):
    worker = psutil.Process(await pool.run(os.getpid))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.run(time.sleep, 1000), 1)
    wait_until(lambda: ended(worker), timeout=20)
    assert await pool.run(abs, -1) == 1


async def test_memory_is_capped(pool):
    with pytest.raises(Refusal, match="MINUTARY_WORKER_MEMORY_BYTES"):
        await pool.run(bytearray, 2**31)


def test_a_busy_worker_ends_with_a_parent_that_is_killed():
    """A pattern that backtracks lets no other thread of the worker run."""
    script = (
        "import asyncio\n"
        "from minutary.workers.pool import Pool, PoolSettings\n"
        "with Pool(PoolSettings(workers=1)) as pool:\n"
        "    job = 'import os, re; print(os.getpid(), flush=True); '\n"
        """    job += 're.match("(a+)+b", "a" * 36)'\n"""
        "    asyncio.run(pool.run(exec, job))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stderr.readline()))
        parent.kill()
    wait_until(lambda: ended(worker), timeout=20)
