import asyncio

import pytest

from minutary_synthesizer.reply_batcher import ReplyBatcher

NEVER = 1e12


async def begun(batcher, count):
    """Futures for that many pieces of work, and the tasks that await them."""
    works = [asyncio.get_running_loop().create_future() for _ in range(count)]
    tasks = [asyncio.create_task(batcher.batched(work)) for work in works]
    await asyncio.sleep(0)
    return works, tasks


async def test_a_lone_reply_leaves_at_once():
    assert await ReplyBatcher(NEVER).batched(asyncio.sleep(0, "alone")) == "alone"


@pytest.mark.parametrize("ending", ["result", "error"])
async def test_a_reply_waits_for_the_work_under_way_however_it_ends(ending):
    (quick, slow), (first, second) = await begun(ReplyBatcher(NEVER), 2)
    quick.set_result("quick")
    assert not (await asyncio.wait([first], timeout=0.01))[0]
    slow.set_result("slow") if ending == "result" else slow.set_exception(OSError())
    assert (await asyncio.gather(first, second, return_exceptions=True))[0] == "quick"


async def test_work_that_hangs_holds_a_reply_only_until_the_beat():
    (quick, _), (first, second) = await begun(ReplyBatcher(0.01), 2)
    quick.set_result("quick")
    assert await first == "quick"
    assert second.cancel()
