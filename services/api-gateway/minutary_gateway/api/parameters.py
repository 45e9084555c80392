"""The parameters and dependencies that several routes share."""

import datetime as dt
from typing import Annotated
from uuid import UUID

from fastapi import Depends, Path, Query, Request
from pydantic import BeforeValidator

from minutary_gateway.access import Caller
from minutary_gateway.operations import Operations
from minutary_gateway.operations.paging import CURSOR_PATTERN


async def _caller(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller


async def _operations(request: Request) -> Operations:
    operations: Operations = request.app.state.operations
    return operations


def _iso_date(value: object) -> object:
    """Pydantic alone would take a number for seconds since 1970."""
    return dt.date.fromisoformat(value) if isinstance(value, str) else value


SignedIn = Annotated[Caller, Depends(_caller)]
Gateway = Annotated[Operations, Depends(_operations)]

AgendaId = Annotated[UUID, Path(alias="agendaId")]
TaskId = Annotated[UUID, Path(alias="taskId")]
ProtocolId = Annotated[UUID, Path(alias="protocolId")]
Day = Annotated[dt.date | None, BeforeValidator(_iso_date)]
Limit = Annotated[int, Query(ge=1, le=500, description="The most items on one page.")]
Cursor = Annotated[
    str | None, Query(pattern=CURSOR_PATTERN, description="The previous page's `nextCursor`.")
]
