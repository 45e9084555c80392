"""Builds the report of `minutary status` from PostgreSQL and Kafka, or whichever of them is up."""

import asyncio
import logging
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from minutary.errors import LinkDown
from minutary.events import Topic
from minutary.locales.messages import message
from minutary.runtime import clock
from minutary.store import tasks
from minutary.store.backlog import Backlog, connected_replicas, read_backlog
from minutary.store.database import is_behind_pooler
from minutary.task import Task
from minutary_cli.inspecting.database import open_for_reading
from minutary_cli.inspecting.formatting import duration, table, timestamp
from minutary_cli.service_names import Service

if TYPE_CHECKING:
    from minutary.messaging.kafka.lag import Group

MAX_LISTED = 20
CONSUMERS = (
    (Service.ORCHESTRATOR, Topic.PROTOCOL_REQUESTS),
    (Service.SYNTHESIZER, Topic.EXTRACT_REQUESTS),
    (Service.ORCHESTRATOR, Topic.EXTRACT_REPLIES),
)


@dataclass
class Overview:
    sections: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _DatabaseState:
    backlog: Backlog
    oldest: list[Task]
    replicas: Counter[str] | None
    """None where the database can't tell: a pooler's sessions belong to no one process."""


@dataclass(frozen=True)
class _KafkaState:
    groups: dict[tuple[Service, Topic], "Group"]
    dead_letters: int


async def read_overview(data: Path | None) -> Overview:
    if data:
        return Overview(_backlog_sections(await _read_database(data)))
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
    asked = _read_kafka(), _read_database(None)
    answers = await asyncio.gather(*asked, return_exceptions=True)
    overview, kafka, database = Overview(), None, None
    for answer in answers:
        match answer:
            case _KafkaState():
                kafka = answer
            case _DatabaseState():
                database = answer
            case LinkDown():
                overview.failures.append(answer.message)
            case _:
                raise answer

    replicas = _replicas(database, kafka)
    rows = [(service, replicas.get(service, "unknown")) for service in Service]
    overview.sections.append(table([("SERVICE", "REPLICAS"), *rows]))
    overview.sections += [
        *(_topic_sections(kafka) if kafka else ()),
        *(_backlog_sections(database) if database else ()),
    ]
    if absent := [service for service, count in replicas.items() if not count]:
        overview.failures.append(
            message("status.not_running", "Not running: {services}.", services=absent)
        )
    return overview


async def _read_database(data: Path | None) -> _DatabaseState:
    async with open_for_reading(data) as tx:
        replicas = None if data or is_behind_pooler(tx) else await connected_replicas(tx)
        return _DatabaseState(
            await read_backlog(tx), await tasks.oldest_unfinished(tx, MAX_LISTED), replicas
        )


async def _read_kafka() -> _KafkaState:
    from minutary.messaging.kafka.lag import offsets
    from minutary.messaging.kafka.settings import KafkaSettings

    async with offsets(KafkaSettings()) as view:
        groups = {consumer: await view.group(*consumer) for consumer in CONSUMERS}
        return _KafkaState(groups, await view.kept(Topic.DEAD_LETTERS))


def _replicas(database: _DatabaseState | None, kafka: _KafkaState | None) -> dict[Service, int]:
    """Counts each service's replicas: by consumer group, or else by database connections."""
    in_database = Service.GATEWAY, Service.ORCHESTRATOR, Service.JANITOR
    connected = database.replicas if database else None
    counts = {} if connected is None else {service: connected[service] for service in in_database}
    if kafka:
        for service in (Service.ORCHESTRATOR, Service.SYNTHESIZER):
            groups = (group for (of, _), group in kafka.groups.items() if of is service)
            counts[service] = min(group.members for group in groups)
    return counts


def _topic_sections(kafka: _KafkaState) -> list[str]:
    rows = [(topic, service, group.lag) for (service, topic), group in kafka.groups.items()]
    advice = " (`minutary dead-letters` lists them)" if kafka.dead_letters else ""
    return [
        table([("TOPIC", "READ BY", "LAG"), *rows]),
        f"Dead letters: {kafka.dead_letters}{advice}",
    ]


def _backlog_sections(database: _DatabaseState) -> list[str]:
    backlog = database.backlog
    unsent = sum(queue.length for queue in backlog.outbox.values())
    waited = max(queue.oldest_seconds for queue in backlog.outbox.values())
    unfinished = sum(queue.length for queue in backlog.tasks.values())
    lines = [
        f"Outbox: {unsent} waiting, the oldest for {duration(waited)}"
        if unsent
        else "Outbox: empty",
        f"Last sweep: {timestamp(backlog.last_sweep) if backlog.last_sweep else 'never'}",
        f"Unfinished tasks: {unfinished}"
        + f" (the oldest {MAX_LISTED} follow)" * (unfinished > MAX_LISTED),
    ]
    heading = "TASK", "PHASE", "QUESTIONS", "AGE", "UNCHANGED", "USER"
    listing = [table([heading, *map(_task_row, database.oldest)])] if database.oldest else []
    return ["\n".join(lines), *listing]


def _task_row(task: Task) -> tuple[object, ...]:
    phase = f"{task.phase} ({task.problem.code})" if task.problem else task.phase
    ages = (
        duration((clock.now() - at).total_seconds()) for at in (task.created_at, task.updated_at)
    )
    return task.id, phase, f"{task.questions_done}/{task.questions_total}", *ages, task.created_by
