import asyncio
import threading

from minutary.runtime.thread_batcher import ThreadBatcher


async def test_calls_made_together_share_trips_and_get_their_own_results():
    finished = []
    trips = ThreadBatcher(str.upper, seats=2, finish=finished.append)
    assert await asyncio.gather(*map(trips, "abc")) == ["A", "B", "C"]
    assert sorted(finished) == [["A", "B"], ["C"]]


async def test_a_call_that_raises_fails_alone():
    finished = []
    trips = ThreadBatcher(int, seats=3, finish=finished.append)
    one, bad, two = await asyncio.gather(*map(trips, "1x2"), return_exceptions=True)
    assert (one, type(bad), two, finished) == (1, ValueError, 2, [[1, 2]])


async def test_no_call_succeeds_on_a_trip_that_cant_be_finished():
    trips = ThreadBatcher(int, seats=2, finish=lambda _: 1 / 0)
    outcomes = await asyncio.gather(*map(trips, "12"), return_exceptions=True)
    assert [type(each) for each in outcomes] == [ZeroDivisionError] * 2


async def test_a_caller_that_gives_up_leaves_the_others_their_results():
    gate = threading.Event()
    trips = ThreadBatcher(lambda item: gate.wait(60) and item, seats=2)
    impatient, patient = (asyncio.create_task(trips(item)) for item in "ab")
    await asyncio.sleep(0)
    impatient.cancel()
    gate.set()
    assert await patient == "b"
