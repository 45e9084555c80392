"""Runs all four services in one process, for `minutary serve`."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing, closing, suppress
from functools import partial
from pathlib import Path
from socket import socket

from minutary.limits import Limits
from minutary.runtime.concurrency import together
from minutary.store.backend import Backend
from minutary.store.backlog import backlog_gauges
from minutary.store.schema import is_ready
from minutary.telemetry.health import Health
from minutary.telemetry.progress import ProgressWatchdog
from minutary.telemetry.settings import LivenessSettings
from minutary.telemetry.startup import start_telemetry
from minutary.workers.pool import PoolSettings
from minutary_cli.wiring import event_loop
from minutary_cli.wiring.embedded import (
    embedded_database,
    embedded_files,
    locked_data,
    run_embedded,
)
from minutary_cli.wiring.http import listen, serve_http, url_of
from minutary_cli.wiring.shutdown import serve_until_signal
from minutary_cli.wiring.step_dependencies import open_dependencies
from minutary_gateway.access import require_safe_host
from minutary_gateway.app import create_app
from minutary_gateway.operations.workers import Workers
from minutary_janitor.service import Janitor
from minutary_janitor.settings import JanitorSettings
from minutary_orchestrator.settings import SagaSettings


def serve_embedded(data: Path, host: str, port: int, ready: Callable[[str], None]) -> None:
    start_telemetry("minutary")
    require_safe_host(host)
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked_data(data), listen(host, port) as listener:
        event_loop.run(serve_until_signal(partial(_serve, data, listener, ready)))


async def _serve(
    data: Path, listener: socket, ready: Callable[[str], None], stop: asyncio.Event
) -> None:
    async with AsyncExitStack() as opened:
        database = await opened.enter_async_context(embedded_database(data))
        files = await opened.enter_async_context(aclosing(embedded_files(data)))
        health = Health(readiness={"database": partial(is_ready, database)})
        watchdog = ProgressWatchdog(LivenessSettings().kafka_stuck_seconds)
        health.liveness |= watchdog.checks("consumers", "relays", "timers", "steps")
        health.gauge_readers["backlog"] = partial(backlog_gauges, database)
        backend = Backend(database, files, Limits(), health)
        workers = opened.enter_context(closing(Workers(PoolSettings())))
        app, deps = create_app(backend, workers, stop=stop), open_dependencies(backend, opened)
        janitor, rules = Janitor(database, files, JanitorSettings()), SagaSettings()
        with suppress(OSError):  # The output may go to a log that can't be written.
            ready(url_of(listener))
        await together(
            serve_http(app, listener, stop),
            run_embedded(deps, rules, stop),
            janitor.run(stop),
            watchdog.run(stop),
        )
