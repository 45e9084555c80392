"""Routes that give out the notice, the ballots and a blank vote sheet."""

from collections.abc import Sequence
from http import HTTPStatus

from fastapi import Response

from minutary.documents.papers.readiness import obstacles
from minutary.errors import Problem
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.api.protocols import attachment
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import Opened, opened
from minutary_gateway.operations.downloads import Download
from minutary_gateway.rejection import Rejection

router = signed_in_router()


class _Doubtful(Exception):
    def __init__(self, warnings: Sequence[Problem]) -> None:
        self.warnings = warnings


@router.get("/meetings/{agendaId}/papers")
async def show_papers(context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    meeting = await opened(context, gateway, agenda_id)
    return await _page(meeting, obstacles(meeting.revision.meeting, meeting.revision.problems), ())


@router.get("/meetings/{agendaId}/papers/file")
async def download_papers(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, anyway: bool = False
) -> Response:
    """A browser shows no header of a download, so warnings that the agenda lacks come first."""
    meeting = await opened(context, gateway, agenda_id)
    shown = {(each.code, each.question) for each in meeting.revision.warnings}

    async def prepared() -> Download:
        papers = await gateway.downloads.papers(context.caller, agenda_id)
        new = [each for each in papers.warnings if (each.code, each.question) not in shown]
        if new and not anyway:
            papers.file.close()
            raise _Doubtful(new)
        return papers

    try:
        return await attachment(context.request, prepared())
    except _Doubtful as doubt:
        return await _page(meeting, (), doubt.warnings)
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
