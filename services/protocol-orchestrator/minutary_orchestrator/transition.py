"""Applies messages to a task's saga, and carries out its effects in the database."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from minutary.errors import Problem, Refusal
from minutary.events import (
    Event,
    ExtractRequested,
    Fault,
    ProtocolCompleted,
    ProtocolFailed,
    ProtocolStarted,
    Topic,
)
from minutary.journal import JournalEntry
from minutary.locales.messages import located
from minutary.meeting.source_files import owner_name
from minutary.store import journal, outbox
from minutary.store.database import Transaction
from minutary.task import Phase, Status, public_message
from minutary_orchestrator.saga import effects as do
from minutary_orchestrator.saga import messages as on
from minutary_orchestrator.saga.policy import SagaRules
from minutary_orchestrator.saga.process import decide, start
from minutary_orchestrator.saga.state import Saga
from minutary_orchestrator.saga.step import WHOLE, Step
from minutary_orchestrator.spans import trace_of
from minutary_orchestrator.storage import editions, extracts, questions, sagas, work
from minutary_orchestrator.storage.sagas import TaskRow

Kind = TypeVar("Kind")
PHASES = {
    Step.LOAD: Phase.LOADING,
    Step.EXTRACT: Phase.EXTRACTING,
    Step.SHORTEN: Phase.SHORTENING,
    Step.ASSEMBLE: Phase.ASSEMBLING,
    Step.END: Phase.FINISHED,
}


@dataclass
class Transition:
    """One transaction's changes to a locked task. Each table is written once."""

    tx: Transaction
    task: TaskRow
    now: datetime
    entries: list[JournalEntry]
    effects: list[do.Effect] = field(default_factory=list)
    row: dict[str, Any] = field(default_factory=dict)
    """The task's columns that change."""
    before: Saga | None = None
    after: Saga | None = None
    _events: list[Event] = field(default_factory=list)

    async def run(self, messages: Sequence[on.SagaMessage], rules: SagaRules) -> None:
        saga = before = self.task.read_saga()
        if saga is None:
            saga, self.effects = start(self.task.id, rules, self.now)
            self._set_status(Status.IN_PROGRESS, ProtocolStarted(**self._subject))
        for message in messages:
            saga = await self._tell(saga, message)
        self.before, self.after = before, saga
        if saga != before:
            await self._save_results(saga)
            await self._apply_state(before, saga)
        await self._write()

    async def abandon(self, problem: Problem) -> None:
        """Fail the task without relying on its saga, which may be what is wrong."""
        with suppress(Exception):
            self.before = self.task.read_saga()
        await work.remove(self.tx, self.task.id)
        self.row |= {"phase": Phase.FINISHED, "wake_at": None}
        await self._fail(problem)
        await self._write()

    async def _tell(self, saga: Saga, message: on.SagaMessage) -> Saga:
        saga, effects = decide(saga, message, self.now)
        self.effects += effects
        for effect in effects:
            if isinstance(effect, do.Record):
                return await self._tell(saga, await self._record(saga, effect))
        return saga

    async def _record(self, saga: Saga, effect: do.Record) -> on.Recorded | on.Failed:
        agenda_id, user = self.task.agenda_id, self.task.created_by
        try:
            return on.Recorded(
                await editions.record(
                    self.tx, agenda_id, effect.edition, effect.entry, saga.summary, user
                )
            )
        except Refusal as refusal:
            return on.Failed(saga.step, WHOLE, effect.attempt, Fault.REFUSED, refusal.problem)

    async def _save_results(self, saga: Saga) -> None:
        tx, task_id, done = self.tx, self.task.id, self.task.questions_done
        for loaded in self._all(do.SavePlan):
            await questions.add(tx, task_id, loaded.plan.questions)
            self.row["questions_total"] = len(loaded.plan.questions)
            done += sum(question.piece is not None for question in loaded.plan.questions)
        if made := {effect.turn: effect.piece for effect in self._all(do.SaveExtract)}:
            await questions.save_extracts(tx, task_id, made)
            done += len(made)
        if self._all(do.KeepExtracts):
            await extracts.keep(tx, task_id, self.task.agenda_id, saga.summary.sequence)
        for cut in self._all(do.SaveBlocks):
            await questions.save_blocks(tx, task_id, cut.pieces)
            done += len(cut.pieces)
        self.row["questions_done"] = done

    async def _apply_state(self, before: Saga | None, saga: Saga) -> None:
        """Brings the work row, the outgoing events and the task's row in line with the saga."""
        if before and before.running and before.running != saga.running:
            await work.remove(self.tx, self.task.id)
        if saga.running and not (before and before.running == saga.running):
            await work.add(self.tx, self.task.id, *saga.running)
        await self._request_extracts(saga)
        for retry in self._all(do.NoteRetry):
            failure = retry.failure
            subject = " ".join(filter(None, (failure.step, failure.problem.question)))
            self._note("retry", failure.problem.code, subject)
        phase = Phase.SUSPENDED if saga.suspended else PHASES[saga.step]
        if phase not in (self.task.phase, Phase.FINISHED):
            self._note("phase", phase)
        state = saga.model_dump_json()
        self.row |= {"saga": state, "wake_at": saga.wake_at, "phase": phase}
        self.row["problem"] = saga.suspended
        for complete in self._all(do.Complete):
            self._complete(complete)
        for failed in self._all(do.Fail):
            await self._fail(await self._with_question(failed))

    async def _request_extracts(self, saga: Saga) -> None:
        sends = self._all(do.Send)
        wanted = [s for s in sends if s.turn != WHOLE and saga.awaits(s.step, s.turn, s.attempt)]
        if not wanted:
            return
        planned = await questions.by_turn(self.tx, self.task.id, [send.turn for send in wanted])
        self._events += (
            ExtractRequested(
                **self._subject,
                requested_by=self.task.created_by,
                position=planned[send.turn].position,
                turn=send.turn,
                attempt=send.attempt,
                snapshot=saga.summary.snapshot,
                corrected=planned[send.turn].corrected,
            )
            for send in wanted
        )

    async def _with_question(self, failed: do.Fail) -> Problem:
        """Adds the question's number to the problem. The saga knows only its turn."""
        problem = failed.problem
        if failed.turn == WHOLE or problem.question:
            return problem
        number = (await questions.by_turn(self.tx, self.task.id, [failed.turn]))[failed.turn].number
        text = located(owner_name(number), problem.message)
        return problem.with_message(text, question=number)

    def _complete(self, effect: do.Complete) -> None:
        protocol = effect.protocol
        self.row |= {"protocol_id": protocol.protocol_id, "completed_at": self.now}
        event = ProtocolCompleted(
            **self._subject,
            protocol_id=protocol.protocol_id,
            version=protocol.version,
            external_storage_key=protocol.edition.file_key,
        )
        self._set_status(Status.COMPLETED, event)

    async def _fail(self, problem: Problem) -> None:
        await outbox.retract(self.tx, self.task.id, Topic.EXTRACT_REQUESTS)
        self.row |= {"problem": problem, "completed_at": self.now}
        event = ProtocolFailed(
            **self._subject,
            error_code=problem.code,
            error_message=public_message(problem),
            error_id=problem.id,
            question=problem.question,
        )
        self._set_status(Status.FAILED, event)

    def _set_status(self, status: Status, event: Event) -> None:
        self.row["status"] = status
        self._events.append(event)
        self._note("status", status)

    def _note(self, action: str, result: str, subject: str | None = None) -> None:
        self.entries.append(
            JournalEntry(at=self.now, system="task", action=action, subject=subject, result=result)
        )

    async def _write(self) -> None:
        await journal.add(self.tx, self.task.id, self.entries)
        extracting = self.after and self.after.step is Step.EXTRACT
        trace = trace_of(self.task, Step.EXTRACT if extracting else None)
        await outbox.add(self.tx, self._events, trace)
        if self.row:
            await sagas.change(self.tx, self.task.id, updated_at=self.now, **self.row)

    def _all(self, kind: type[Kind]) -> list[Kind]:
        return [effect for effect in self.effects if isinstance(effect, kind)]

    @property
    def _subject(self) -> dict[str, Any]:
        return {"task_id": self.task.id, "agenda_id": self.task.agenda_id}
