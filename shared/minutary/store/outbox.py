"""The transactional outbox: messages commit with the change behind them, and are sent later."""

from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from minutary.events import BaseEvent, Envelope, Topic
from minutary.runtime import clock
from minutary.store.database import Database, Transaction, nudge
from minutary.store.tables import outbox
from minutary.telemetry.tracing import Headers, trace_headers

_earlier = outbox.alias("earlier")
# A row waits for the earlier ones of its key, even those that another relay holds.
_next = (
    sa.select(outbox)
    .where(outbox.c.topic == sa.bindparam("topic"))
    .where(
        ~sa.exists().where(
            _earlier.c.key == outbox.c.key,
            _earlier.c.topic == outbox.c.topic,
            _earlier.c.id < outbox.c.id,
        )
    )
    .order_by(outbox.c.id)
    .limit(sa.bindparam("limit"))
    .with_for_update(skip_locked=True, of=outbox)
)
_later = (
    sa.select(outbox)
    .where(outbox.c.topic == sa.bindparam("topic"), outbox.c.id > sa.bindparam("last"))
    .order_by(outbox.c.id)
    .limit(sa.bindparam("limit"))
)
_sent = sa.delete(outbox).where(outbox.c.id.in_(sa.bindparam("ids", expanding=True)))


async def add(tx: Transaction, events: Sequence[BaseEvent], trace: Headers | None = None) -> None:
    """Queues events, under the span that `trace` names or else the current one."""
    if not events:
        return
    trace, at, rows = trace or trace_headers(), clock.now(), []
    for event in events:
        envelope = Envelope.of(event, trace)
        rows.append(
            {
                "task_id": event.subject,
                "topic": envelope.topic,
                "key": envelope.key,
                "headers": envelope.headers,
                "body": envelope.body,
                "created_at": at,
            }
        )
        nudge(tx, envelope.topic)
    await tx.execute(sa.insert(outbox), rows)


async def retract(tx: Transaction, task_id: UUID, topic: Topic) -> None:
    """Drop a task's messages that no relay has taken yet."""
    unsent = sa.select(outbox.c.id).where(outbox.c.task_id == task_id, outbox.c.topic == topic)
    await tx.execute(
        sa.delete(outbox).where(outbox.c.id.in_(unsent.with_for_update(skip_locked=True)))
    )


@asynccontextmanager
async def claim(database: Database, topic: Topic, limit: int) -> AsyncIterator[list[Envelope]]:
    """Locks and yields a topic's next messages, and deletes them if the block succeeds."""
    async with database.begin() as tx:
        found = _by_id(await tx.execute(_next, {"topic": topic, "limit": limit}))
        yield list(found.values())
        await remove(tx, found)


async def after(tx: Transaction, topic: Topic, last_id: int, limit: int) -> dict[int, Envelope]:
    """Reads the messages after `last_id`. Only for SQLite, where ids commit in order."""
    return _by_id(await tx.execute(_later, {"topic": topic, "last": last_id, "limit": limit}))


async def oldest_id(tx: Transaction, topic: Topic) -> int | None:
    return await _one_id(tx, topic, sa.func.min(outbox.c.id))


async def newest_id(tx: Transaction, topic: Topic) -> int | None:
    return await _one_id(tx, topic, sa.func.max(outbox.c.id))


async def _one_id(tx: Transaction, topic: Topic, which: sa.ColumnElement[int]) -> int | None:
    found: int | None = await tx.scalar(sa.select(which).where(outbox.c.topic == topic))
    return found


async def remove(tx: Transaction, ids: Collection[int]) -> None:
    if ids:
        await tx.execute(_sent, {"ids": list(ids)})


def _by_id(rows: Iterable[Any]) -> dict[int, Envelope]:
    return {row.id: Envelope(Topic(row.topic), row.key, row.headers, row.body) for row in rows}
