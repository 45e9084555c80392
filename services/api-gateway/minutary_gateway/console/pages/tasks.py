"""Routes that list, start, show, cancel and resume tasks."""

from contextlib import suppress
from http import HTTPStatus
from uuid import UUID

from fastapi import Response

from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary.replies import AgendaSummary
from minutary.task import Status
from minutary_gateway.access import Caller
from minutary_gateway.api.parameters import Cursor, Gateway, TaskId
from minutary_gateway.console.meeting_state import meeting_state
from minutary_gateway.console.request_context import CurrentRequest, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.timeline import timeline_steps
from minutary_gateway.operations import Operations
from minutary_gateway.rejection import Rejection, invalid

STATUS_FILTERS = {
    "all": (),
    "unfinished": (Status.PENDING, Status.IN_PROGRESS),
    "completed": (Status.COMPLETED,),
    "failed": (Status.FAILED,),
}

router = signed_in_router()


@router.get("/tasks")
async def list_tasks(
    context: CurrentRequest,
    gateway: Gateway,
    show: str = "all",
    meeting: UUID | None = None,
    cursor: Cursor = None,
) -> Response:
    caller, statuses = context.caller, STATUS_FILTERS.get(show, ())
    agenda = await gateway.agendas.summary(caller, meeting) if meeting else None
    page = await gateway.tasks.page(caller, statuses=statuses, agenda_id=meeting, cursor=cursor)
    agenda_ids = {task.agenda_id for task in page.items}
    return await context.render(
        "tasks.html",
        page=page,
        agenda=agenda,
        agendas={each: await _agenda_if_known(gateway, caller, each) for each in agenda_ids},
        filters=STATUS_FILTERS,
        show=show if statuses else "all",
        cursor=cursor,
    )


@router.post("/tasks")
async def submit_task(context: CurrentRequest, gateway: Gateway) -> Response:
    """Starts a task. Each form has an idempotency key, so a double click starts only one."""
    fields = context.form.fields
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
    accepted = await gateway.tasks.submit(context.caller, agenda_id, key)
    return redirect(f"/tasks/{accepted.task_id}")


@router.get("/tasks/{taskId}")
async def show_task(
    context: CurrentRequest, gateway: Gateway, task_id: TaskId, asked: str | None = None
) -> Response:
    caller, pattern = context.caller, context.settings.trace_url
    try:
        task = await gateway.tasks.status(caller, task_id)
        questions = await gateway.tasks.questions(caller, task_id)
        journal = await gateway.tasks.journal(caller, task_id)
    except Rejection as rejection:
        if rejection.status != HTTPStatus.NOT_FOUND:
            raise
        return await context.render(
            "error.html", rejection.status, problem=None, kind="expired_task"
        )
    agenda, state = await _agenda_if_known(gateway, caller, task.agenda_id), None
    if agenda and task.status.is_final and caller.may(agenda.committee_type):
        with suppress(FileLost):  # The meeting's own page tells of that.
            state = await meeting_state(gateway, caller, agenda)
    return await context.render(
        "task.html",
        task=task,
        agenda=agenda,
        meeting=state,
        questions=questions.items,
        steps=timeline_steps(journal.items),
        trace=pattern.replace("{traceId}", task.trace_id) if pattern and task.trace_id else None,
        cancelling=asked == "cancel",
    )


@router.post("/tasks/{taskId}/cancel")
async def cancel_task(context: CurrentRequest, gateway: Gateway, task_id: TaskId) -> Response:
    await gateway.tasks.cancel(context.caller, task_id)
    return redirect(f"/tasks/{task_id}?asked=cancel")


@router.post("/tasks/{taskId}/resume")
async def resume_task(context: CurrentRequest, gateway: Gateway, task_id: TaskId) -> Response:
    await gateway.tasks.resume(context.caller, task_id)
    return redirect(f"/tasks/{task_id}")


async def _agenda_if_known(
    gateway: Operations, caller: Caller, agenda_id: UUID
) -> AgendaSummary | None:
    """Returns None for an agenda that has not been loaded yet, or that doesn't exist."""
    with suppress(Rejection):
        return await gateway.agendas.summary(caller, agenda_id)
    return None
