"""The gateway's use cases, each with its access rule. Nothing here depends on FastAPI.

The REST API and the console both go through this layer. Operations raise `Rejection`.
"""

import asyncio
from dataclasses import dataclass
from typing import Self

from minutary.limits import Limits
from minutary.signing.settings import SignatureSettings
from minutary.store.backend import Backend
from minutary_gateway.access import AccessSettings
from minutary_gateway.operations.actions import Actions
from minutary_gateway.operations.agendas import Agendas
from minutary_gateway.operations.changes import Comparing
from minutary_gateway.operations.checking import Checking
from minutary_gateway.operations.corrections import Corrections
from minutary_gateway.operations.deleting import Deleting
from minutary_gateway.operations.downloads import Downloads
from minutary_gateway.operations.history import History
from minutary_gateway.operations.importing import Importing
from minutary_gateway.operations.links import Links
from minutary_gateway.operations.meeting_downloads import MeetingDownloads
from minutary_gateway.operations.next_meeting import NextMeetings
from minutary_gateway.operations.protocols import Protocols
from minutary_gateway.operations.register import Register
from minutary_gateway.operations.revisions import Revisions
from minutary_gateway.operations.signatures import Signing
from minutary_gateway.operations.standing import Standings
from minutary_gateway.operations.tasks import Tasks
from minutary_gateway.operations.templates import Templates
from minutary_gateway.operations.uploading import Uploading
from minutary_gateway.operations.workers import Workers


@dataclass(frozen=True)
class Operations:
    agendas: Agendas
    limits: Limits
    deleting: Deleting
    next_meeting: NextMeetings
    revisions: Revisions
    history: History
    standing: Standings
    uploading: Uploading
    corrections: Corrections
    importing: Importing
    templates: Templates
    tasks: Tasks
    protocols: Protocols
    comparing: Comparing
    downloads: Downloads
    meeting_downloads: MeetingDownloads
    signing: Signing
    register: Register
    actions: Actions
    links: Links

    @classmethod
    def on(
        cls, backend: Backend, workers: Workers, settings: AccessSettings, stop: asyncio.Event
    ) -> Self:
        agendas, protocols = Agendas(backend), Protocols(backend)
        checking = Checking(backend, workers)
        revisions = Revisions(backend, agendas, checking)
        uploading = Uploading(backend, agendas, checking, revisions)
        comparing = Comparing(protocols, revisions.uploads)
        downloads = Downloads(protocols, backend.files, workers)
        return cls(
            agendas=agendas,
            limits=backend.limits,
            deleting=Deleting(backend, agendas, revisions.uploads),
            next_meeting=NextMeetings(agendas, checking, revisions),
            revisions=revisions,
            history=History(backend, agendas, checking, revisions),
            standing=Standings(backend, agendas, revisions, protocols, comparing),
            uploading=uploading,
            corrections=Corrections(agendas, revisions, protocols),
            importing=Importing(workers, backend.limits),
            templates=Templates(backend, revisions, workers),
            tasks=Tasks(backend, strict=settings.task_ownership == "strict", stop=stop),
            protocols=protocols,
            register=Register(backend),
            actions=Actions(backend),
            links=Links(backend, protocols, downloads),
            comparing=comparing,
            downloads=downloads,
            meeting_downloads=MeetingDownloads(backend, revisions, workers),
            signing=Signing(protocols, downloads, SignatureSettings()),
        )
