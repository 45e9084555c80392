"""The routes of the register: decisions and action items."""

from typing import Annotated, Any, Literal
from uuid import UUID

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import BeforeValidator

from minutary.meeting import Outcome
from minutary.register.replies import (
    ActionChange,
    ActionItem,
    ActionPage,
    ActionSelection,
    DecisionPage,
)
from minutary.store.register.actions import ActionFilter
from minutary.store.register.decisions import DecisionFilter
from minutary_gateway.api.declared_responses import errors
from minutary_gateway.api.file_responses import attachment
from minutary_gateway.api.parameters import Day, Gateway, Limit, SignedIn
from minutary_gateway.api.small_bodies import SmallBodyRoute
from minutary_gateway.operations.paging import PAGE_SIZE
from minutary_gateway.operations.spreadsheets import MEDIA_TYPES, SheetFormat

router = APIRouter(prefix="/api/v2", tags=["Register"], route_class=SmallBodyRoute)

MAX_QUERY_CHARACTERS = 500


def _text(description: str) -> Any:
    return Query(max_length=MAX_QUERY_CHARACTERS, description=description)


def _unless_blank(value: object) -> object:
    """A form sends the fields that were left empty too."""
    return [each for each in value if each] if isinstance(value, list) else value or None


DayOrBlank = Annotated[Day, BeforeValidator(_unless_blank)]
_CURSOR = "The previous page's `nextCursor`."
DecisionCursor = Annotated[str | None, Query(pattern=r"^[0-9]{1,19}$", description=_CURSOR)]
ActionCursor = Annotated[
    str | None, Query(pattern=r"^[0-9]{1,7}-[0-9]{1,19}$", description=_CURSOR)
]


async def _decision_filter(
    q: Annotated[
        str, _text("Words of the title or the decision, in any form. All must occur.")
    ] = "",
    committee: Annotated[str, _text("The committee's type, or its name.")] = "",
    outcome: Annotated[list[Outcome], BeforeValidator(_unless_blank), Query()] = [],  # noqa: B006
    since: Annotated[
        DayOrBlank, Query(alias="from", description="The first day of meetings.")
    ] = None,
    until: Annotated[DayOrBlank, Query(alias="to", description="The last day of meetings.")] = None,
) -> DecisionFilter:
    return DecisionFilter(q.strip(), committee.strip(), outcome, since, until)


async def _action_filter(
    status: Annotated[list[ActionSelection], BeforeValidator(_unless_blank), Query()] = [],  # noqa: B006
    owner: Annotated[str, _text("An owner's name, or whole words of it, in any case.")] = "",
    due_before: Annotated[
        DayOrBlank, Query(alias="dueBefore", description="Due on an earlier day.")
    ] = None,
    committee: Annotated[str, _text("The committee's type.")] = "",
    agenda_id: Annotated[UUID | None, Query(alias="agendaId")] = None,
) -> ActionFilter:
    return ActionFilter(status, owner.strip(), due_before, committee.strip(), agenda_id=agenda_id)


WantedDecisions = Annotated[DecisionFilter, Depends(_decision_filter)]
WantedActions = Annotated[ActionFilter, Depends(_action_filter)]
ActionId = Annotated[
    str, Path(alias="actionId", description="An `actionId`, or an `id` that only one item has.")
]

_SHEETS = {
    name: {"schema": {"type": "string", "format": "binary"}} for name in MEDIA_TYPES.values()
}
_FORMATS = "`csv` and `xlsx` hold every decision that matches, with no paging."


@router.get(
    "/decisions",
    response_model=DecisionPage,
    response_model_exclude_none=True,
    responses={200: {"content": _SHEETS}, **errors()},
)
async def search_decisions(
    request: Request,
    caller: SignedIn,
    gateway: Gateway,
    only: WantedDecisions,
    form: Annotated[
        Literal["json", "csv", "xlsx"], Query(alias="format", description=_FORMATS)
    ] = "json",
    limit: Limit = PAGE_SIZE,
    cursor: DecisionCursor = None,
) -> DecisionPage | Response:
    """The decisions of the caller's committees. A reader gets those of signed versions only."""
    if form == "json":
        return await gateway.register.search(caller, only, limit=limit, cursor=cursor)
    return await attachment(request, gateway.register.export(caller, only, SheetFormat(form)))


@router.get("/actions", response_model_exclude_none=True, responses=errors())
async def list_actions(
    caller: SignedIn,
    gateway: Gateway,
    only: WantedActions,
    limit: Limit = PAGE_SIZE,
    cursor: ActionCursor = None,
) -> ActionPage:
    """The action items of the caller's committees. `open` includes the overdue."""
    return await gateway.actions.page(caller, only, limit=limit, cursor=cursor)


@router.patch(
    "/actions/{actionId:path}",
    response_model_exclude_none=True,
    responses=errors(404, 409, 413, 422),
)
async def change_action(
    action: ActionId, change: ActionChange, caller: SignedIn, gateway: Gateway
) -> ActionItem:
    """Mark an action item done, cancelled or open again. No document changes."""
    return await gateway.actions.change(caller, action, change)
