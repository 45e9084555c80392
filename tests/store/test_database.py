from contextlib import suppress

import pytest
import sqlalchemy as sa

from minutary.store import tasks
from tests.support.databases import a_request


@pytest.mark.parametrize("query", ["SELECT 1", "SELECT nothing_of_the_kind"])
async def test_a_connection_that_was_used_for_a_look_still_rolls_back(database, query):
    with suppress(sa.exc.DBAPIError):
        async with database.read_only() as tx:
            await tx.execute(sa.text(query))
    request = a_request()
    with suppress(KeyError):
        async with database.begin() as tx:
            assert await tasks.create(tx, request)
            raise KeyError
    async with database.read_only() as tx:
        assert await tasks.find(tx, request.task_id) is None
    assert database.driver.sync_engine.pool.checkedin() == 1
