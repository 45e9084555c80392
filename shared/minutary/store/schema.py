"""Migrates a database to this release's schema, and checks that it is migrated."""

from importlib import import_module
from pathlib import Path

import sqlalchemy as sa

from minutary.errors import ErrorCode, LinkDown, Refusal
from minutary.locales.messages import message
from minutary.runtime import clock
from minutary.store.database import Database
from minutary.store.tables import founding, metadata

HEAD = "0005"
MIGRATIONS = Path(__file__).with_name("migrations")
MIGRATION_LOCK = 0x4D494E55

_versions = sa.Table(
    "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)


async def migrate(database: Database) -> None:
    """Creates or upgrades the schema. Safe to repeat, and to run twice at once."""
    if not database.embedded:
        # The import is slow, and PostgreSQL ends a transaction that stands idle.
        import_module("alembic.command")
    async with database.begin() as tx:
        if not database.embedded:
            await tx.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        found = await tx.run_sync(_version)
        if found is None and database.embedded:
            await tx.run_sync(_create)
        elif found != HEAD:
            _refuse_newer(found)
            await tx.run_sync(upgrade)
        if found is None:
            await tx.execute(sa.insert(founding).values(at=clock.now()))


async def require_schema(database: Database) -> None:
    """Raises `LinkDown` for an old schema. A newer one passes, for the sake of rolling upgrades."""
    async with database.begin() as tx:
        found = await tx.run_sync(_version)
    if found is None or found < HEAD:
        text = message(
            "database.old_schema",
            "The database's schema is not up to date: run `minutary migrate`.",
        )
        raise LinkDown(text)


async def is_ready(database: Database) -> bool:
    await require_schema(database)
    return await database.driver.is_writable()


def upgrade(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _version(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(_versions.name):
        return None
    version: str | None = connection.scalar(sa.select(_versions.c.version_num))
    return version


def _create(connection: sa.Connection) -> None:
    """Creates the current schema directly, which saves the time of importing Alembic."""
    metadata.create_all(connection, checkfirst=False)
    _versions.create(connection, checkfirst=True)
    connection.execute(sa.insert(_versions).values(version_num=HEAD))


def _refuse_newer(found: str | None) -> None:
    if found and found > HEAD:
        text = message(
            "database.newer_schema",
            "The data were stored by a newer Minutary (schema {schema}). Upgrade this one.",
            schema=found,
        )
        raise Refusal(ErrorCode.CONTRACT_MISMATCH, text)
