import asyncio

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from minutary.errors import LinkDown, Refusal
from minutary.store import schema
from minutary.store.tables import metadata


def differences(connection):
    def is_declared(name, *_):
        return not (name or "").startswith("decision_search")

    options = {"compare_type": True, "include_name": is_declared}
    return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)


def special_indexes(connection):
    """The text index and the partial ones, which Alembic doesn't compare."""
    if connection.dialect.name == "sqlite":
        query = "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL"
    else:
        query = "SELECT indexdef FROM pg_indexes WHERE schemaname = current_schema"
    found = connection.scalars(sa.text(query))
    return sorted(each for each in found if "decision_search" in each or " WHERE " in each)


def declared_special_indexes(connection):
    with connection.begin_nested() as trial:
        metadata.create_all(connection)
        declared = special_indexes(connection)
        trial.rollback()
    return declared


async def test_the_migrations_build_the_tables_that_the_code_declares(empty_database):
    async with empty_database.begin() as tx:
        assert await tx.run_sync(differences)
        await tx.run_sync(schema.upgrade)
        assert await tx.run_sync(differences) == []


async def test_the_migrations_build_the_special_indexes_that_the_code_declares(empty_database):
    async with empty_database.begin() as tx:
        declared = await tx.run_sync(declared_special_indexes)
        await tx.run_sync(schema.upgrade)
        assert await tx.run_sync(special_indexes) == declared != []


def test_the_code_knows_the_latest_migration():
    assert ScriptDirectory(str(schema.MIGRATIONS)).get_heads() == [schema.HEAD]


async def test_services_wait_for_a_migration_that_may_run_twice_at_once(empty_database):
    with pytest.raises(LinkDown, match="minutary migrate"):
        await schema.require_schema(empty_database)
    await asyncio.gather(schema.migrate(empty_database), schema.migrate(empty_database))
    assert await schema.is_ready(empty_database)


async def test_a_newer_schema_is_used_but_never_migrated(database):
    async with database.begin() as tx:
        await tx.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    assert await schema.is_ready(database)
    with pytest.raises(Refusal, match="newer Minutary"):
        await schema.migrate(database)
