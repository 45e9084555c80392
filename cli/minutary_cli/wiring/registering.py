"""Brings the register up to date once, with no service running."""

import asyncio
from contextlib import AsyncExitStack, aclosing
from pathlib import Path
from uuid import UUID

from minutary.files.settings import FileStoreSettings, open_file_store
from minutary.limits import Limits
from minutary.store.database import Database
from minutary.store.register import writing
from minutary.store.schema import require_schema
from minutary.store.settings import DatabaseSettings
from minutary.telemetry.startup import start_telemetry
from minutary.workers.pool import Pool, PoolSettings
from minutary_cli.inspecting.database import embedded_file
from minutary_cli.wiring.embedded import embedded_database, embedded_files, locked_data
from minutary_orchestrator.register_upkeep import RegisterUpkeep
from minutary_orchestrator.steps.dependencies import StepDependencies


def update_register(data: Path | None, rebuild: bool) -> dict[UUID, bool]:
    """Returns, for each agenda that was behind, whether it is now wholly entered."""
    start_telemetry("register", usual_level="warning")
    return asyncio.run(_update(data and embedded_file(data).parent, rebuild))


async def _update(data: Path | None, rebuild: bool) -> dict[UUID, bool]:
    async with AsyncExitStack() as opened:
        if data:
            opened.enter_context(locked_data(data))
        opening = (
            embedded_database(data) if data else aclosing(Database.postgres(DatabaseSettings()))
        )
        database = await opened.enter_async_context(opening)
        files = embedded_files(data) if data else open_file_store(FileStoreSettings())
        opened.push_async_callback(files.aclose)
        await require_schema(database)
        if rebuild:
            async with database.begin() as tx:
                await writing.mark_all_behind(tx)
        pool = opened.enter_context(Pool(PoolSettings()))
        deps = StepDependencies(database, files, Limits(), pool)
        return await RegisterUpkeep(deps).catch_up(asyncio.Event())
