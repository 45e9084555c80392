"""Routes that give out the notice, the ballots and a blank vote sheet."""

from collections.abc import Sequence
from http import HTTPStatus

from fastapi import Response

from minutary.documents.papers.readiness import obstacles
from minutary.errors import Problem
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.download_warnings import Warned, attachment_unless_warned
from minutary_gateway.console.opened_meeting import Opened, opened
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.rejection import Rejection

router = signed_in_router()


@router.get("/meetings/{agendaId}/papers")
async def show_papers(context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    meeting = await opened(context, gateway, agenda_id)
    return await _page(meeting, obstacles(meeting.revision.meeting, meeting.revision.problems), ())


@router.get("/meetings/{agendaId}/papers/file")
async def download_papers(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    """Warnings that the agenda doesn't show come first, on a page."""
    meeting = await opened(context, gateway, agenda_id)
    papers = gateway.meeting_downloads.papers(context.caller, agenda_id)
    try:
        return await attachment_unless_warned(context, papers, seen=meeting.revision.warnings)
    except Warned as warned:
        return await _page(meeting, (), warned.warnings)
    except Rejection as refusal:
        if refusal.status != HTTPStatus.CONFLICT:
            raise
        response = await _page(meeting, [refusal.problem], ())
        response.status_code = refusal.status
        return response


async def _page(
    meeting: Opened, problems: Sequence[Problem], warnings: Sequence[Problem]
) -> Response:
    questions = meeting.revision.meeting.questions
    found = Remarks(questions, problems, warnings)
    return await meeting.render("papers.html", questions=questions, found=found)
