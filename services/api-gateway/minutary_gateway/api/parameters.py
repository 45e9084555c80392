"""The parameters and dependencies that several routes share."""

from typing import Annotated
from uuid import UUID

from fastapi import Depends, Path, Query, Request

from minutary_gateway.access import Caller
from minutary_gateway.operations import Operations
from minutary_gateway.operations.paging import CURSOR_PATTERN


async def _caller(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller


async def _operations(request: Request) -> Operations:
    operations: Operations = request.app.state.operations
    return operations


SignedIn = Annotated[Caller, Depends(_caller)]
Gateway = Annotated[Operations, Depends(_operations)]

AgendaId = Annotated[UUID, Path(alias="agendaId")]
TaskId = Annotated[UUID, Path(alias="taskId")]
ProtocolId = Annotated[UUID, Path(alias="protocolId")]
Limit = Annotated[int, Query(ge=1, le=500, description="The most items on one page.")]
Cursor = Annotated[
    str | None, Query(pattern=CURSOR_PATTERN, description="The previous page's `nextCursor`.")
]
