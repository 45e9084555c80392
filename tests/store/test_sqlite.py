import asyncio
import threading

import pytest
import sqlalchemy as sa

from minutary.store.database import Database

COUNT = sa.text("SELECT count(*) FROM notes")


@pytest.fixture
async def database(tmp_path):
    database = Database.sqlite(tmp_path / "minutary.db")
    async with database.begin() as tx:
        parent = "parent INTEGER REFERENCES notes DEFERRABLE INITIALLY DEFERRED"
        await tx.execute(sa.text(f"CREATE TABLE notes (id INTEGER PRIMARY KEY, {parent})"))
    yield database
    await database.aclose()


async def test_a_commit_that_fails_leaves_no_transaction_open(database):
    with pytest.raises(sa.exc.IntegrityError):
        async with database.begin() as tx:
            await tx.execute(sa.text("INSERT INTO notes VALUES (1, 2)"))
    async with database.read_only() as tx:
        assert await tx.scalar(COUNT) == 0


async def test_a_transaction_that_is_cancelled_in_mid_statement_is_rolled_back(database):
    begun, cancelled = threading.Event(), threading.Event()

    def insert(connection):
        begun.set()
        cancelled.wait()
        connection.execute(sa.text("INSERT INTO notes VALUES (1, NULL)"))

    async def write():
        async with database.begin() as tx:
            await tx.run_sync(insert)

    writing = asyncio.create_task(write())
    await asyncio.to_thread(begun.wait)
    writing.cancel()
    await asyncio.wait([writing])
    cancelled.set()
    async with database.read_only() as tx:
        assert await tx.scalar(COUNT) == 0
