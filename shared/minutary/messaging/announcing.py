"""Publishes `ProtocolFinalized` events from the outbox, whenever their topic takes them.

An installation may not have allowed that topic yet, and no task waits for it. So unlike the other
relays this one is not watched for stalls, and needs a bus of its own: a refusal ends a producer.
"""

import asyncio

import structlog

from minutary.errors import LinkDown
from minutary.events import Topic
from minutary.lifecycle.loops import repeat
from minutary.messaging.port import Bus
from minutary.messaging.relay import BATCH, POLL_SECONDS
from minutary.runtime.concurrency import pause
from minutary.store import outbox
from minutary.store.database import Database

log = structlog.get_logger()

TOPIC = Topic.PROTOCOL_RECORDS
LONGEST_PAUSE_SECONDS = 15


async def announce_finalized(database: Database, bus: Bus, stop: asyncio.Event) -> None:
    """Runs until `stop`. It logs when the events begin to wait, and when they leave."""
    refusals = 0

    async def send_next() -> bool:
        nonlocal refusals
        try:
            async with outbox.claim(database, TOPIC, BATCH) as envelopes:
                if envelopes:
                    await bus.publish(envelopes)
        except LinkDown as error:
            if not refusals:
                log.warning("events wait in the outbox", topic=str(TOPIC), reason=error.message)
            refusals += 1
            await pause(min(refusals * POLL_SECONDS, LONGEST_PAUSE_SECONDS), stop)
            return True
        if refusals and envelopes:
            log.info("the waiting events were sent", topic=str(TOPIC))
            refusals = 0
        return bool(envelopes)

    nudge = database.nudges(TOPIC)
    await repeat(f"outbox of {TOPIC}", send_next, stop, every=POLL_SECONDS, nudge=nudge)
