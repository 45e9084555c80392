"""All that a caller can do, each operation with its access rule. Nothing here knows of FastAPI.

The REST API and the console both go through this layer. Operations raise `Rejection`.
"""

import asyncio
from dataclasses import dataclass
from typing import Self

from minutary.backend import Backend
from minutary_gateway.access import AccessSettings
from minutary_gateway.operations.agendas import Agendas
from minutary_gateway.operations.downloads import Downloads
from minutary_gateway.operations.protocols import Protocols
from minutary_gateway.operations.tasks import Tasks
from minutary_gateway.operations.uploading import Uploading


@dataclass(frozen=True)
class Operations:
    agendas: Agendas
    uploading: Uploading
    tasks: Tasks
    protocols: Protocols
    downloads: Downloads

    @classmethod
    def on(cls, backend: Backend, settings: AccessSettings, stop: asyncio.Event) -> Self:
        agendas, protocols = Agendas(backend), Protocols(backend)
        return cls(
            agendas=agendas,
            uploading=Uploading(backend, agendas),
            tasks=Tasks(backend, strict=settings.task_ownership == "strict", stop=stop),
            protocols=protocols,
            downloads=Downloads(protocols, backend.files),
        )
