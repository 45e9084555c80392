"""PostgreSQL ends a session, and the client reads why before it sees the connection close."""

import asyncio
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa

from minutary.errors import LinkDown
from tests.support.databases import open_postgres
from tests.support.servers import query

READY_FOR_QUERY = b"Z\0\0\0\x05I"
END_OTHER_SESSIONS = (
    "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid != pg_backend_pid()"
)


@asynccontextmanager
async def slow_to_close(url, *, end_first_session=False):
    """Gives the URL of a relay that passes on all that the server says, but not its closing."""
    server, sessions = urlsplit(url), []

    async def relay(from_client, to_client):
        from_server, to_server = await asyncio.open_connection(server.hostname, server.port)
        sessions.append(to_client)
        doomed = end_first_session and len(sessions) == 1

        async def answer():
            while data := await from_server.read(65536):
                if doomed and data.endswith(READY_FOR_QUERY):
                    query(url, END_OTHER_SESSIONS)
                    data += await from_server.read()
                to_client.write(data)

        answering = asyncio.create_task(answer())
        while (data := await from_client.read(65536)) and not answering.done():
            to_server.write(data)
        answering.cancel()
        to_server.close()
        to_client.close()

    async with await asyncio.start_server(relay, "127.0.0.1") as listener:
        credentials, port = server.netloc.partition("@")[0], listener.sockets[0].getsockname()[1]
        yield server._replace(netloc=f"{credentials}@127.0.0.1:{port}").geturl()


async def end_sessions(url):
    query(url, END_OTHER_SESSIONS)
    await asyncio.sleep(0.2)  # For the server's last message to be read.


async def select_one(database):
    async with database.begin() as tx:
        return await tx.scalar(sa.text("SELECT 1"))


async def test_a_session_that_ends_as_it_opens_is_an_outage(database_url):
    async with (
        slow_to_close(database_url, end_first_session=True) as url,
        open_postgres(url) as database,
    ):
        with pytest.raises(LinkDown):
            await select_one(database)
        assert await select_one(database) == 1


async def test_a_session_that_ends_in_the_pool_is_an_outage(database_url):
    async with slow_to_close(database_url) as url, open_postgres(url) as database:
        await select_one(database)
        await end_sessions(database_url)
        with pytest.raises(LinkDown):
            await select_one(database)
        assert await select_one(database) == 1


@pytest.mark.parametrize("next_statement", ["SELECT 1", "SELECT 2", None])
async def test_a_session_that_ends_in_a_transaction_is_an_outage(database_url, next_statement):
    async def interrupted(database):
        async with database.begin() as tx:
            await tx.execute(sa.text("SELECT 1"))
            await end_sessions(database_url)
            if next_statement:
                await tx.execute(sa.text(next_statement))

    async with slow_to_close(database_url) as url, open_postgres(url) as database:
        with pytest.raises(LinkDown):
            await interrupted(database)
        assert await select_one(database) == 1
