"""One question's page, where its draft is replaced."""

from fastapi import Response

from minutary.locales.messages import message
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.forms import at_most
from minutary_gateway.console.pages.meetings import after_saving
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import for_the_signed_in
from minutary_gateway.operations.editing import draft_of, question_at
from minutary_gateway.rejection import invalid

router = for_the_signed_in()


@router.get("/meetings/{agendaId}/questions/{position}")
async def show_question(
    visit: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, position: int, saved: bool = False
) -> Response:
    number, revision = await gateway.uploading.latest(visit.caller, agenda_id)
    question = question_at(revision.meeting, position)
    return await visit.page(
        "question.html",
        agenda=await gateway.agendas.summary(visit.caller, agenda_id),
        revision=number,
        position=position,
        question=question,
        draft=draft_of(question),
        remarks=Remarks([question], revision.problems, revision.warnings),
        saved=saved,
    )


@router.post("/meetings/{agendaId}/questions/{position}")
async def replace_draft(
    visit: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, position: int
) -> Response:
    await gateway.agendas.find(visit.caller, agenda_id)  # An outsider's file is not even read.
    if (file := await anext(visit.form.files(), None)) is None:
        raise invalid(
            message("console.question.no_file", "No file was chosen. Choose the new draft.")
        )
    content = await at_most(visit.limits.max_word_bytes, file.content)
    uploaded = await gateway.editing.replace_draft(
        visit.caller, agenda_id, visit.form.number("revision"), position, content
    )
    address = f"/meetings/{agenda_id}/questions/{position}?saved=1"
    return await after_saving(visit, gateway, uploaded, address)
