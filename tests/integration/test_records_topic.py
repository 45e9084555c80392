"""`ProtocolFinalized` on a secured broker, with the manual's ACLs and with release 1.0.0's."""

import asyncio
from contextlib import aclosing
from uuid import uuid4

from aiokafka import AIOKafkaConsumer
from structlog.testing import capture_logs

from minutary.events import Envelope, ProtocolFinalized, ProtocolStarted, Topic
from minutary.messaging.announcing import announce_finalized
from minutary.messaging.kafka.bus import KafkaBus
from minutary.messaging.kafka.connection import envelope_of
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import migrate_topics
from minutary.runtime.concurrency import background
from minutary.store import outbox
from minutary.store.database import Database
from minutary.store.schema import migrate
from tests.integration import acls
from tests.support.waiting import wait_until

ORCHESTRATOR = "protocol-orchestrator"


async def first_event(company, prefix, protocol_id=None):
    """Other tests finalize on the same servers, so it may be asked for one version's."""
    topic, servers = Topic.PROTOCOL_RECORDS, company.kafka.bootstrap_servers
    reader = AIOKafkaConsumer(
        f"{prefix}.{topic}", bootstrap_servers=servers, auto_offset_reset="earliest"
    )
    async with reader, asyncio.timeout(60):
        async for record in reader:
            event = envelope_of(record, topic).decode()
            if protocol_id in (None, event.protocol_id):
                return event
        raise AssertionError("the reader was stopped")


def test_the_services_announce_a_finalized_version(company, member):
    record = member.generate(member.upload(company.sandbox.folder).agenda_id)
    member.finalize(record.protocol_id)
    assert asyncio.run(first_event(company, "minutary", record.protocol_id)) == ProtocolFinalized(
        protocol_id=record.protocol_id, agenda_id=record.agenda_id, version=1
    )


async def test_events_wait_for_the_acl_and_hold_up_nothing(company, configure, tmp_path):
    async def allow(*topics):
        rights = ("migrate", acls.CREATE), ("migrate", acls.ALTER), (ORCHESTRATOR, acls.WRITE)
        granted = [acls.Acl(u, acls.TOPIC, f"early.{t}", op) for t in topics for u, op in rights]
        await asyncio.to_thread(acls.grant, company.kafka.bootstrap_servers, granted)
        await migrate_topics(settings_of("migrate"))

    def settings_of(user):
        configure(company.environment(user, topic_prefix="early"))
        return KafkaSettings()

    def logged(event):
        return [each["topic"] for each in logs if each["event"] == event]

    event, stop = (
        ProtocolFinalized(protocol_id=uuid4(), agenda_id=uuid4(), version=1),
        asyncio.Event(),
    )
    async with (
        aclosing(Database.sqlite(tmp_path / "outbox.db")) as database,
        aclosing(KafkaBus(settings_of(ORCHESTRATOR))) as bus,
        background() as group,
    ):
        with capture_logs() as logs:
            await allow(*set(Topic) - {Topic.PROTOCOL_RECORDS})
            assert logged("the topic could not be prepared") == ["early.protocol.records"]
            await migrate(database)
            async with database.begin() as tx:
                await outbox.add(tx, [event])
            group.create_task(announce_finalized(database, bus, stop))
            try:
                await asyncio.to_thread(wait_until, lambda: logged("events wait in the outbox"))
                started = ProtocolStarted(task_id=uuid4(), agenda_id=event.agenda_id)
                await bus.publish([Envelope.of(started, {})])
                await allow(Topic.PROTOCOL_RECORDS)
                await asyncio.to_thread(wait_until, lambda: logged("the waiting events were sent"))
            finally:
                stop.set()
            assert logged("events wait in the outbox") == ["protocol.records"]
    assert await first_event(company, "early") == event
