"""Loads a meeting for the editor's pages, and renders them."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from fastapi import Response

from minutary.meeting.plain_data import Document
from minutary.replies import AgendaSummary
from minutary.store.revision import Revision
from minutary_gateway.console.editor.controls import Showing
from minutary_gateway.console.editor.document_parts import member_names
from minutary_gateway.console.editor.stray_keys import stray_values
from minutary_gateway.console.remarks import Remark, Remarks
from minutary_gateway.console.request_context import RequestContext
from minutary_gateway.operations import Operations


@dataclass(frozen=True)
class Opened:
    """A meeting's latest revision, as the editor's pages show it."""

    context: RequestContext
    agenda: AgendaSummary
    number: int
    revision: Revision
    document: Document
    remarks: Remarks
    needs_correction: bool
    """Only looked into for a page that says that something was saved."""

    def showing(self, remarks: Iterable[Remark]) -> Showing:
        return Showing(member_names(self.document), list(remarks))

    def strays(self, remarks: Iterable[Remark]) -> dict[str, str]:
        return stray_values(self.document, (remark.problem for remark in remarks))

    async def render(self, template: str, **values: Any) -> Response:
        return await self.context.render(
            f"editor/{template}",
            agenda=self.agenda,
            revision=self.number,
            remarks=self.remarks,
            needs_correction=self.needs_correction,
            home=f"/meetings/{self.agenda.agenda_id}",
            **values,
        )


async def opened(context: RequestContext, gateway: Operations, agenda_id: UUID) -> Opened:
    number, revision = await gateway.revisions.latest(context.caller, agenda_id)
    agenda = await gateway.agendas.summary(context.caller, agenda_id)
    remarks = Remarks.of(revision)
    document = await asyncio.to_thread(revision.document)
    uncorrected = False
    if agenda.finalized_protocol_id and "saved" in context.request.query_params:
        uncorrected = (await gateway.standing.of(context.caller, agenda_id)).needs_correction
    return Opened(context, agenda, number, revision, document, remarks, uncorrected)
