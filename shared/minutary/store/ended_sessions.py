"""Lists the console's sessions that were signed out of, until their cookies would expire."""

import datetime as dt

import sqlalchemy as sa

from minutary.runtime import clock
from minutary.store.database import Transaction, insert_new
from minutary.store.tables import ended_sessions


async def add(tx: Transaction, session_id: str, expires_at: dt.datetime) -> None:
    await tx.execute(sa.delete(ended_sessions).where(ended_sessions.c.expires_at < clock.now()))
    await tx.execute(insert_new(tx, ended_sessions), {"id": session_id, "expires_at": expires_at})


async def has(tx: Transaction, session_id: str) -> bool:
    return bool(await tx.scalar(sa.select(sa.exists().where(ended_sessions.c.id == session_id))))
