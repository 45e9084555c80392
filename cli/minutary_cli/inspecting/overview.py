"""The whole installation, as PostgreSQL and Kafka see it. If one is down, the other still tells."""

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
from minutary_cli.inspecting.layout import duration, moment, table
from minutary_cli.inspecting.opening import looking_in
from minutary_cli.service_names import Service

if TYPE_CHECKING:
    from minutary.messaging.kafka.lag import Group

LISTED = 20
CONSUMERS = (
    (Service.ORCHESTRATOR, Topic.PROTOCOL_REQUESTS),
    (Service.SYNTHESIZER, Topic.EXTRACT_REQUESTS),
    (Service.ORCHESTRATOR, Topic.EXTRACT_REPLIES),
)


@dataclass
class Overview:
    sections: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Stored:
    backlog: Backlog
    oldest: list[Task]
    replicas: Counter[str] | None
    """None where the database can't tell: a pooler's sessions belong to no one process."""


@dataclass(frozen=True)
class _Carried:
    groups: dict[tuple[Service, Topic], "Group"]
    dead_letters: int


async def look_around(data: Path | None) -> Overview:
    if data:
        return Overview(_work(await _ask_database(data)))
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
    asked = _ask_kafka(), _ask_database(None)
    answers = await asyncio.gather(*asked, return_exceptions=True)
    overview, carried, stored = Overview(), None, None
    for answer in answers:
        match answer:
            case _Carried():
                carried = answer
            case _Stored():
                stored = answer
            case LinkDown():
                overview.troubles.append(answer.message)
            case _:
                raise answer

    replicas = _replicas(stored, carried)
    rows = [(service, replicas.get(service, "unknown")) for service in Service]
    overview.sections.append(table([("SERVICE", "REPLICAS"), *rows]))
    overview.sections += [
        *(_topics(carried) if carried else ()),
        *(_work(stored) if stored else ()),
    ]
    if absent := [service for service, count in replicas.items() if not count]:
        overview.troubles.append(
            message("status.not_running", "Not running: {services}.", services=absent)
        )
    return overview


async def _ask_database(data: Path | None) -> _Stored:
    async with looking_in(data) as tx:
        replicas = None if data or is_behind_pooler(tx) else await connected_replicas(tx)
        return _Stored(await read_backlog(tx), await tasks.oldest_unfinished(tx, LISTED), replicas)


async def _ask_kafka() -> _Carried:
    from minutary.messaging.kafka.lag import offsets
    from minutary.messaging.kafka.settings import KafkaSettings

    async with offsets(KafkaSettings()) as view:
        groups = {consumer: await view.group(*consumer) for consumer in CONSUMERS}
        return _Carried(groups, await view.kept(Topic.DEAD_LETTERS))


def _replicas(stored: _Stored | None, carried: _Carried | None) -> dict[Service, int]:
    """A consumer counts once it is in its groups. The others are known by their connections."""
    in_database = Service.GATEWAY, Service.ORCHESTRATOR, Service.JANITOR
    connected = stored.replicas if stored else None
    counts = {} if connected is None else {service: connected[service] for service in in_database}
    if carried:
        for service in (Service.ORCHESTRATOR, Service.SYNTHESIZER):
            groups = (group for (of, _), group in carried.groups.items() if of is service)
            counts[service] = min(group.members for group in groups)
    return counts


def _topics(carried: _Carried) -> list[str]:
    rows = [(topic, service, group.lag) for (service, topic), group in carried.groups.items()]
    advice = " (`minutary dead-letters` lists them)" if carried.dead_letters else ""
    return [
        table([("TOPIC", "READ BY", "LAG"), *rows]),
        f"Dead letters: {carried.dead_letters}{advice}",
    ]


def _work(stored: _Stored) -> list[str]:
    backlog = stored.backlog
    unsent = sum(queue.length for queue in backlog.outbox.values())
    waited = max(queue.oldest_seconds for queue in backlog.outbox.values())
    unfinished = sum(queue.length for queue in backlog.tasks.values())
    lines = [
        f"Outbox: {unsent} waiting, the oldest for {duration(waited)}"
        if unsent
        else "Outbox: empty",
        f"Last sweep: {moment(backlog.last_sweep) if backlog.last_sweep else 'never'}",
        f"Unfinished tasks: {unfinished}"
        + f" (the oldest {LISTED} follow)" * (unfinished > LISTED),
    ]
    heading = "TASK", "PHASE", "QUESTIONS", "AGE", "UNCHANGED", "USER"
    listing = [table([heading, *map(_task, stored.oldest)])] if stored.oldest else []
    return ["\n".join(lines), *listing]


def _task(task: Task) -> tuple[object, ...]:
    phase = f"{task.phase} ({task.problem.code})" if task.problem else task.phase
    ages = (
        duration((clock.now() - at).total_seconds()) for at in (task.created_at, task.updated_at)
    )
    return task.id, phase, f"{task.questions_done}/{task.questions_total}", *ages, task.created_by
