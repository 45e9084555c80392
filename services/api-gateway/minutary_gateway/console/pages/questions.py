"""Routes that add, edit, move and remove questions, and give out the meeting's files."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from fastapi import Response

from minutary.locales.messages import message
from minutary.meeting.plain_data import Document
from minutary.meeting.readers.values import clean_text
from minutary_gateway.api.file_responses import attachment
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.editor.document_parts import entries, question_at, require_position
from minutary_gateway.console.editor.layouts import question_layout
from minutary_gateway.console.editor.question_order import move, take_out, with_added
from minutary_gateway.console.editor.references import follow_candidates
from minutary_gateway.console.editor.submission import Upload
from minutary_gateway.console.opened_meeting import opened
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import editing
from minutary_gateway.rejection import invalid

_LEADING_NUMBER = re.compile(r"^\d{1,3}(\.\d+)*[\s.)–—-]+(?=\D)")

router = signed_in_router()


@router.post("/meetings/{agendaId}/questions")
async def add_questions(context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    """Adds a question for each draft, and one for a typed title."""
    async with editing(context, gateway, agenda_id) as edit:
        # Word keeps a lock file beside a draft that is open.
        drafts = [each for each in edit.sent.uploads if not each.name.startswith(("~$", "."))]
        drafts.sort(key=_natural_order)
        titles = await gateway.importing.titles(context.caller, [each.path for each in drafts])
        added: list[Document] = [
            {"title": title or _title_in_name(draft), "sourceFileId": edit.files.keep(draft, None)}
            for draft, title in zip(drafts, titles, strict=True)
        ]
        if title := clean_text(edit.sent.fields.get("title", "")):
            added.append({"title": title})
        if not added:
            raise invalid(message("editor.questions.none", "Choose some drafts, or type a title."))
        edit.document["questions"] = with_added(entries(edit.document, "questions"), added)
        return await edit.finish("", added=len(added))


@router.get("/meetings/{agendaId}/questions/{position}")
async def show_question(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, position: int
) -> Response:
    meeting = await opened(context, gateway, agenda_id)
    question = question_at(meeting.document, position)
    page = meeting.showing(meeting.remarks.at(position))
    form = question_layout(question.get("kind")).show(question, f"questions[{position - 1}]", page)
    return await meeting.render(
        "question.html",
        form=replace(form, remarks=page.remarks),
        position=position,
        question=meeting.revision.meeting.questions[position - 1],
        names=page.names,
        strays=meeting.strays(meeting.remarks.at(position)),
    )


@router.post("/meetings/{agendaId}/questions/{position}")
async def save_question(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, position: int
) -> Response:
    async with editing(context, gateway, agenda_id) as edit:
        seen, path = question_at(edit.document, position), f"questions[{position - 1}]"
        question = question_layout(seen.get("kind")).read(seen, path, edit.sent)
        follow_candidates(question, edit.sent.rows.get(f"{path}.election.candidates", ()))
        edit.document["questions"][position - 1] = question
        return await edit.finish_question(position, "/questions/{}")


@router.post("/meetings/{agendaId}/questions/{position}/move")
async def move_question(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, position: int
) -> Response:
    async with editing(context, gateway, agenda_id) as edit:
        questions, to = edit.document["questions"], context.form.number("to")
        require_position(edit.document, position, to)
        move(questions, position - 1, to - 1)
        way = "up" if to < position else "down"
        return await edit.finish_question(position, "?moved={}", way=way)


@router.post("/meetings/{agendaId}/questions/{position}/remove")
async def remove_question(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, position: int
) -> Response:
    async with editing(context, gateway, agenda_id) as edit:
        require_position(edit.document, position)
        take_out(edit.document["questions"], position - 1)
        return await edit.finish("")


@router.get("/meetings/{agendaId}/file")
async def download_file(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, path: str, revision: int
) -> Response:
    download = gateway.meeting_downloads.file(context.caller, agenda_id, path, revision)
    return await attachment(context.request, download)


def _natural_order(draft: Upload) -> list[str | int]:
    """2 comes before 10."""
    pieces = re.split(r"(\d{1,18})", PurePosixPath(draft.name).stem.casefold())
    return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)]


def _title_in_name(draft: Upload) -> str:
    title = _LEADING_NUMBER.sub("", PurePosixPath(draft.name).stem.replace("_", " ")).strip()
    return title[:1].upper() + title[1:] or draft.name
