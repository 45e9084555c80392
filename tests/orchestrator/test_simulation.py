"""The pure saga in a world that repeats, reorders, delays and loses its messages."""

import heapq
import random
from collections import Counter
from itertools import count
from uuid import UUID

import pytest

from minutary.events import Fault
from minutary_orchestrator.saga import effects as do
from minutary_orchestrator.saga import messages as on
from minutary_orchestrator.saga.process import decide, start
from minutary_orchestrator.saga.state import Saga
from minutary_orchestrator.saga.step import Step
from tests.orchestrator.sagas import BEGINNING, PIECE, PROBLEM, plan, rules, seconds

SCHEDULES = 3000


class World:
    """Several tasks on one clock. A kind world delays and repeats, but loses and fails nothing."""

    def __init__(self, seed):
        self.random, self.now, self.queue, self.order = random.Random(seed), BEGINNING, [], count()
        self.kind = seed % 4 == 0
        self.loss, self.failure = (0, 0) if self.kind else self.random.choices([0, 0.1, 0.4], k=2)
        self.tasks = [Task(self) for _ in range(self.random.randint(1, 3))]

    def chance(self, share):
        return self.random.random() < share

    def post(self, task, message, delay=None):
        if delay is None:
            delay = self.random.uniform(0, 200 if self.chance(0.1) else 3)
        heapq.heappush(self.queue, (self.now + seconds(delay), next(self.order), task, message))

    def answer(self, task, message):
        if not self.chance(self.loss):
            self.post(task, message)
            while self.chance(0.25):
                self.post(task, message)

    def run(self):
        for _ in range(10_000):
            alarms = [(task.saga.wake_at, -1, task) for task in self.tasks if task.saga.wake_at]
            alarm = min(alarms, key=lambda each: each[0], default=None)
            if alarm and (not self.queue or alarm[0] <= self.queue[0][0]):
                self.now = max(self.now, alarm[0])
                alarm[2].receive(on.Tick())
            elif self.queue:
                self.now, _, task, message = heapq.heappop(self.queue)
                task.receive(message)
            else:
                return
        pytest.fail("the sagas never came to rest")


class Task:
    """Plays the store and the workers for one saga, and checks all that it is asked to do."""

    def __init__(self, world):
        pick = world.random
        self.world, self.plan = world, plan(pick.randint(0, 7), pick.randint(0, 1))
        self.rules = rules(
            window=pick.randint(1, 4),
            retries=9 if world.kind else pick.randint(0, 3),
            suspend=world.chance(0.4),
            task_time=seconds(9000 if world.kind else pick.choice([100, 1500])),
        )
        self.done, self.sent, self.extracted = Counter(), set(), set()
        self.ending, self.was_suspended = None, False
        self.saga, effects = start(UUID(int=pick.getrandbits(128)), self.rules, world.now)
        self.carry_out(effects)
        for message, share in ((on.Cancel(), 0.15), (on.Abandon(PROBLEM), 0.03)):
            if not world.kind and world.chance(share):
                world.post(self, message, pick.uniform(0, 60))
        for stray in (on.Resume(), on.Tick()):
            world.post(self, stray)

    def receive(self, message):
        before = self.saga
        if self.world.chance(0.2):  # The next message goes to another replica.
            before = Saga.model_validate_json(before.model_dump_json())
            assert before == self.saga
        self.saga, effects = decide(before, message, self.world.now)
        if self.ending:
            assert (self.saga, effects) == (before, [])
        if before.suspended and not isinstance(message, on.Resume):
            assert not any(isinstance(effect, do.Send) for effect in effects)
        if isinstance(message, on.Tick) and before.wake_at and self.world.now < before.wake_at:
            assert (self.saga, effects) == (before, [])
        if isinstance(message, on.Cancel):
            assert self.saga.step is Step.END
        if self.saga.suspended and not before.suspended:
            assert self.rules.suspend
            self.was_suspended = True
            if self.world.chance(0.7):
                self.world.answer(self, on.Resume())
        self.carry_out(effects)
        assert len(self.saga.open) <= self.rules.window
        assert bool(self.ending) == (self.saga.wake_at is None)
        assert self.ending or self.world.now <= self.saga.deadline

    def carry_out(self, effects):
        for effect in effects:
            assert not self.ending
            self.done[type(effect)] += 1
            match effect:
                case do.Send():
                    self.work_on(effect)
                case do.SaveExtract(turn):
                    assert turn not in self.extracted
                    assert not self.done[do.KeepExtracts]
                    self.extracted.add(turn)
                case do.KeepExtracts():
                    assert self.extracted == set(range(self.plan.summary.missing))
                case do.Record():
                    assert self.done[do.SavePlan] == self.done[do.KeepExtracts] == 1
                    assert self.done[do.SaveBlocks] == self.plan.summary.uncut
                    self.receive(on.Recorded("protocol"))
                case do.Complete():
                    assert self.done[do.Record] == 1
                    self.ending = "COMPLETED"
                case do.Fail(problem):
                    assert not self.done[do.Record]
                    self.ending = problem.code

    def work_on(self, send):
        assert send not in self.sent
        assert send.turn not in self.extracted
        self.sent.add(send)
        if send.step is Step.EXTRACT:
            asked = {each.turn for each in self.sent if each.step is Step.EXTRACT}
            assert len(asked - self.extracted) <= self.rules.window
            assert send.turn < self.plan.summary.missing
        results = {
            Step.LOAD: on.Loaded(send.attempt, self.plan),
            Step.EXTRACT: on.Extracted(send.turn, PIECE),
            Step.SHORTEN: on.Shortened(send.attempt, {}),
            Step.ASSEMBLE: on.Assembled(send.attempt, "edition"),
        }
        # A request that is delivered twice may end differently each time.
        for _ in range(1 + self.world.chance(0.2)):
            reply = results[send.step]
            if self.world.chance(self.world.failure):
                (fault,) = self.world.random.choices(list(Fault), [1, 8, 2, 1])
                wait = self.world.random.choice([None, 20])
                reply = on.Failed(send.step, send.turn, send.attempt, fault, PROBLEM, wait)
            self.world.answer(self, reply)


def test_every_task_ends_once_and_whole_under_any_schedule():
    seen = Counter()
    for seed in range(SCHEDULES):
        world = World(seed)
        try:
            world.run()
            for task in world.tasks:
                assert task.done[do.Complete] + task.done[do.Fail] == 1
                assert task.ending == "COMPLETED" or not world.kind
                seen[task.ending, task.was_suspended] += 1
        except AssertionError as error:
            error.add_note(f"seed {seed}")
            raise
    endings = ("COMPLETED", "CANCELLED", "TIMED_OUT", PROBLEM.code)
    assert set(seen) == {(ending, suspended) for ending in endings for suspended in (True, False)}
