"""Tells where a meeting and its versions stand, and whether generating it could succeed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from minutary.errors import ErrorCode, Problem
from minutary.record import Version
from minutary.replies import AgendaSummary, TaskStatus
from minutary.task import Status
from minutary_gateway.access import Caller
from minutary_gateway.operations import Operations
from minutary_gateway.operations.standing import Standing

Stage = Literal[
    "running", "problems", "uncorrected", "failed", "ready", "behind", "generated", "finalized"
]

# A synthesizer may have a LibreOffice that the gateway lacks.
_OF_CONVERTING = ("draft.needs_libreoffice", "draft.not_converted")


@dataclass(frozen=True)
class MeetingState:
    standing: Standing
    current: Version | None
    task: TaskStatus | None
    """The latest task, unless it ended and the meeting has been changed since it began."""

    @property
    def stage(self) -> Stage:
        if self.task and not self.task.status.is_final:
            return "running"
        if self.current and self._is_up_to_date:
            return "finalized" if self.current.finalized_at else "generated"
        if self.problems:
            return "problems"
        if self.needs_correction:
            return "uncorrected"
        return "failed" if self.failure else "behind" if self.current else "ready"

    @property
    def problems(self) -> list[Problem]:
        return [p for p in self.standing.problems if p.code != ErrorCode.PROTOCOL_FINALIZED]

    @property
    def failure(self) -> Problem | None:
        """Why the meeting, as it is now, could not be generated."""
        task = self.task
        failed = task and task.status is Status.FAILED and task.error_code != ErrorCode.CANCELLED
        return task.problem if task and failed else None

    @property
    def needs_correction(self) -> bool:
        refused = self.failure and self.failure.code == ErrorCode.PROTOCOL_FINALIZED
        return self.standing.needs_correction or bool(refused and self.standing.revision)

    @property
    def can_generate(self) -> bool:
        """False if a task could only fail. An agenda service's meeting may change unseen."""
        if not self.standing.revision or self._is_up_to_date:
            return True
        if self.needs_correction or (self.failure and _is_in_meeting(self.failure)):
            return False
        # A task's missing file may be restored from a backup; an upload's was never stored.
        return not any(
            _is_in_meeting(each) or each.code == ErrorCode.SOURCE_NOT_FOUND
            for each in self.problems
        )

    @property
    def _is_up_to_date(self) -> bool:
        if not (self.standing.revision and self.current):
            return bool(self.current and not self.failure)
        return not (self.standing.out_of_date or self.needs_correction)


async def meeting_state(gateway: Operations, caller: Caller, agenda: AgendaSummary) -> MeetingState:
    agenda_id = agenda.agenda_id
    versions = (await gateway.agendas.versions(caller, agenda_id)).items
    current = next((each for each in versions if each.protocol_id == agenda.protocol_id), None)
    task = next(iter((await gateway.tasks.page(caller, agenda_id=agenda_id, limit=1)).items), None)
    if task and task.status.is_final:
        saves = (await gateway.history.page(caller, agenda_id, limit=1)).items
        task = None if saves and saves[0].created_at > task.created_at else task
    return MeetingState(await gateway.standing.of(caller, agenda_id), current, task)


def version_states(
    agenda: AgendaSummary, versions: Iterable[Version], out_of_date: bool
) -> dict[UUID, str]:
    """What each version is now, by its id, as the key of a label."""

    def state_of(version: Version) -> str:
        if version.finalized_at:
            is_last = version.protocol_id == agenda.finalized_protocol_id
            return "finalized" if is_last else "corrected"
        if version.protocol_id != agenda.protocol_id:
            return "superseded"
        return "out_of_date" if out_of_date else "current"

    return {each.protocol_id: state_of(each) for each in versions}


def _is_in_meeting(problem: Problem) -> bool:
    """Whether only a change to the meeting or its files can put it right."""
    if problem.code == ErrorCode.TEMPLATE_ERROR:
        return (problem.file or "").startswith("templates/")
    if problem.code == ErrorCode.SOURCE_UNREADABLE:
        return problem.id not in _OF_CONVERTING
    return problem.code == ErrorCode.CONTRACT_MISMATCH
