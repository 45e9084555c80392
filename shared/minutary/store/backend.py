"""The database, file store, limits and health checks that a stateful service is given."""

from dataclasses import dataclass

from minutary.files.port import FileStore
from minutary.limits import Limits
from minutary.store.database import Database
from minutary.telemetry.health import Health


@dataclass(frozen=True)
class Backend:
    database: Database
    files: FileStore
    limits: Limits
    health: Health
