"""The outbox under several relays and writers, which only PostgreSQL has."""

import pytest

from minutary.errors import LinkDown
from minutary.events import CancelRequested, Topic
from minutary.store import outbox
from minutary.store.schema import migrate
from tests.support.databases import a_request, open_postgres


@pytest.fixture
async def database(database_url):
    async with open_postgres(database_url) as opened:
        await migrate(opened)
        yield opened


def claim(database, limit=10):
    return outbox.claim(database, Topic.PROTOCOL_REQUESTS, limit)


async def add(database, *events):
    async with database.begin() as tx:
        await outbox.add(tx, events)


async def sent(database):
    async with claim(database) as envelopes:
        return [envelope.decode() for envelope in envelopes]


async def test_a_message_stays_until_the_broker_has_it(database):
    await add(database, request := a_request())
    with pytest.raises(LinkDown):
        async with claim(database):
            raise LinkDown("no ack")
    assert await sent(database) == [request]
    assert await sent(database) == []


async def test_a_message_that_commits_out_of_order_is_not_skipped(database):
    slow, quick = a_request(), a_request()
    async with database.begin() as tx:
        await outbox.add(tx, [slow])
        await add(database, quick)
        assert await sent(database) == [quick]
    assert await sent(database) == [slow]


async def test_a_second_relay_never_overtakes_the_first_within_a_task(database):
    request, other = a_request(), a_request()
    cancel = CancelRequested(task_id=request.task_id, requested_by="orlova")
    await add(database, request, cancel, other)
    async with claim(database, limit=1):
        assert await sent(database) == [other]
    assert await sent(database) == [cancel]
