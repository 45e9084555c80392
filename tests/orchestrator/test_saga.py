from uuid import uuid4

import pytest

from minutary.events import Fault
from minutary_orchestrator.saga import effects as do
from minutary_orchestrator.saga import messages as on
from minutary_orchestrator.saga.policy import POLICY
from minutary_orchestrator.saga.process import decide, start
from minutary_orchestrator.saga.step import WHOLE, Step
from tests.orchestrator.sagas import BEGINNING, PIECE, PROBLEM, plan, rules, seconds


class Run:
    def __init__(self, missing=None, uncut=0, **changes):
        self.now = BEGINNING
        self.saga, self.first = start(uuid4(), rules(**changes), self.now)
        if missing is not None:
            self.first = self.tell(on.Loaded(1, plan(missing, uncut)))[1:]

    def tell(self, message):
        self.saga, effects = decide(self.saga, message, self.now)
        return effects

    def wake(self):
        self.now = self.saga.wake_at
        return self.tell(on.Tick())

    def fail(self, fault, turn=0, retry_after=None):
        attempt = self.saga.open[turn].number
        return self.tell(on.Failed(self.saga.step, turn, attempt, fault, PROBLEM, retry_after))

    def exhaust(self, fault=Fault.LINK_DOWN, turn=0):
        for _ in range(2):
            self.fail(fault, turn)
            self.wake()
        return self.fail(fault, turn)


def test_it_goes_through_the_four_steps():
    run = Run()
    assert run.first == [do.Send(Step.LOAD, WHOLE, 1)]
    assert run.tell(on.Loaded(1, plan(1, 1))) == [
        do.SavePlan(plan(1, 1)),
        do.Send(Step.EXTRACT, 0, 1),
    ]
    assert run.tell(on.Extracted(0, PIECE)) == [
        do.SaveExtract(0, PIECE),
        do.KeepExtracts(),
        do.Send(Step.SHORTEN, WHOLE, 1),
    ]
    assert run.tell(on.Shortened(1, {1: PIECE})) == [
        do.SaveBlocks({1: PIECE}),
        do.Send(Step.ASSEMBLE, WHOLE, 1),
    ]
    assert run.tell(on.Assembled(1, "edition")) == [do.Record("edition", 1)]
    assert run.tell(on.Recorded("protocol")) == [do.Complete("protocol")]
    assert run.saga.wake_at is None


def test_with_nothing_missing_it_requests_nothing():
    assert Run(missing=0).first == [do.KeepExtracts(), do.Send(Step.ASSEMBLE, WHOLE, 1)]


def test_each_reply_makes_room_in_the_window_once():
    run = Run(missing=5)
    assert [send.turn for send in run.first] == [0, 1]
    assert run.tell(on.Extracted(1, PIECE))[1:] == [do.Send(Step.EXTRACT, 2, 1)]
    assert run.tell(on.Extracted(1, PIECE)) == []


def test_bad_data_fail_at_once_and_late_replies_change_nothing():
    run = Run(missing=5)
    assert run.fail(Fault.REFUSED) == [do.Fail(PROBLEM, 0)]
    assert run.tell(on.Extracted(1, PIECE)) == run.tell(on.Cancel()) == []


def test_waits_double_and_differ_from_task_to_task():
    waits = []
    for _ in range(20):
        run = Run(missing=1, retries=3)
        for longest in (2, 4, 8):
            run.fail(Fault.LINK_DOWN)
            waits.append(run.saga.wake_at - run.now)
            assert seconds(longest / 2) <= waits[-1] <= seconds(longest)
            assert run.tell(on.Tick()) == []
            assert [type(effect) for effect in run.wake()] == [do.Send]
    assert len(set(waits)) > 50


@pytest.mark.parametrize(("asked", "least"), [(90, 90), (-5, 1), (float("inf"), 3600)])
def test_retry_after_is_honoured_up_to_the_deadline(asked, least):
    run = Run(missing=1)
    run.fail(Fault.LINK_DOWN, retry_after=asked)
    assert seconds(least) <= run.saga.wake_at - run.now <= seconds(least + 1)


def test_an_earlier_attempts_failure_is_ignored_but_its_extract_is_taken():
    run = Run(missing=1)
    run.wake()
    assert run.wake() == [do.Send(Step.EXTRACT, 0, 2)]
    assert run.tell(on.Failed(Step.EXTRACT, 0, 1, Fault.REFUSED, PROBLEM)) == []
    assert do.KeepExtracts() in run.tell(on.Extracted(0, PIECE))


def test_a_question_is_not_sent_again_while_it_may_be_in_a_queue():
    run = Run(missing=1)
    while (wake_at := run.saga.wake_at) < BEGINNING + seconds(3000):
        run.now = wake_at
        assert run.tell(on.Tick(cleared_until=BEGINNING - seconds(1))) == []
    run.now = wake_at
    (retry,) = run.tell(on.Tick(cleared_until=BEGINNING))
    assert retry.failure.fault is Fault.NO_ANSWER
    assert run.wake() == [do.Send(Step.EXTRACT, 0, 2)]
    run.now = run.saga.wake_at
    assert run.tell(on.Tick(cleared_until=BEGINNING)) == []


def test_when_retries_run_out_the_task_fails():
    assert Run(missing=1).exhaust() == [do.Fail(PROBLEM, 0)]


def test_a_crash_is_never_a_reason_to_suspend():
    assert Run(missing=1, suspend=True, retries=9).exhaust(Fault.CRASHED) == [do.Fail(PROBLEM, 0)]


def test_a_suspended_task_sends_nothing_until_it_is_resumed():
    run = Run(missing=3, suspend=True)
    assert run.exhaust() == []
    assert run.saga.suspended == PROBLEM
    assert run.tell(on.Extracted(1, PIECE)) == [do.SaveExtract(1, PIECE)]
    assert run.tell(on.Resume()) == [do.Send(Step.EXTRACT, 0, 4), do.Send(Step.EXTRACT, 2, 1)]
    assert run.tell(on.Resume()) == []
    assert [type(effect) for effect in run.fail(Fault.LINK_DOWN)] == [do.NoteRetry]


def test_a_suspended_task_fails_at_its_deadline_and_says_why():
    run = Run(suspend=True)
    run.exhaust(turn=WHOLE)
    (failed,) = run.wake()
    assert run.now == BEGINNING + seconds(3600)
    assert failed.problem.code == "TIMED_OUT"
    assert PROBLEM.message in failed.problem.message


def test_deciding_leaves_the_given_state_alone():
    saga = Run(missing=3).saga
    stored = saga.model_dump_json()
    decide(saga, on.Extracted(0, PIECE), BEGINNING)
    assert saga.model_dump_json() == stored


def test_every_step_has_a_policy_for_every_fault():
    assert {step: set(row) for step, row in POLICY.items()} == {
        step: set(Fault) for step in Step if step is not Step.END
    }
