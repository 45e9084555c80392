"""Wires each service to Kafka and PostgreSQL, and runs it as a process of its own."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from functools import cached_property, partial
from typing import TYPE_CHECKING

import structlog
from pydantic import Field
from starlette.types import ASGIApp

from minutary.events import Topic
from minutary.files.port import FileStore
from minutary.files.readiness import is_store_ready
from minutary.files.settings import FileStoreSettings, open_file_store
from minutary.lifecycle.loops import retry_while_down
from minutary.lifecycle.probes import probes_app
from minutary.limits import Limits
from minutary.runtime.concurrency import together
from minutary.runtime.settings import Settings
from minutary.telemetry.health import Health
from minutary.telemetry.progress import Kind, ProgressWatchdog
from minutary.telemetry.settings import LivenessSettings
from minutary.telemetry.startup import start_telemetry
from minutary_cli.service_names import Service
from minutary_cli.wiring import event_loop
from minutary_cli.wiring.http import listen, serve_http, url_of
from minutary_cli.wiring.shutdown import serve_until_signal

if TYPE_CHECKING:
    from minutary.messaging.kafka.bus import KafkaBus
    from minutary.store.backend import Backend
    from minutary_janitor.service import Swept

log = structlog.get_logger()

AppAndWork = tuple[ASGIApp, Callable[[], Awaitable[None]]]
"""A service's HTTP application, and its background work."""


class ListeningSettings(Settings):
    """Listening"""

    host: str = "127.0.0.1"
    """The address to listen on. The gateway takes another only when sign-in is configured."""
    port: int | None = Field(None, ge=0, le=65535)
    """The default is 8080 for the gateway, 8081 for the orchestrator, 8082 for the synthesizer
    and 8083 for the janitor."""


class _Resources:
    """Opens a service's connections on first use, and adds a health check for each."""

    def __init__(self, service: Service, opened: AsyncExitStack, stop: asyncio.Event) -> None:
        self._service, self.health = service, Health(service=service)
        self.opened, self.stop, self.limits = opened, stop, Limits()

    @cached_property
    def files(self) -> FileStore:
        settings = FileStoreSettings()
        files = open_file_store(settings)
        self.opened.push_async_callback(files.aclose)
        # The gateway takes tasks without the store, and an ECM is not ours to send probes to.
        if files.can_list and self._service is not Service.GATEWAY:
            self.health.readiness["files"] = partial(is_store_ready, files, settings.files_prefix)
        return files

    @cached_property
    def backend(self) -> "Backend":
        from minutary.store.backend import Backend
        from minutary.store.backlog import backlog_gauges
        from minutary.store.database import Database
        from minutary.store.schema import is_ready
        from minutary.store.settings import DatabaseSettings

        database = Database.postgres(DatabaseSettings(), self._service)
        self.opened.push_async_callback(database.aclose)
        self.health.readiness["database"] = partial(is_ready, database)
        self.health.gauge_readers["backlog"] = partial(backlog_gauges, database)
        return Backend(database, self.files, self.limits, self.health)

    def bus(self, *, needed: bool = True) -> "KafkaBus":
        from minutary.messaging.kafka.bus import KafkaBus
        from minutary.messaging.kafka.settings import KafkaSettings

        bus = KafkaBus(KafkaSettings())
        self.opened.push_async_callback(bus.aclose)
        if needed:
            self.health.readiness["kafka"] = bus.is_ready
            self.health.gauge_readers["lag"] = bus.gauges
        return bus

    def after_migration(self, work: Callable[[], Awaitable[None]]) -> Callable[[], Awaitable[None]]:
        from minutary.store.schema import require_schema

        async def wait_and_work() -> None:
            await retry_while_down(
                "database", partial(require_schema, self.backend.database), self.stop
            )
            await work()

        return wait_and_work


def run_service(service: Service) -> None:
    start_telemetry(service)
    event_loop.run(serve_until_signal(partial(_run, service)))


def sweep_once() -> "Swept":
    from minutary.store.schema import require_schema
    from minutary_janitor.service import Janitor
    from minutary_janitor.settings import JanitorSettings

    async def sweep() -> "Swept":
        async with AsyncExitStack() as opened:
            backend = _Resources(Service.JANITOR, opened, asyncio.Event()).backend
            await require_schema(backend.database)
            return await Janitor(backend.database, backend.files, JanitorSettings()).sweep()

    start_telemetry(Service.JANITOR)
    return asyncio.run(sweep())


async def _run(service: Service, stop: asyncio.Event) -> None:
    wire, usual_port = _SERVICES[service]
    address, watchdog = (
        ListeningSettings(),
        ProgressWatchdog(LivenessSettings().kafka_stuck_seconds),
    )
    async with AsyncExitStack() as opened:
        resources = _Resources(service, opened, stop)
        resources.health.liveness |= watchdog.checks(*_WATCHED.get(service, ()))
        app, work = wire(resources)
        port = usual_port if address.port is None else address.port
        listener = opened.enter_context(listen(address.host, port))
        log.info("listening", url=url_of(listener))
        await together(serve_http(app, listener, stop), work(), watchdog.run(stop))


def _gateway(resources: _Resources) -> AppAndWork:
    from minutary.messaging.relay import relay
    from minutary.workers.pool import PoolSettings
    from minutary_gateway.access import require_safe_host
    from minutary_gateway.app import create_app
    from minutary_gateway.operations.workers import Workers

    require_safe_host(ListeningSettings().host)
    # Requests wait in the outbox while Kafka is down.
    backend, bus, stop = resources.backend, resources.bus(needed=False), resources.stop
    work = partial(relay, backend.database, bus, Topic.PROTOCOL_REQUESTS, stop)
    workers = resources.opened.enter_context(closing(Workers(PoolSettings())))
    return create_app(backend, workers, stop=stop), resources.after_migration(work)


def _orchestrator(resources: _Resources) -> AppAndWork:
    from minutary.messaging.announcing import announce_finalized
    from minutary_cli.wiring.step_dependencies import open_dependencies
    from minutary_orchestrator.service import run_orchestrator
    from minutary_orchestrator.settings import SagaSettings

    deps = open_dependencies(resources.backend, resources.opened)
    bus, records_bus, settings = resources.bus(), resources.bus(needed=False), SagaSettings()

    async def work() -> None:
        await together(
            run_orchestrator(deps, bus, settings, resources.stop),
            announce_finalized(deps.database, records_bus, resources.stop),
        )

    return probes_app(resources.health), resources.after_migration(work)


def _synthesizer(resources: _Resources) -> AppAndWork:
    from minutary.workers.pool import Pool, PoolSettings
    from minutary_synthesizer.service import run_synthesizer
    from minutary_synthesizer.synthesis import Synthesis

    pool = resources.opened.enter_context(Pool(PoolSettings()))
    synthesis = Synthesis(resources.files, pool, resources.limits)
    work = partial(run_synthesizer, synthesis, resources.bus(), resources.stop)
    return probes_app(resources.health), work


def _janitor(resources: _Resources) -> AppAndWork:
    from minutary_janitor.service import Janitor
    from minutary_janitor.settings import JanitorSettings

    janitor = Janitor(resources.backend.database, resources.files, JanitorSettings())
    return probes_app(resources.health), resources.after_migration(
        partial(janitor.run, resources.stop)
    )


_SERVICES = {
    Service.GATEWAY: (_gateway, 8080),
    Service.ORCHESTRATOR: (_orchestrator, 8081),
    Service.SYNTHESIZER: (_synthesizer, 8082),
    Service.JANITOR: (_janitor, 8083),
}
_WATCHED: dict[Service, tuple[Kind, ...]] = {
    Service.GATEWAY: ("relays",),
    Service.ORCHESTRATOR: ("consumers", "relays", "timers", "steps"),
    Service.SYNTHESIZER: ("consumers",),
}
