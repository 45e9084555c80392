"""Builds the orchestrator's `StepDependencies` from the settings."""

from contextlib import AsyncExitStack

from minutary.agendas.factory import open_agenda_service
from minutary.documents.settings import DocumentSettings
from minutary.store.backend import Backend
from minutary.workers.pool import Pool, PoolSettings
from minutary_orchestrator.steps.dependencies import StepDependencies


def open_dependencies(backend: Backend, opened: AsyncExitStack) -> StepDependencies:
    if agenda_service := open_agenda_service(backend.limits):
        opened.push_async_callback(agenda_service.aclose)
    return StepDependencies(
        backend.database,
        backend.files,
        backend.limits,
        opened.enter_context(Pool(PoolSettings())),
        agenda_service,
        DocumentSettings().templates_dir,
    )
