"""Starts the orchestrator's consumers, step runner, timers, outbox relays and register upkeep."""

import asyncio
from collections.abc import Sequence
from functools import partial

from minutary.events import Event, Topic
from minutary.messaging.oversize import TOO_LARGE
from minutary.messaging.port import Bus, Subscription
from minutary.messaging.relay import relay
from minutary.runtime.concurrency import together
from minutary_orchestrator.driver import SagaDriver
from minutary_orchestrator.handlers import handle
from minutary_orchestrator.queue_monitor import QueueMonitor
from minutary_orchestrator.register_upkeep import RegisterUpkeep
from minutary_orchestrator.saga.step import Step
from minutary_orchestrator.settings import SagaSettings
from minutary_orchestrator.stand_in import stand_in
from minutary_orchestrator.step_runner import StepRunner, Steps
from minutary_orchestrator.steps.assembling import assemble
from minutary_orchestrator.steps.dependencies import StepDependencies
from minutary_orchestrator.steps.loading import load
from minutary_orchestrator.steps.shortening import shorten
from minutary_orchestrator.timers import run_timers

NAME = "protocol-orchestrator"


async def run_orchestrator(
    deps: StepDependencies, bus: Bus, settings: SagaSettings, stop: asyncio.Event
) -> None:
    driver = SagaDriver(deps.database, settings.rules)
    steps: Steps = {
        Step.LOAD: partial(load, deps),
        Step.SHORTEN: partial(shorten, deps),
        Step.ASSEMBLE: partial(assemble, deps),
    }

    async def handle_replies(events: Sequence[Event]) -> None:
        await handle(driver, await stand_in(deps, events))

    requests = Subscription(NAME, Topic.PROTOCOL_REQUESTS, partial(handle, driver), driver.give_up)
    replies = Subscription(NAME, Topic.EXTRACT_REPLIES, handle_replies, driver.give_up)
    queues = QueueMonitor(deps.database, bus, settings.question_seconds)
    fail_oversize = partial(driver.give_up, problem=TOO_LARGE)
    await together(
        bus.consume(requests, stop),
        bus.consume(replies, stop),
        StepRunner(driver, steps, settings, stop).run(),
        queues.run(stop),
        RegisterUpkeep(deps).run(stop),
        run_timers(driver, stop, queues),
        relay(deps.database, bus, Topic.EXTRACT_REQUESTS, stop, fail_oversize),
        relay(deps.database, bus, Topic.PROTOCOL_EVENTS, stop, fail_oversize),
    )
