"""The arguments of every step: its task, and the stores and workers that it uses."""

from dataclasses import dataclass, field
from pathlib import Path

from minutary.agendas.port import AgendaService
from minutary.files.journalled import JournalledFiles
from minutary.files.port import FileStore
from minutary.journal import Journal
from minutary.limits import Limits
from minutary.store.database import Database
from minutary.workers.pool import Pool
from minutary_orchestrator.saga.plan import PlanSummary
from minutary_orchestrator.storage.sagas import TaskRow


@dataclass(frozen=True)
class StepInput:
    task: TaskRow
    attempt: int
    journal: Journal

    @property
    def loaded(self) -> PlanSummary:
        saga = self.task.read_saga()
        assert saga, "only a started task has work"
        return saga.summary


@dataclass(frozen=True)
class StepDependencies:
    database: Database
    files: FileStore
    limits: Limits
    pool: Pool
    agenda_service: AgendaService | None = None
    templates_dir: Path | None = None
    checked_templates: set[str] = field(default_factory=set)
    """The digests of templates that have been checked."""

    def files_for(self, step_input: StepInput) -> JournalledFiles:
        return JournalledFiles(self.files, step_input.journal)
