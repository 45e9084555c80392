"""Routes that show one question and replace its draft."""

from fastapi import Response

from minutary.locales.messages import message
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.forms import read_limited
from minutary_gateway.console.pages.meetings import redirect_after_save
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.operations.editing import draft_of, question_at
from minutary_gateway.rejection import invalid

router = signed_in_router()


@router.get("/meetings/{agendaId}/questions/{position}")
async def show_question(
    context: CurrentRequest,
    gateway: Gateway,
    agenda_id: AgendaId,
    position: int,
    saved: bool = False,
) -> Response:
    number, revision = await gateway.uploading.latest(context.caller, agenda_id)
    question = question_at(revision.meeting, position)
    return await context.render(
        "question.html",
        agenda=await gateway.agendas.summary(context.caller, agenda_id),
        revision=number,
        position=position,
        question=question,
        draft=draft_of(question),
        remarks=Remarks([question], revision.problems, revision.warnings),
        saved=saved,
    )


@router.post("/meetings/{agendaId}/questions/{position}")
async def replace_draft(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, position: int
) -> Response:
    await gateway.agendas.find(context.caller, agenda_id)  # An outsider's file is not even read.
    if (file := await anext(context.form.files(), None)) is None:
        raise invalid(
            message("console.question.no_file", "No file was chosen. Choose the new draft.")
        )
    content = await read_limited(context.limits.max_word_bytes, file.content)
    uploaded = await gateway.editing.replace_draft(
        context.caller, agenda_id, context.form.number("revision"), position, content
    )
    address = f"/meetings/{agenda_id}/questions/{position}?saved=1"
    return await redirect_after_save(context, gateway, uploaded, address)
