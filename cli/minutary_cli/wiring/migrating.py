"""Migrates PostgreSQL's schema and Kafka's topics."""

import asyncio
from contextlib import aclosing
from functools import partial

from minutary.lifecycle.loops import retry_while_down
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import migrate_topics
from minutary.store.database import Database
from minutary.store.schema import migrate
from minutary.store.settings import DatabaseSettings
from minutary.telemetry.logs import configure_logs


async def migrate_servers(wait_seconds: float) -> None:
    configure_logs("migrate")
    kafka, impatient = KafkaSettings(), asyncio.Event()
    asyncio.get_running_loop().call_later(wait_seconds, impatient.set)
    async with aclosing(Database.postgres(DatabaseSettings())) as database:
        await retry_while_down("database", partial(migrate, database), impatient)
    await retry_while_down("kafka", partial(migrate_topics, kafka), impatient)
