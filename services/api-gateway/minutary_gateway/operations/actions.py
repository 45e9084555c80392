"""Lists the action items of all meetings, and marks them done, cancelled or open."""

import datetime as dt
from dataclasses import dataclass
from http import HTTPStatus
from uuid import UUID

import sqlalchemy as sa
import structlog

from minutary.errors import ErrorCode
from minutary.locales.messages import message
from minutary.register.replies import ActionChange, ActionItem, ActionPage, ActionSelection
from minutary.replies import AgendaSummary
from minutary.runtime.request_context import acting_for
from minutary.store.backend import Backend
from minutary.store.database import Transaction
from minutary.store.register import actions
from minutary.store.register.actions import ActionFilter
from minutary_gateway.access import Caller
from minutary_gateway.operations.paging import PAGE_SIZE, numbers_in
from minutary_gateway.operations.register import scope_of
from minutary_gateway.rejection import Rejection, conflict, not_found

log = structlog.get_logger()


@dataclass(frozen=True)
class Actions:
    backend: Backend

    async def page(
        self,
        caller: Caller,
        only: ActionFilter,
        *,
        limit: int = PAGE_SIZE,
        cursor: str | None = None,
    ) -> ActionPage:
        after = _position(cursor) if cursor else None
        async with self.backend.database.read_only() as tx:
            found = await actions.page(tx, scope_of(caller), only, limit + 1, after)
        shown, more = found[:limit], len(found) > limit
        return ActionPage(
            items=tuple(map(_item, shown)),
            next_cursor=f"{shown[-1]['due_day'].toordinal()}-{shown[-1]['id']}" if more else None,
        )

    async def carried_over(self, caller: Caller, agenda: AgendaSummary) -> ActionPage:
        """What is still open of the same committee's earlier meetings."""
        earlier = ActionFilter(
            statuses=[ActionSelection.OPEN],
            committee_type=agenda.committee_type,
            committee=agenda.committee,
            before=(agenda.date, agenda.agenda_id),
        )
        return await self.page(caller, earlier)

    async def change(self, caller: Caller, action: str, change: ActionChange) -> ActionItem:
        """`action` is an `actionId`, or an `id` that only one of the caller's action items has."""
        async with self.backend.database.begin() as tx:
            found = await _find(tx, caller, action)
            caller.require(found.committee_type)
            if change.status is None and change.note is None:
                text = message("actions.no_change", "Give a status, a note or both.")
                raise Rejection(HTTPStatus.UNPROCESSABLE_ENTITY, ErrorCode.INVALID_REQUEST, text)
            await actions.change(
                tx, found.agenda_id, found.action_id, change.status, change.note, caller.name
            )
            changed = await _find(tx, caller, str(found.action_id))
        with acting_for(caller.name, agenda_id=changed.agenda_id):
            log.info("action item changed", actionId=str(changed.action_id), status=changed.status)
        return changed


async def _find(tx: Transaction, caller: Caller, action: str) -> ActionItem:
    scope, rows = scope_of(caller), []
    if action_id := _as_uuid(action):
        rows = await actions.page(tx, scope, ActionFilter(action_id=action_id), 1)
        if not rows and (committee_type := await actions.committee_type(tx, action_id)):
            caller.require(committee_type)
    rows = rows or await actions.page(tx, scope, ActionFilter(record_id=action), 2)
    if not rows:
        caller.refuse_reader()
        text = message(
            "actions.not_found", "No current protocol has the action item {id}.", id=action
        )
        raise not_found(text)
    if len(rows) > 1:
        caller.refuse_reader()
        text = message(
            "actions.ambiguous",
            "Several action items have the id {id}. Use the actionId from their list.",
            id=action,
        )
        raise conflict(text)
    return _item(rows[0])


def _as_uuid(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None


def _item(row: sa.RowMapping) -> ActionItem:
    return ActionItem.model_validate({**row, "id": row["record_id"]})


def _position(cursor: str) -> tuple[dt.date, int]:
    day, row_id = numbers_in(cursor, 2)
    return dt.date.fromordinal(min(max(day, 1), dt.date.max.toordinal())), row_id
