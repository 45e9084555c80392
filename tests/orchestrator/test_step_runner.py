"""Long steps, and sagas, shared between orchestrators through the database."""

import asyncio
import json
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta

import pytest

from minutary.errors import LinkDown
from minutary.events import Topic
from minutary.runtime import clock
from minutary.runtime.concurrency import cancel
from minutary.store import outbox, tasks
from minutary_orchestrator import step_runner
from minutary_orchestrator.driver import SagaDriver
from minutary_orchestrator.saga import messages as on
from minutary_orchestrator.saga.step import Step
from minutary_orchestrator.settings import SagaSettings
from minutary_orchestrator.storage import sagas, work
from minutary_orchestrator.timers import run_timers
from tests.orchestrator.sagas import BEGINNING, plan
from tests.support.databases import a_request

SETTINGS = SagaSettings(lease_seconds=0.3, retry_seconds=0.001)
LONG, LAPSED = timedelta(hours=1), timedelta(0)


@pytest.fixture
def driver(database):
    return SagaDriver(database, SETTINGS.rules)


@pytest.fixture
async def task_id(driver):
    request = a_request()
    await driver.tell(request.task_id, [], request=request)
    return request.task_id


async def claim(database, term):
    async with database.begin() as tx:
        return await work.claim(tx, 10, term)


async def task_once(database, task_id, phase):
    async with asyncio.timeout(60):
        while True:
            async with database.begin() as tx:
                if (task := await tasks.find(tx, task_id)).phase == phase:
                    return task
            await asyncio.sleep(0.01)


@asynccontextmanager
async def orchestrating(driver, load, settings=SETTINGS):
    stop, steps = asyncio.Event(), {Step.LOAD: load}
    parts = step_runner.StepRunner(driver, steps, settings, stop).run(), run_timers(driver, stop)
    running = asyncio.gather(*parts)
    try:
        yield
        stop.set()
        await running
    finally:
        await cancel(running)


class EndlessStep:
    def __init__(self):
        self.begun, self.dropped = asyncio.Event(), asyncio.Event()

    async def __call__(self, _):
        self.begun.set()
        try:
            await asyncio.Event().wait()
        finally:
            self.dropped.set()


async def test_work_is_leased_to_one_orchestrator_until_the_lease_lapses(database, task_id):
    (dead,) = await claim(database, LAPSED)
    one, other = await asyncio.gather(claim(database, LONG), claim(database, LONG))
    (lease,) = one + other
    assert (lease.task_id, lease.attempt, lease.claims) == (task_id, 1, 2)
    async with database.begin() as tx:
        assert [await work.renew(tx, each, LONG) for each in (dead, lease)] == [False, True]


@pytest.mark.parametrize("empty_database", ["postgresql"], indirect=True)
@pytest.mark.parametrize("skew", [24 * LONG, -24 * LONG], ids=["ahead", "behind"])
async def test_an_orchestrators_own_clock_has_no_say_in_a_lease(driver, monkeypatch, skew):
    true_now, database = clock.now, driver.database

    @contextmanager
    def skewed():
        with monkeypatch.context() as patch:
            patch.setattr(clock, "now", lambda: true_now() + skew)
            yield

    with skewed():
        await driver.tell((request := a_request()).task_id, [], request=request)
    (lease,) = await claim(database, LONG)
    with skewed():
        assert await claim(database, LONG) == []
        async with database.begin() as tx:
            assert await work.renew(tx, lease, LONG)
    assert await claim(database, LONG) == []


async def test_an_orchestrator_that_stalled_past_its_lease_goes_on_with_the_step(driver, task_id):
    begun, finish = asyncio.Queue(), asyncio.Event()

    async def load(step_input):
        begun.put_nowait(step_input.task.id)
        await finish.wait()
        raise LinkDown("later", retry_after=1000)

    async with orchestrating(driver, load, SagaSettings(lease_seconds=3600)):
        assert await begun.get() == task_id
        async with driver.database.begin() as tx:
            await work.lapse_all(tx)
        await driver.tell((later := a_request()).task_id, [], request=later)
        first = await begun.get()
        finish.set()
    assert (first, begun.empty()) == (later.task_id, True)


async def test_a_step_that_was_done_twice_counts_once(driver, database, task_id):
    await asyncio.gather(*(driver.tell(task_id, [on.Loaded(1, plan(0))]) for _ in range(2)))
    assert [lease.step for lease in await claim(database, LONG)] == [Step.ASSEMBLE]


async def test_a_step_that_keeps_raising_fails_its_task_without_quoting_the_error(driver, task_id):
    attempts = []

    async def load(step_input):
        attempts.append(step_input.attempt)
        raise KeyError("Orlova")

    async with orchestrating(driver, load):
        task = await task_once(driver.database, task_id, "finished")
    assert (task.problem.code, attempts) == ("INTERNAL_ERROR", [1, 2, 3])
    assert "Orlova" not in task.problem.message


async def test_a_step_that_has_outlived_three_orchestrators_is_not_given_a_fourth(driver, task_id):
    for _ in range(3):
        await claim(driver.database, LAPSED)
    attempts = asyncio.Queue()

    async def load(step_input):
        attempts.put_nowait(step_input.attempt)
        raise LinkDown("later", retry_after=1000)

    async with orchestrating(driver, load):
        assert await attempts.get() == 2


async def test_cancel_stops_a_step_that_is_under_way(driver, task_id):
    async with orchestrating(driver, step := EndlessStep()):
        await step.begun.wait()
        await driver.tell(task_id, [on.Cancel()])
        await asyncio.wait_for(step.dropped.wait(), 60)
    assert await claim(driver.database, LONG) == []


async def test_a_failures_event_has_the_id_of_its_problem(driver, task_id):
    await driver.tell(task_id, [on.Cancel()])
    async with driver.database.begin() as tx:
        task = await tasks.find(tx, task_id)
        *_, last = (await outbox.after(tx, Topic.PROTOCOL_EVENTS, 0, 10)).values()
    assert last.decode().error_id == task.problem.id == "saga.cancelled"


async def test_a_stopping_orchestrator_gives_its_work_back(driver, task_id, monkeypatch):
    monkeypatch.setattr(step_runner, "DRAIN_SECONDS", 0)
    async with orchestrating(driver, step := EndlessStep()):
        await step.begun.wait()
    assert [lease.claims for lease in await claim(driver.database, LONG)] == [1]


async def test_a_saga_that_cant_be_read_fails_its_task(driver, task_id):
    async with driver.database.begin() as tx:
        await sagas.change(tx, task_id, saga="{}", wake_at=BEGINNING)
    async with orchestrating(driver, EndlessStep()):
        assert (await task_once(driver.database, task_id, "finished")).status == "FAILED"


async def test_a_newer_releases_saga_is_left_to_a_newer_orchestrator(driver, task_id):
    async with driver.database.begin() as tx:
        await sagas.change(tx, task_id, saga='{"version": 99}', wake_at=BEGINNING)
        await work.remove(tx, task_id)
        await tasks.create(tx, overdue := a_request())
        await sagas.change(tx, overdue.task_id, wake_at=clock.now())
    async with orchestrating(driver, step := EndlessStep()):
        await step.begun.wait()
        await driver.tell(overdue.task_id, [on.Cancel()])
    with pytest.raises(LinkDown, match="Upgrade this orchestrator"):
        await driver.tell(task_id, [on.Tick()])


async def test_a_task_keeps_its_rules_and_ignores_unknown_fields(database, task_id):
    async with database.begin() as tx:
        stored = json.loads((await sagas.read(tx, task_id)).saga) | {"addedLater": 1}
        await sagas.change(tx, task_id, saga=json.dumps(stored))
    await SagaDriver(database, SagaSettings(window=1).rules).tell(task_id, [on.Loaded(1, plan(0))])
    async with database.begin() as tx:
        saga = (await sagas.read(tx, task_id)).read_saga()
    assert (saga.step, saga.rules) == (Step.ASSEMBLE, SETTINGS.rules)


async def test_a_waiting_saga_writes_nothing(driver, database, task_id):
    before = await task_once(database, task_id, "loading")
    await driver.tell(task_id, [on.Tick(), on.Resume()])
    assert await task_once(database, task_id, "loading") == before
