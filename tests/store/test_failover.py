"""PostgreSQL that freezes, turns read-only or is replaced by its standby."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from uuid import uuid4

import pytest
import sqlalchemy as sa

from minutary.errors import LinkDown
from minutary.store import schema, tasks
from minutary.store.database import Database
from minutary.store.settings import DatabaseSettings
from minutary.store.watchdog import OVERDUE_SECONDS
from tests.support.databases import a_request, open_postgres
from tests.support.gateway import running_gateway
from tests.support.replicated_postgres import ReplicatedPostgres, frozen
from tests.support.servers import query
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with ReplicatedPostgres(tmp_path_factory.mktemp("pair")) as servers:
        yield servers


async def write(database):
    request = a_request()
    async with database.begin() as tx:
        await tasks.create(tx, request)
    return request.task_id


async def test_the_primary_is_found_though_the_standby_is_listed_first(pair):
    url = pair.url_through([pair.standby.port, pair.primary.port]).partition("?")[0]
    async with open_postgres(url) as database:
        await schema.migrate(database)
        assert await schema.is_ready(database)


async def test_a_standby_alone_is_an_outage_except_for_reading(pair):
    settings = DatabaseSettings(database_url=pair.standby.url)
    async with aclosing(Database.postgres(settings)) as database:
        with pytest.raises(LinkDown, match="standby"):
            await schema.is_ready(database)
    async with (
        aclosing(Database.postgres(settings, allow_standby=True)) as it,
        it.read_only() as tx,
    ):
        assert await tx.scalar(sa.text("SELECT pg_is_in_recovery()"))


async def test_after_a_failover_the_first_write_succeeds_and_nothing_is_lost(pair):
    async with open_postgres(pair.url) as database:
        await schema.migrate(database)
        written = await asyncio.gather(*(write(database) for _ in range(5)))
        await asyncio.to_thread(pair.fail_over)
        written += await asyncio.gather(*(write(database) for _ in range(5)))
    assert set(written) <= {task_id for (task_id,) in query(pair.url, "SELECT id FROM tasks")}


async def test_a_primary_that_vanishes_without_a_word_is_left_for_the_new_one(pair):
    async with open_postgres(f"{pair.url}&connect_timeout=2") as database:
        await schema.migrate(database)
        await asyncio.gather(*(write(database) for _ in range(3)))
        with frozen(pair.primary):
            pair.promote_standby()
            with pytest.raises(LinkDown):
                await asyncio.wait_for(write(database), 60)
            assert await asyncio.wait_for(schema.is_ready(database), 60)
    pair.rebuild_standby()


@pytest.mark.parametrize("first", ["probe", "write"])
async def test_open_connections_that_turn_read_only_are_not_ready_and_are_replaced(
    database_url, first
):
    async with open_postgres(database_url) as database:
        await schema.migrate(database)
        async with database.read_only() as tx:
            await tx.execute(sa.text("SET default_transaction_read_only = on"))
        if first == "probe":
            assert not await schema.is_ready(database)
        else:
            with pytest.raises(LinkDown, match="read-only"):
                await write(database)
        await write(database)
        assert await schema.is_ready(database)


async def test_a_slow_query_is_not_taken_for_a_frozen_server(database_url):
    async with open_postgres(database_url) as database, database.begin() as tx:
        assert await tx.scalar(sa.text(f"SELECT 1 FROM pg_sleep({OVERDUE_SECONDS + 1})")) == 1


def test_while_it_is_frozen_the_api_answers_503_and_afterwards_recovers(pair, tmp_path):
    with running_gateway(tmp_path, f"{pair.primary.url}?connect_timeout=2") as gateway:

        def submit(_=None):
            path = f"/api/v2/protocol/merge/byAgenda/{uuid4()}/task"
            return gateway.http.post(path, timeout=25).status_code

        assert submit() == 202
        with frozen(pair.primary), ThreadPoolExecutor(40) as callers:  # More than the pool holds.
            assert set(callers.map(submit, range(40))) == {503}
        wait_until(lambda: submit() == 202)
