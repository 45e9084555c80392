"""The orchestrator's settings: retries, deadlines and concurrency."""

from datetime import timedelta
from typing import Literal

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from minutary.runtime.deadline_settings import DeadlineSettings
from minutary_orchestrator.saga.policy import SagaRules


class SagaSettings(DeadlineSettings):
    """Orchestrator"""

    window: PositiveInt = 64
    """Questions of one task that may be with the synthesizers at once."""
    retries: NonNegativeInt = 5
    """How often a step or a question is tried again while a link is down or nobody answers."""
    retry_seconds: PositiveFloat = 2
    """The wait before the first retry. It doubles each time, up to five minutes."""
    when_retries_run_out: Literal["fail", "suspend"] = "fail"
    """A suspended task stays IN_PROGRESS until it is resumed, cancelled or past its deadline."""
    question_seconds: PositiveFloat = 300
    """How long a question's request may go unanswered before it is sent again. One that is still
    in a queue is never sent again."""
    lease_seconds: PositiveFloat = 30
    """How long after an orchestrator dies another takes up its loading or assembling."""
    steps_at_once: PositiveInt = 8
    """Tasks that one orchestrator loads, shortens or assembles at once."""

    @property
    def rules(self) -> SagaRules:
        return SagaRules(
            window=self.window,
            retries=self.retries,
            first_retry=timedelta(seconds=self.retry_seconds),
            suspend=self.when_retries_run_out == "suspend",
            question_time=timedelta(seconds=self.question_seconds),
            task_time=timedelta(seconds=self.task_seconds),
        )
