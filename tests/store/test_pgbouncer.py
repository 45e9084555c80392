import asyncio

import pytest
import sqlalchemy as sa

from minutary.errors import Refusal
from minutary.store import schema, tasks
from tests.support.databases import a_request, open_postgres
from tests.support.pgbouncer import PgBouncer
from tests.support.systems import running_on_kafka

pytestmark = pytest.mark.programs
IDLE_LIMIT = sa.text("SHOW idle_in_transaction_session_timeout")


@pytest.fixture(params=["session", "transaction"])
def pooled_url(request, tmp_path, database_url):
    size = 3 if request.param == "transaction" else 40
    with PgBouncer(tmp_path, database_url, request.param, size) as pooler:
        yield pooler.url


async def test_two_processes_migrate_and_work_side_by_side(pooled_url):
    async def work(database):
        request = a_request()
        async with database.begin() as tx:
            assert await tx.scalar(IDLE_LIMIT) == "30s"
            await tasks.create(tx, request)
        async with database.read_only() as tx:
            return (await tasks.find(tx, request.task_id)).agenda_id == request.agenda_id

    async with open_postgres(pooled_url) as one, open_postgres(pooled_url) as other:
        await asyncio.gather(schema.migrate(one), schema.migrate(other))
        assert all(await asyncio.gather(*map(work, [one, other] * 30)))
        async with one.read_only() as tx:  # Nothing is left in the sessions that others will get.
            assert await tx.scalar(IDLE_LIMIT) == "0"
            assert await tx.scalar(sa.text("SELECT count(*) FROM pg_prepared_statements")) == 0


async def test_a_setting_that_it_does_not_pass_on_is_refused_by_name(pooled_url):
    async with open_postgres(f"{pooled_url}?statement_timeout=5s") as database:
        with pytest.raises(Refusal, match="statement_timeout"):
            await schema.migrate(database)


@pytest.mark.parametrize("pooled_url", ["transaction"], indirect=True)
def test_the_services_make_a_protocol_and_status_misses_none(pooled_url, tmp_path, kafka, cranes):
    with running_on_kafka(tmp_path / "system", kafka, pooled_url) as system:
        task_id = system.client.submit(system.client.upload(cranes.path).agenda_id)
        assert system.client.wait(task_id).status == "COMPLETED"
        assert "Not running" not in system.run("status").stdout
