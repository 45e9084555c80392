"""The retry policy: what each step does about each kind of failure."""

import random
from datetime import timedelta
from enum import Enum, auto

from minutary.events import Fault
from minutary.serialization.base_model import Model
from minutary_orchestrator.saga.step import Step


class Policy(Enum):
    FAIL = auto()
    """Fail the task at once."""
    RETRY = auto()
    """Try again with backoff, up to the retry limit; then fail, or suspend if so set."""
    RETRY_TWICE = auto()
    """Try twice more, in case a process was merely killed; then fail."""


FAIL, RETRY, RETRY_TWICE = Policy

# Nothing needs compensating: a task shows no one its work until it is whole, and the janitor
# removes the files of one that failed. In the extract step, NO_ANSWER means that a question's
# deadline passed; in the others, that several orchestrators in turn stopped while running the step.
_FAULTS = (Fault.REFUSED, Fault.LINK_DOWN, Fault.CRASHED, Fault.NO_ANSWER)
POLICY = {
    Step.LOAD: dict(zip(_FAULTS, (FAIL, RETRY, RETRY_TWICE, RETRY_TWICE), strict=True)),
    Step.EXTRACT: dict(zip(_FAULTS, (FAIL, RETRY, RETRY_TWICE, RETRY), strict=True)),
    Step.SHORTEN: dict(zip(_FAULTS, (FAIL, RETRY, RETRY_TWICE, RETRY_TWICE), strict=True)),
    Step.ASSEMBLE: dict(zip(_FAULTS, (FAIL, RETRY, RETRY_TWICE, RETRY_TWICE), strict=True)),
}
LONGEST_BACKOFF = timedelta(minutes=5)


class SagaRules(Model):
    """A task keeps the rules that it started under, whatever the settings become."""

    window: int
    retries: int
    first_retry: timedelta
    suspend: bool
    question_time: timedelta
    task_time: timedelta

    def backoff(self, failures: int, retry_after: float | None, seed: str) -> timedelta:
        doubled = min(self.first_retry * 2 ** min(failures - 1, 20), LONGEST_BACKOFF)
        asked = min(retry_after or 0, self.task_time.total_seconds())
        jitter = random.Random(seed).random()
        return max(doubled / 2, timedelta(seconds=max(asked, 0))) + doubled / 2 * jitter


class RetryDecision(Enum):
    RETRY = auto()
    SUSPEND = auto()
    FAIL = auto()


def decide_retry(rules: SagaRules, step: Step, fault: Fault, times: int) -> RetryDecision:
    """Decides what follows a failure. `times` counts this kind of fault, this one included."""
    match POLICY[step][fault]:
        case Policy.RETRY if times <= rules.retries:
            return RetryDecision.RETRY
        case Policy.RETRY if rules.suspend:
            return RetryDecision.SUSPEND
        case Policy.RETRY_TWICE if times <= 2:
            return RetryDecision.RETRY
    return RetryDecision.FAIL
