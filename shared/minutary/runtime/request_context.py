"""The current user, task and agenda, for logs and for calls to outside systems."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from structlog.contextvars import bound_contextvars, get_contextvars


@contextmanager
def acting_for(
    user: str | None, task_id: UUID | None = None, agenda_id: UUID | None = None
) -> Iterator[None]:
    known = {"user": user, "taskId": task_id, "agendaId": agenda_id}
    with bound_contextvars(**{name: str(value) for name, value in known.items() if value}):
        yield


def requester() -> str | None:
    return get_contextvars().get("user")
