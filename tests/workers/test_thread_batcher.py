import asyncio
import threading

from minutary.runtime.thread_batcher import ThreadBatcher


async def test_calls_made_together_share_batches_and_get_their_own_results():
    finished = []
    batcher = ThreadBatcher(str.upper, batch_size=2, finish=finished.append)
    assert await asyncio.gather(*map(batcher, "abc")) == ["A", "B", "C"]
    assert sorted(finished) == [["A", "B"], ["C"]]


async def test_a_call_that_raises_fails_alone():
    finished = []
    batcher = ThreadBatcher(int, batch_size=3, finish=finished.append)
    one, bad, two = await asyncio.gather(*map(batcher, "1x2"), return_exceptions=True)
    assert (one, type(bad), two, finished) == (1, ValueError, 2, [[1, 2]])


async def test_no_call_succeeds_in_a_batch_that_cant_be_finished():
    batcher = ThreadBatcher(int, batch_size=2, finish=lambda _: 1 / 0)
    outcomes = await asyncio.gather(*map(batcher, "12"), return_exceptions=True)
    assert [type(each) for each in outcomes] == [ZeroDivisionError] * 2


async def test_a_caller_that_gives_up_leaves_the_others_their_results():
    gate = threading.Event()
    batcher = ThreadBatcher(lambda item: gate.wait(60) and item, batch_size=2)
    impatient, patient = (asyncio.create_task(batcher(item)) for item in "ab")
    await asyncio.sleep(0)
    impatient.cancel()
    gate.set()
    assert await patient == "b"
