"""The interface of an agenda service."""

from collections.abc import Callable
from typing import Protocol
from uuid import UUID

from minutary.meeting import Meeting


class AgendaService(Protocol):
    async def meeting(self, agenda_id: UUID, admit: Callable[[str], None]) -> Meeting:
        """Read the agenda with its questions and votes. Its file ids are keys in the file store.

        `admit` is called with the committee type as soon as that is known, before anything else
        is read or checked, and raises if the requester has no right to it.

        Raises `Refusal` (AGENDA_NOT_FOUND, CONTRACT_MISMATCH, FORBIDDEN, LIMIT_EXCEEDED) or
        `LinkDown`. It never retries: the saga does.
        """

    async def aclose(self) -> None: ...
