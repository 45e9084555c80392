"""Counts unfinished tasks and unsent messages, for /metrics and `minutary status`."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from minutary.events import Topic
from minutary.runtime import clock
from minutary.store.database import Database, Transaction
from minutary.store.tables import outbox, sweeps, tasks
from minutary.task import Phase
from minutary.telemetry.metrics import Gauge, GaugeReading

UNFINISHED = Gauge("minutary_unfinished_tasks", "Tasks that have not ended.", ("phase",))
OLDEST_TASK = Gauge(
    "minutary_oldest_unfinished_task_seconds", "The age of the oldest of them.", ("phase",)
)
UNSENT = Gauge("minutary_outbox_messages", "Messages waiting in the outbox.", ("topic",))
OLDEST_MESSAGE = Gauge("minutary_outbox_age_seconds", "The age of the oldest of them.", ("topic",))
# Apart from the outbox's gauges, whose alert is critical: the topic may just not be allowed yet.
UNANNOUNCED = Gauge("minutary_unannounced_versions", "ProtocolFinalized events not yet sent.")
LAST_SWEEP = Gauge(
    "minutary_janitor_last_success_timestamp_seconds", "When a sweep last finished; 0 if none has."
)

_PHASES = [phase for phase in Phase if phase is not Phase.FINISHED]
_TOPICS = Topic.PROTOCOL_REQUESTS, Topic.EXTRACT_REQUESTS, Topic.PROTOCOL_EVENTS


class QueueStats(NamedTuple):
    length: int = 0
    oldest_seconds: float = 0


@dataclass(frozen=True)
class Backlog:
    tasks: dict[str, QueueStats]
    """The unfinished ones, by phase."""
    outbox: dict[str, QueueStats]
    last_sweep: datetime | None
    unannounced: int


async def read_backlog(tx: Transaction) -> Backlog:
    by_phase = await _queues(tx, tasks.c.phase, tasks.c.created_at, tasks.c.completed_at.is_(None))
    by_topic = await _queues(tx, outbox.c.topic, outbox.c.created_at)
    return Backlog(
        {phase: by_phase.get(phase, QueueStats()) for phase in _PHASES},
        {topic: by_topic.get(topic, QueueStats()) for topic in _TOPICS},
        await tx.scalar(sa.select(sa.func.max(sweeps.c.finished_at))),
        by_topic.get(Topic.PROTOCOL_RECORDS, QueueStats()).length,
    )


async def backlog_gauges(database: Database) -> list[GaugeReading]:
    async with database.begin() as tx:
        backlog = await read_backlog(tx)
    readings = [LAST_SWEEP.reads(backlog.last_sweep.timestamp() if backlog.last_sweep else 0)]
    readings.append(UNANNOUNCED.reads(backlog.unannounced))
    for phase, (length, age) in backlog.tasks.items():
        readings += UNFINISHED.reads(length, phase), OLDEST_TASK.reads(age, phase)
    for topic, (length, age) in backlog.outbox.items():
        readings += UNSENT.reads(length, topic), OLDEST_MESSAGE.reads(age, topic)
    return readings


async def connected_replicas(tx: Transaction) -> Counter[str]:
    """Counts each service's processes by their PostgreSQL application names."""
    here = "pg_stat_activity WHERE datname = current_database()"
    names = await tx.scalars(sa.text(f"SELECT DISTINCT application_name FROM {here}"))
    return Counter(name.partition(" ")[0] for name in names if name)


async def _queues(
    tx: Transaction,
    key: sa.Column[str],
    since: sa.Column[datetime],
    *only: sa.ColumnElement[bool],
) -> dict[str, QueueStats]:
    query = sa.select(key, sa.func.count(), sa.func.min(since)).where(*only).group_by(key)
    rows, now = await tx.execute(query), clock.now()
    return {name: QueueStats(count, max((now - at).total_seconds(), 0)) for name, count, at in rows}
