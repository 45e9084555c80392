"""An open, migrated task store of a test's own: SQLite and PostgreSQL in turn."""

from contextlib import aclosing
from uuid import uuid4

import pytest

from minutary.events import ProtocolRequested
from minutary.store.database import Database
from minutary.store.schema import migrate
from minutary.store.settings import DatabaseSettings


def open_postgres(url):
    return aclosing(Database.postgres(DatabaseSettings(database_url=url)))


@pytest.fixture(params=["sqlite", "postgresql"])
async def empty_database(request, tmp_path):
    if request.param == "sqlite":
        opening = aclosing(Database.sqlite(tmp_path / "minutary.db"))
    else:
        opening = open_postgres(request.getfixturevalue("database_url"))
    async with opening as opened:
        yield opened


@pytest.fixture
async def database(empty_database):
    await migrate(empty_database)
    return empty_database


def a_request(**changes):
    usual = {"task_id": uuid4(), "agenda_id": uuid4(), "requested_by": "orlova"}
    return ProtocolRequested(**usual | changes)
