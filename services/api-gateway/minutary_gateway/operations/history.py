"""Lists who changed a meeting and when, and takes it back to an earlier revision."""

from dataclasses import dataclass
from uuid import UUID

from minutary.replies import RevisionPage, RevisionSummary
from minutary.store import revisions
from minutary.store.backend import Backend
from minutary_gateway.access import Caller
from minutary_gateway.operations.agendas import Agendas
from minutary_gateway.operations.checking import Checking
from minutary_gateway.operations.paging import PAGE_SIZE
from minutary_gateway.operations.revisions import Proposal, Revisions, Saved, Terms


@dataclass(frozen=True)
class History:
    backend: Backend
    agendas: Agendas
    checking: Checking
    revisions: Revisions

    async def page(
        self, caller: Caller, agenda_id: UUID, *, limit: int = PAGE_SIZE, cursor: int | None = None
    ) -> RevisionPage:
        await self.agendas.find(caller, agenda_id)
        async with self.backend.database.read_only() as tx:
            rows = await revisions.page(tx, agenda_id, limit + 1, cursor)
        found = [RevisionSummary.model_validate(row) for row in rows]
        shown, more = found[:limit], len(found) > limit
        return RevisionPage(
            items=tuple(shown), next_cursor=str(shown[-1].revision) if more else None
        )

    async def restore(self, caller: Caller, agenda_id: UUID, number: int, terms: Terms) -> Saved:
        """Stores revision `number` again. What was saved after `terms.based_on` is kept."""
        old = await self.revisions.at(caller, agenda_id, number)
        base = None
        if terms.based_on is not None and not terms.exact:
            base = await self.revisions.at(caller, agenda_id, terms.based_on)
        elif terms.exact:
            base = await self.revisions.at(caller, agenda_id, None)
        # Its findings are out of date, and its meeting must stay exactly as it was.
        read = await self.checking.read_document(caller, old.document(), old.by_path, None)
        revision = old.changed(problems=read.problems, warnings=read.warnings)
        proposal = Proposal(revision, base, restores=number)
        return await self.revisions.commit(caller, agenda_id, proposal, terms)
