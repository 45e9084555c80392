"""Opens PostgreSQL or an embedded database for reading. The services may be running."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.store.database import Database, Transaction
from minutary.store.schema import require_schema
from minutary.store.settings import DatabaseSettings

_EMBEDDED = "minutary.db", ".minutary/minutary.db"


@asynccontextmanager
async def open_for_reading(data: Path | None) -> AsyncIterator[Transaction]:
    if data:
        opened = Database.sqlite(embedded_file(data))
    else:
        opened = Database.postgres(DatabaseSettings(), allow_standby=True)
    async with aclosing(opened) as database:
        await require_schema(database)
        async with database.begin() as tx:
            yield tx


def embedded_file(data: Path) -> Path:
    if found := next((data / name for name in _EMBEDDED if (data / name).is_file()), None):
        return found
    text = message(
        "status.no_data",
        "{folder} holds no data of `minutary serve` or `minutary generate`.",
        folder=data,
    )
    raise Refusal(ErrorCode.NOT_FOUND, text)
