"""Delivers messages to a task's saga, under the task's lock and in one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from minutary.errors import UNHANDLED, Problem
from minutary.events import ProtocolRequested
from minutary.journal import JournalEntry
from minutary.runtime import clock
from minutary.store import journal, tasks
from minutary.store.database import Database, Transaction
from minutary_orchestrator.reporting import report
from minutary_orchestrator.saga.messages import SagaMessage
from minutary_orchestrator.saga.policy import SagaRules
from minutary_orchestrator.storage import sagas
from minutary_orchestrator.storage.sagas import TaskRow
from minutary_orchestrator.transition import Transition


@dataclass(frozen=True)
class SagaDriver:
    database: Database
    rules: SagaRules

    async def tell(
        self,
        task_id: UUID,
        messages: Sequence[SagaMessage],
        entries: Sequence[JournalEntry] = (),
        request: ProtocolRequested | None = None,
    ) -> None:
        """Applies `messages`. Starts a PENDING task first; `request` creates an unknown one."""
        async with self.database.begin() as tx:
            task = await sagas.lock(tx, task_id) or await _create(tx, request)
            if task is None:
                return
            if task.finished:
                # The janitor learns from the journal of files that a store can't list.
                await journal.add(tx, task_id, entries)
                return
            transition = Transition(tx, task, clock.now(), list(entries))
            await transition.run(messages, self.rules)
        report(transition)

    async def give_up(self, task_id: UUID, problem: Problem = UNHANDLED) -> None:
        """Fails a task without consulting its saga."""
        async with self.database.begin() as tx:
            task = await sagas.lock(tx, task_id)
            if task is None or task.finished:
                return
            transition = Transition(tx, task, clock.now(), [])
            await transition.abandon(problem)
        report(transition)


async def _create(tx: Transaction, request: ProtocolRequested | None) -> TaskRow | None:
    if request is None or await tasks.was_purged(tx, request.task_id):
        return None
    await tasks.create(tx, request)
    return await sagas.lock(tx, request.task_id)
