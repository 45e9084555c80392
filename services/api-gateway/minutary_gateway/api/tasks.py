"""The routes of tasks."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Header, Query, Request, Response

from minutary.replies import Accepted, TaskJournal, TaskPage, TaskQuestions, TaskStatus
from minutary.task import Status
from minutary_gateway.api.declared_responses import errors, location
from minutary_gateway.api.disconnects import while_connected
from minutary_gateway.api.parameters import AgendaId, Cursor, Gateway, Limit, SignedIn, TaskId
from minutary_gateway.operations.paging import PAGE_SIZE
from minutary_gateway.operations.tasks import LONGEST_WAIT

router = APIRouter(prefix="/api/v2/protocol", tags=["Tasks"])

IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=255,
        description="The same caller gets the same task for the same key, while that task is kept.",
    ),
]
Wait = Annotated[
    float,
    Query(
        ge=0,
        allow_inf_nan=False,
        description=f"Hold the answer until the task ends, for this many seconds ({LONGEST_WAIT} "
        "at most).",
    ),
]


@router.post(
    "/merge/byAgenda/{agendaId}/task",
    status_code=202,
    responses={202: location("The task's status."), **errors(422, 429, 507)},
)
async def submit_task(
    agenda_id: AgendaId,
    caller: SignedIn,
    gateway: Gateway,
    response: Response,
    idempotency_key: IdempotencyKey = None,
) -> Accepted:
    """Ask for an agenda's protocol and extracts. An unknown agenda becomes a FAILED task."""
    accepted = await gateway.tasks.submit(caller, agenda_id, idempotency_key or None)
    response.headers["Location"] = f"{router.prefix}/task/{accepted.task_id}/status"
    return accepted


@router.get("/task/{taskId}/status", response_model_exclude_none=True, responses=errors(404))
async def get_task_status(
    task_id: TaskId, caller: SignedIn, gateway: Gateway, request: Request, wait: Wait = 0
) -> TaskStatus:
    """Any caller may ask, unless task ownership is strict."""
    status = gateway.tasks.status(caller, task_id, wait)
    return await (while_connected(request, status) if wait else status)


@router.get("/task", response_model_exclude_none=True, responses=errors())
async def list_tasks(
    caller: SignedIn,
    gateway: Gateway,
    status: Annotated[tuple[Status, ...], Query(description="Repeat it for several.")] = (),
    agenda_id: Annotated[UUID | None, Query(alias="agendaId")] = None,
    created_by: Annotated[str | None, Query(alias="createdBy")] = None,
    limit: Limit = PAGE_SIZE,
    cursor: Cursor = None,
) -> TaskPage:
    """The tasks of the caller's committee types."""
    return await gateway.tasks.page(
        caller,
        statuses=status,
        agenda_id=agenda_id,
        created_by=created_by,
        limit=limit,
        cursor=cursor,
    )


@router.get("/task/{taskId}/questions", responses=errors(404))
async def get_task_questions(task_id: TaskId, caller: SignedIn, gateway: Gateway) -> TaskQuestions:
    """Which questions have their extract."""
    return await gateway.tasks.questions(caller, task_id)


@router.get("/task/{taskId}/journal", response_model_exclude_none=True, responses=errors(404))
async def get_task_journal(task_id: TaskId, caller: SignedIn, gateway: Gateway) -> TaskJournal:
    """Each change of status, and each exchange with the agenda service and the file store."""
    return await gateway.tasks.journal(caller, task_id)


@router.post("/task/{taskId}/cancel", status_code=202, responses=errors(404, 507))
async def cancel_task(task_id: TaskId, caller: SignedIn, gateway: Gateway) -> Accepted:
    """End the task as FAILED, with the code CANCELLED. A finished task stays as it is."""
    return await gateway.tasks.cancel(caller, task_id)


@router.post("/task/{taskId}/resume", status_code=202, responses=errors(404, 507))
async def resume_task(task_id: TaskId, caller: SignedIn, gateway: Gateway) -> Accepted:
    """Continue a suspended task. Any other stays as it is."""
    return await gateway.tasks.resume(caller, task_id)
