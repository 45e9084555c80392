"""What a server's orchestrator works with, as the settings describe it."""

from contextlib import AsyncExitStack

from minutary.agendas.settings import open_agenda_service
from minutary.backend import Backend
from minutary.documents.pool import Pool, PoolSettings
from minutary.documents.settings import DocumentSettings
from minutary_orchestrator.steps.assignment import Workshop


def open_workshop(backend: Backend, opened: AsyncExitStack) -> Workshop:
    if agenda_service := open_agenda_service(backend.limits):
        opened.push_async_callback(agenda_service.aclose)
    return Workshop(
        backend.database,
        backend.files,
        backend.limits,
        opened.enter_context(Pool(PoolSettings())),
        agenda_service,
        DocumentSettings().templates_dir,
    )
