"""The embedded mode: the same services, on SQLite and in-process delivery."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, aclosing, asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from minutary.errors import ErrorCode, Refusal
from minutary.events import Topic
from minutary.files.port import FileStore
from minutary.messaging.announcing import announce_finalized
from minutary.messaging.in_process import InProcessBus
from minutary.messaging.relay import relay
from minutary.runtime.concurrency import together
from minutary.store.database import Database
from minutary.store.schema import migrate
from minutary_cli.local.errors import data_in_use
from minutary_orchestrator.service import run_orchestrator
from minutary_orchestrator.settings import SagaSettings
from minutary_orchestrator.steps.dependencies import StepDependencies
from minutary_synthesizer.service import run_synthesizer
from minutary_synthesizer.synthesis import Synthesis


def locked_data(data: Path) -> AbstractContextManager[object]:
    try:
        return FileLock(data / "lock", timeout=0).acquire()
    except Timeout:
        raise Refusal(ErrorCode.CONFLICT, data_in_use(data)) from None


def embedded_files(data: Path) -> FileStore:
    """The configured file store, or else a folder in `data`."""
    from minutary.files.settings import FileStoreSettings, open_file_store

    store = FileStoreSettings()
    return open_file_store(
        store.model_copy(update={"files_dir": store.files_dir or data / "files"})
    )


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
