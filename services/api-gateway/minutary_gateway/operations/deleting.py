"""Deletes a meeting that was never finalized, with its revisions, versions, tasks and files."""

from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

import structlog

from minutary.errors import MinutaryError
from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary.runtime.concurrency import concurrently
from minutary.runtime.request_context import acting_for
from minutary.store import agendas, deletion
from minutary.store.agendas import Agenda
from minutary.store.backend import Backend
from minutary.store.uploads import FILES_AT_ONCE, Uploads
from minutary_gateway.access import Caller
from minutary_gateway.operations.agendas import Agendas
from minutary_gateway.operations.revisions import Terms, require_unchanged
from minutary_gateway.rejection import conflict, stale

log = structlog.get_logger()


@dataclass(frozen=True)
class Deleting:
    backend: Backend
    agendas: Agendas
    uploads: Uploads

    async def delete(self, caller: Caller, agenda_id: UUID, seen: int | None = None) -> None:
        """With `seen`, it is refused if that revision is no longer the latest."""
        agenda = await self.agendas.uploaded(caller, agenda_id)
        _require_never_finalized(agenda)
        require_unchanged(agenda, Terms(seen, exact=seen is not None))
        keys: set[str] = set()
        for number in range(1, agenda.revision + 1):
            with suppress(FileLost):
                revision = await self.uploads.at(agenda_id, number)
                keys.update(file.key for file in (revision.stored if revision else ()))
        async with self.backend.database.begin() as tx:
            keys |= await deletion.delete_tasks(tx, agenda_id)
            locked = await agendas.lock(tx, agenda_id)
            _require_never_finalized(locked)
            if locked.revision != agenda.revision:
                raise stale()
            keys |= await deletion.delete_records(tx, agenda_id)
            await deletion.release_files(tx, keys)
        with acting_for(caller.name, agenda_id=agenda_id):
            log.info("meeting deleted", revision=agenda.revision)
        if self.backend.files.can_delete:
            await concurrently(self._remove, sorted(keys), FILES_AT_ONCE)

    async def _remove(self, key: str) -> None:
        with suppress(MinutaryError):  # The janitor tries again.
            await self.backend.files.delete(key)


def _require_never_finalized(agenda: Agenda) -> None:
    if agenda.signed_id:
        raise conflict(
            message(
                "agenda.finalized_not_deleted",
                "This meeting has a finalized protocol, so it can't be deleted.",
            )
        )
