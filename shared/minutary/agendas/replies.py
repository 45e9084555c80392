"""Fetches an agenda service's JSON replies, and turns its error statuses into refusals."""

from dataclasses import dataclass
from typing import Any

import httpx

from minutary.errors import ErrorCode, Refusal
from minutary.limits import Limits
from minutary.locales.messages import located, message, plural
from minutary.outbound.link import HttpCall, HttpLink
from minutary.outbound.paths import find
from minutary.outbound.replies import TooLarge

RESOURCES = {
    "agenda": message("agenda_service.agenda", "agenda"),
    "questions": message("agenda_service.questions", "questions"),
    "votes": message("agenda_service.votes", "votes"),
}
"""What Minutary reads from the service, with each one's name in messages."""


def mismatch(resource: str, text: str) -> Refusal:
    """The refusal of a reply that doesn't fit the contract or the mapping."""
    where = message(
        "agenda_service.resource", "The agenda service's {resource}", resource=RESOURCES[resource]
    )
    return Refusal(ErrorCode.CONTRACT_MISMATCH, located(where, text))


@dataclass(frozen=True)
class ReplyDocument:
    """One reply. `resource` is `agenda`, `questions` or `votes`."""

    resource: str
    content: Any
    response: httpx.Response | None = None

    @property
    def no_content(self) -> bool:
        return self.response is not None and self.response.status_code == 204

    def at(self, path: str) -> Any:
        try:
            return find(path, self.content)
        except ValueError as error:
            raise mismatch(self.resource, str(error)) from None

    def list_at(self, path: str) -> list[Any]:
        found = self.at(path)
        if not isinstance(found, list):
            text = message("agenda_service.not_a_list", "`{path}` is not a list.", path=path)
            raise mismatch(self.resource, text)
        return found


class ReplyReader:
    """Fetches the replies about one meeting, within one limit on their total size."""

    def __init__(self, link: HttpLink, limits: Limits) -> None:
        self.link = link
        self._limits = limits
        self._bytes_left = limits.max_meeting_bytes

    async def get(self, resource: str, url: httpx.URL) -> ReplyDocument | None:
        """Returns None if the service answers 404 or 410."""
        call = HttpCall(f"agenda-service {resource}", url, headers={"Accept": "application/json"})
        try:
            reply = await self.link.fetch(call, self._bytes_left)
            self._spend(len(reply.body))
        except TooLarge:
            text = plural(
                "agenda_service.too_many_bytes",
                "The agenda service sent more than {count:,} byte (MINUTARY_MAX_MEETING_BYTES).",
                "The agenda service sent more than {count:,} bytes (MINUTARY_MAX_MEETING_BYTES).",
                self._limits.max_meeting_bytes,
            )
            raise Refusal(ErrorCode.LIMIT_EXCEEDED, text) from None
        if reply.status in (404, 410):
            return None
        if reply.status not in (200, 203, 204, 206):
            raise _refusal(resource, reply.status)
        try:
            return ReplyDocument(
                resource, None if reply.status == 204 else reply.json(), reply.response
            )
        except ValueError:
            text = message(
                "agenda_service.not_json", "the reply is not JSON. Check MINUTARY_AGENDA_URL."
            )
            raise mismatch(resource, text) from None

    def _spend(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise TooLarge


def _refusal(resource: str, status: int) -> Refusal:
    if status == 401:
        text = message(
            "agenda_service.token_refused",
            "The agenda service refuses Minutary's token. "
            "Check MINUTARY_AGENDA_TOKEN, or the client's id and scope.",
        )
        return Refusal(ErrorCode.FORBIDDEN, text)
    if status == 403:
        text = message(
            "agenda_service.forbidden",
            "The agenda service refuses access to the {resource}.",
            resource=RESOURCES[resource],
        )
        return Refusal(ErrorCode.FORBIDDEN, text)
    text = message(
        "agenda_service.unexpected_status",
        "it answered {status}. Check MINUTARY_AGENDA_URL and the mapping.",
        status=status,
    )
    return mismatch(resource, text)
