"""The saga's state machine: load, ensure extracts, shorten, assemble.

`start` and `decide` are pure. They give the saga's next state and what must be done, and the
caller stores both in one transaction.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from uuid import UUID

from minutary.errors import ErrorCode, Problem
from minutary.events import Fault
from minutary.locales.messages import followed_by, message
from minutary_orchestrator.saga import effects as do
from minutary_orchestrator.saga import messages as on
from minutary_orchestrator.saga.policy import RetryDecision, SagaRules, decide_retry
from minutary_orchestrator.saga.state import VERSION, Attempt, Saga
from minutary_orchestrator.saga.step import WHOLE, Step

Effects = Iterator[do.Effect]
CANCELLED = Problem(
    code=ErrorCode.CANCELLED, message=message("saga.cancelled", "The task was cancelled.")
)
UNANSWERED = Problem(
    code=ErrorCode.TIMED_OUT, message=message("saga.unanswered", "No synthesizer answered in time.")
)
RECHECK_DELAY = timedelta(seconds=30)


def start(task_id: UUID, rules: SagaRules, now: datetime) -> tuple[Saga, list[do.Effect]]:
    saga = Saga(task_id=task_id, rules=rules, deadline=now + rules.task_time, step_began=now)
    return saga, list(_enter(saga, Step.LOAD, now))


def decide(saga: Saga, received: on.SagaMessage, now: datetime) -> tuple[Saga, list[do.Effect]]:
    """Returns the next state and its effects. A repeated or late message changes nothing."""
    saga = saga.fork()
    return saga, [] if saga.step is Step.END else list(_react(saga, received, now))


def _react(saga: Saga, received: on.SagaMessage, now: datetime) -> Effects:
    match received:
        case on.Loaded(attempt, plan) if saga.awaits(Step.LOAD, WHOLE, attempt):
            saga.loaded, saga.version = plan.summary, VERSION
            yield do.SavePlan(plan)
            yield from _enter(saga, Step.EXTRACT, now)
        case on.Extracted(turn, piece) if saga.step is Step.EXTRACT and turn in saga.open:
            del saga.open[turn]
            yield do.SaveExtract(turn, piece)
            yield from _ensure_extracts(saga, now)
        case on.Shortened(attempt, pieces) if saga.awaits(Step.SHORTEN, WHOLE, attempt):
            yield do.SaveBlocks(pieces)
            yield from _enter(saga, Step.ASSEMBLE, now)
        case on.Assembled(attempt, edition, entry) if saga.awaits(Step.ASSEMBLE, WHOLE, attempt):
            yield do.Record(edition, attempt, entry)
        case on.Recorded(protocol) if saga.step is Step.ASSEMBLE:
            yield from _end(saga, do.Complete(protocol), now)

        case on.Failed(step, turn, attempt) if saga.awaits(step, turn, attempt):
            yield from _recover(saga, received, now)
        case on.Abandon(problem):
            yield from _end(saga, do.Fail(problem), now)
        case on.Cancel():
            yield from _end(saga, do.Fail(CANCELLED), now)
        case on.Resume() if saga.suspended:
            yield from _resume(saga, now)
        case on.Tick() if now >= saga.deadline:
            yield from _end(saga, do.Fail(_out_of_time(saga)), now)
        case on.Tick(cleared_until) if not saga.suspended:
            yield from _wake(saga, now, cleared_until)


def _enter(saga: Saga, step: Step, now: datetime) -> Effects:
    saga.step, saga.step_began, saga.open = step, now, {}
    if step is Step.EXTRACT:
        yield from _ensure_extracts(saga, now)
    else:
        yield _send(saga, WHOLE, Attempt(), now)


def _ensure_extracts(saga: Saga, now: datetime) -> Effects:
    if saga.suspended:
        return
    while saga.sent < saga.summary.missing and len(saga.open) < saga.rules.window:
        yield _send(saga, saga.sent, Attempt(), now)
        saga.sent += 1
    if not saga.open:
        yield do.KeepExtracts()
        yield from _enter(saga, Step.SHORTEN if saga.summary.uncut else Step.ASSEMBLE, now)


def _send(saga: Saga, turn: int, last: Attempt, now: datetime) -> do.Send:
    # A step that runs in an orchestrator is watched by its lease instead.
    due = None if turn == WHOLE else now + saga.rules.question_time
    saga.open[turn] = attempt = last.next(due)
    return do.Send(saga.step, turn, attempt.number)


def _recover(saga: Saga, failure: on.Failed, now: datetime) -> Effects:
    attempt = saga.open[failure.turn].failed(failure.fault)
    match decide_retry(saga.rules, saga.step, failure.fault, attempt.faults[failure.fault]):
        case RetryDecision.RETRY:
            seed = f"{saga.task_id} {failure.turn} {attempt.number}"
            wait = saga.rules.backoff(attempt.failures, failure.retry_after, seed)
            saga.open[failure.turn] = attempt.until(now + wait)
            yield do.NoteRetry(failure)
        case RetryDecision.SUSPEND:
            saga.open[failure.turn] = attempt
            saga.suspended = saga.suspended or failure.problem
        case RetryDecision.FAIL:
            yield from _end(saga, do.Fail(failure.problem, failure.turn), now)


def _wake(saga: Saga, now: datetime, cleared_until: datetime | None) -> Effects:
    for turn, attempt in list(saga.open.items()):
        if saga.step is Step.END or saga.suspended or not attempt.is_due(now):
            continue
        sent = attempt.queued_since or (attempt.due or now) - saga.rules.question_time
        if not attempt.under_way:
            yield _send(saga, turn, attempt, now)
        elif cleared_until and sent > cleared_until:
            wait = min(saga.rules.question_time, RECHECK_DELAY)
            saga.open[turn] = attempt.put_off(now + wait, sent)
        else:
            silence = on.Failed(saga.step, turn, attempt.number, Fault.NO_ANSWER, UNANSWERED)
            yield from _recover(saga, silence, now)


def _resume(saga: Saga, now: datetime) -> Effects:
    saga.suspended = None
    for turn, attempt in list(saga.open.items()):
        yield _send(saga, turn, Attempt(number=attempt.number), now)
    if saga.step is Step.EXTRACT:
        yield from _ensure_extracts(saga, now)


def _end(saga: Saga, how: do.Complete | do.Fail, now: datetime) -> Effects:
    saga.step, saga.step_began, saga.open, saga.suspended = Step.END, now, {}, None
    yield how


def _out_of_time(saga: Saga) -> Problem:
    text = message(
        "saga.deadline_passed", "The task did not finish by its deadline (MINUTARY_TASK_SECONDS)."
    )
    if cause := saga.suspended:
        why = message("saga.was_suspended", "It was suspended: {reason}", reason=cause.message)
        text = followed_by(text, why)
    return Problem(code=ErrorCode.TIMED_OUT, message=text)
