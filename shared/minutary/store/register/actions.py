"""Lists action items, and stores what has become of them.

A status is not derived from any protocol, so it has a table of its own that no rebuilding touches.
"""

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa

from minutary.register.replies import ActionSelection, ActionStatus
from minutary.register.words import owner_words
from minutary.runtime import clock
from minutary.store.database import Transaction, insert_new
from minutary.store.register.scope import Scope
from minutary.store.tables import action_statuses, actions, registered_versions

_action, _state, _version = actions.c, action_statuses.c, registered_versions.c
_status = sa.func.coalesce(_state.status, ActionStatus.OPEN.value)


@dataclass(frozen=True)
class ActionFilter:
    statuses: Collection[ActionSelection] = ()
    owner: str | None = None
    """One owner's name, or whole words of it."""
    due_before: dt.date | None = None
    committee_type: str | None = None
    committee: str | None = None
    """Its name."""
    agenda_id: UUID | None = None
    before: tuple[dt.date, UUID] | None = None
    """A meeting's day and agenda: only those of other meetings, up to that day."""
    action_id: UUID | None = None
    record_id: str | None = None


async def page(
    tx: Transaction,
    scope: Scope,
    only: ActionFilter,
    limit: int,
    after: tuple[dt.date, int] | None = None,
) -> list[sa.RowMapping]:
    """Lists action items, the earliest due first, past the `due_day` and `id` in `after`."""
    overdue = (_status == ActionStatus.OPEN.value) & (_action.due_day < clock.now().date())
    query = scope.select(
        actions,
        *_action["id", "action_id", "record_id", "number", "text", "owners", "due", "due_day"],
        *_state["note", "closed_by", "closed_at"],
        _status.label("status"),
        overdue.label("overdue"),
    ).outerjoin(action_statuses, _state.action_id == _action.action_id)
    if only.statuses:
        wanted = (overdue if s is ActionSelection.OVERDUE else _status == s for s in only.statuses)
        query = query.where(sa.or_(*wanted))
    if only.owner:
        query = query.where(_action.owner_words.contains(owner_words(only.owner), autoescape=True))
    if only.due_before:
        query = query.where(_action.due_day < only.due_before)
    if only.before:
        day, agenda_id = only.before
        query = query.where(_version.date <= day, _version.agenda_id != agenda_id)
    of_meeting = _version["committee_type", "committee", "agenda_id"]
    for column in (*of_meeting, _action.action_id, _action.record_id):
        if value := getattr(only, column.name):
            query = query.where(column == value)
    order = _action["due_day", "id"]
    if after:
        query = query.where(sa.tuple_(*order) > sa.tuple_(*after, types=[c.type for c in order]))
    return list((await tx.execute(query.order_by(*order).limit(limit))).mappings())


async def committee_type(tx: Transaction, action_id: UUID) -> str | None:
    """Whose an action item is, whoever may see it."""
    query = sa.select(_version.committee_type).join_from(actions, registered_versions)
    found: str | None = await tx.scalar(query.where(_action.action_id == action_id).limit(1))
    return found


async def change(
    tx: Transaction,
    agenda_id: UUID,
    action_id: UUID,
    status: ActionStatus | None,
    note: str | None,
    user: str,
) -> None:
    """Sets the status, the note or both. Repeating a status keeps who set it, and when."""
    blank = {"action_id": action_id, "agenda_id": agenda_id, "status": ActionStatus.OPEN}
    await tx.execute(insert_new(tx, action_statuses), blank)
    this = sa.update(action_statuses).where(_state.action_id == action_id)
    if status:
        by, at = (None, None) if status is ActionStatus.OPEN else (user, clock.now())
        changed = this.where(_state.status != status)
        await tx.execute(changed.values(status=status, note=None, closed_by=by, closed_at=at))
    if note is not None:
        await tx.execute(this.values(note=note or None))
