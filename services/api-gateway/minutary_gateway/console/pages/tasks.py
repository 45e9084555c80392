"""The list of tasks, starting one, and watching and steering it."""

from contextlib import suppress
from http import HTTPStatus
from uuid import UUID

from fastapi import Response

from minutary.locales.messages import message
from minutary.replies import AgendaSummary
from minutary.task import Status
from minutary_gateway.access import Caller
from minutary_gateway.api.parameters import Cursor, Gateway, TaskId
from minutary_gateway.console.request_context import CurrentRequest, redirect
from minutary_gateway.console.route_guards import for_the_signed_in
from minutary_gateway.console.timeline import steps_of
from minutary_gateway.operations import Operations
from minutary_gateway.rejection import Rejection, invalid

SHOWN = {
    "all": (),
    "unfinished": (Status.PENDING, Status.IN_PROGRESS),
    "completed": (Status.COMPLETED,),
    "failed": (Status.FAILED,),
}

router = for_the_signed_in()


@router.get("/tasks")
async def list_tasks(
    visit: CurrentRequest,
    gateway: Gateway,
    show: str = "all",
    meeting: UUID | None = None,
    cursor: Cursor = None,
) -> Response:
    caller, statuses = visit.caller, SHOWN.get(show, ())
    agenda = await gateway.agendas.summary(caller, meeting) if meeting else None
    page = await gateway.tasks.page(caller, statuses=statuses, agenda_id=meeting, cursor=cursor)
    agenda_ids = {task.agenda_id for task in page.items}
    return await visit.page(
        "tasks.html",
        page=page,
        agenda=agenda,
        agendas={each: await _known(gateway, caller, each) for each in agenda_ids},
        filters=SHOWN,
        show=show if statuses else "all",
        cursor=cursor,
    )


@router.post("/tasks")
async def submit_task(visit: CurrentRequest, gateway: Gateway) -> Response:
    """Each form carries a key of its own, so a double click starts one task."""
    fields = visit.form.fields
    try:
        agenda_id = UUID(fields.get("agenda", "").strip())
    except ValueError:
        raise invalid(
            message(
                "console.service.bad_id",
                "An agenda's id is a UUID: 32 letters and digits in five groups.",
            )
        ) from None
    key = f"console:{fields['once'][:64]}:{agenda_id}" if fields.get("once") else None
    accepted = await gateway.tasks.submit(visit.caller, agenda_id, key)
    return redirect(f"/tasks/{accepted.task_id}")


@router.get("/tasks/{taskId}")
async def show_task(
    visit: CurrentRequest, gateway: Gateway, task_id: TaskId, asked: str | None = None
) -> Response:
    caller, pattern = visit.caller, visit.settings.trace_url
    try:
        task = await gateway.tasks.status(caller, task_id)
        questions = await gateway.tasks.questions(caller, task_id)
        journal = await gateway.tasks.journal(caller, task_id)
    except Rejection as rejection:
        if rejection.status != HTTPStatus.NOT_FOUND:
            raise
        return await visit.page("error.html", rejection.status, problem=None, kind="expired_task")
    return await visit.page(
        "task.html",
        task=task,
        agenda=await _known(gateway, caller, task.agenda_id),
        questions=questions.items,
        steps=steps_of(journal.items),
        trace=pattern.replace("{traceId}", task.trace_id) if pattern and task.trace_id else None,
        cancelling=asked == "cancel",
    )


@router.post("/tasks/{taskId}/cancel")
async def cancel_task(visit: CurrentRequest, gateway: Gateway, task_id: TaskId) -> Response:
    await gateway.tasks.cancel(visit.caller, task_id)
    return redirect(f"/tasks/{task_id}?asked=cancel")


@router.post("/tasks/{taskId}/resume")
async def resume_task(visit: CurrentRequest, gateway: Gateway, task_id: TaskId) -> Response:
    await gateway.tasks.resume(visit.caller, task_id)
    return redirect(f"/tasks/{task_id}")


async def _known(gateway: Operations, caller: Caller, agenda_id: UUID) -> AgendaSummary | None:
    """A task may be for an agenda that has not been loaded yet, or that doesn't exist."""
    with suppress(Rejection):
        return await gateway.agendas.summary(caller, agenda_id)
    return None
