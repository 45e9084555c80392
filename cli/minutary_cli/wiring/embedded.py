"""The embedded mode: the same services, on SQLite and in-process delivery."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from minutary.events import Topic
from minutary.messaging.announcing import announce_finalized
from minutary.messaging.in_process import InProcessBus
from minutary.messaging.relay import relay
from minutary.runtime.concurrency import together
from minutary.store.database import Database
from minutary.store.schema import migrate
from minutary_orchestrator.service import run_orchestrator
from minutary_orchestrator.settings import SagaSettings
from minutary_orchestrator.steps.dependencies import StepDependencies
from minutary_synthesizer.service import run_synthesizer
from minutary_synthesizer.synthesis import Synthesis


@asynccontextmanager
async def embedded_database(data: Path) -> AsyncIterator[Database]:
    """Opens and migrates the SQLite database. The caller must hold the lock on `data`."""
    async with aclosing(Database.sqlite(data / "minutary.db")) as database:
        await migrate(database)
        yield database


async def run_embedded(deps: StepDependencies, settings: SagaSettings, stop: asyncio.Event) -> None:
    bus = InProcessBus()
    await together(
        relay(deps.database, bus, Topic.PROTOCOL_REQUESTS, stop),
        announce_finalized(deps.database, bus, stop),
        run_orchestrator(deps, bus, settings, stop),
        run_synthesizer(Synthesis(deps.files, deps.pool, deps.limits), bus, stop),
    )
