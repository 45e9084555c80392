"""The saga's state between messages. Its JSON is a stored format.

Its size depends on the window and not on the agenda: the questions have rows of their own.
"""

from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import ConfigDict, Field

from minutary.errors import Problem
from minutary.events import Fault
from minutary.serialization.base_model import Model
from minutary_orchestrator.saga.plan import PlanSummary
from minutary_orchestrator.saga.policy import SagaRules
from minutary_orchestrator.saga.step import WHOLE, Step

VERSION = 2
"""It has the shape of 1. It keeps release 1.0.0 from a task whose templates that can't fill."""


class Attempt(Model):
    """The latest try at a step or a question."""

    number: int = 0
    under_way: bool = False
    due: datetime | None = None
    """When to stop waiting for its answer or, if it has failed, when to try again."""
    faults: dict[Fault, int] = Field(default_factory=dict)
    queued_since: datetime | None = None
    """When it was sent, if its `due` has been put off because it may be in a queue."""

    @property
    def failures(self) -> int:
        return sum(self.faults.values())

    def is_due(self, now: datetime) -> bool:
        return self.due is not None and self.due <= now

    def next(self, due: datetime | None) -> "Attempt":
        return Attempt(number=self.number + 1, under_way=True, due=due, faults=self.faults)

    def failed(self, fault: Fault) -> "Attempt":
        faults = self.faults | {fault: self.faults.get(fault, 0) + 1}
        return Attempt(number=self.number, faults=faults)

    def put_off(self, due: datetime, sent: datetime) -> Self:
        return self.model_copy(update={"due": due, "queued_since": sent})

    def until(self, due: datetime) -> Self:
        return self.model_copy(update={"due": due})


class Saga(Model):
    model_config = ConfigDict(frozen=False)

    version: int = VERSION
    task_id: UUID
    rules: SagaRules
    deadline: datetime
    step: Step = Step.LOAD
    step_began: datetime
    open: dict[int, Attempt] = Field(default_factory=dict)
    """The attempts whose result has not come yet, by turn."""
    loaded: PlanSummary | None = None
    sent: int = 0
    """How many of the missing questions have been requested."""
    suspended: Problem | None = None

    @property
    def summary(self) -> PlanSummary:
        assert self.loaded, "the agenda has not been loaded"
        return self.loaded

    @property
    def running(self) -> tuple[Step, int] | None:
        """The step and attempt that an orchestrator should be working on."""
        attempt = self.open.get(WHOLE)
        return (self.step, attempt.number) if attempt and attempt.under_way else None

    @property
    def wake_at(self) -> datetime | None:
        if self.step is Step.END:
            return None
        dues = () if self.suspended else (attempt.due for attempt in self.open.values())
        return min([self.deadline, *filter(None, dues)])

    def awaits(self, step: Step, turn: int, number: int) -> bool:
        """Whether this attempt is the one under way."""
        attempt = self.open.get(turn) if step is self.step else None
        return attempt is not None and attempt.under_way and attempt.number == number

    def fork(self) -> Self:
        """A copy that can be changed while this one stays as it is."""
        return self.model_copy(update={"open": dict(self.open)})
