"""The agenda service's replies about one meeting, within one allowance of bytes."""

from dataclasses import dataclass
from typing import Any

import httpx

from minutary.errors import ErrorCode, Refusal
from minutary.limits import Limits
from minutary.outbound.link import Call, HttpLink
from minutary.outbound.paths import find
from minutary.outbound.replies import TooLarge


def mismatch(what: str, text: str) -> Refusal:
    return Refusal(ErrorCode.CONTRACT_MISMATCH, f"The agenda service's {what}: {text}")


def over_limit(what: str, limits: Limits, limit: str) -> Refusal:
    allowed = f"{getattr(limits, limit):,} {what} ({limits.variable(limit)})"
    return Refusal(ErrorCode.LIMIT_EXCEEDED, f"The agenda service sent more than {allowed}.")


@dataclass(frozen=True)
class ReplyDocument:
    """One reply. `what` is `agenda`, `questions` or `votes`."""

    what: str
    content: Any
    response: httpx.Response | None = None

    @property
    def no_content(self) -> bool:
        return self.response is not None and self.response.status_code == 204

    def at(self, path: str) -> Any:
        try:
            return find(path, self.content)
        except ValueError as error:
            raise mismatch(self.what, str(error)) from None

    def list_at(self, path: str) -> list[Any]:
        found = self.at(path)
        if not isinstance(found, list):
            raise mismatch(self.what, f"`{path}` is not a list.")
        return found


class Replies:
    def __init__(self, link: HttpLink, limits: Limits) -> None:
        self.link = link
        self._limits = limits
        self._allowance = limits.max_meeting_bytes

    async def get(self, what: str, url: httpx.URL) -> ReplyDocument | None:
        """None if there is no such thing."""
        call = Call(f"agenda-service {what}", url, headers={"Accept": "application/json"})
        try:
            reply = await self.link.fetch(call, self._allowance)
            self._spend(len(reply.body))
        except TooLarge:
            raise over_limit("bytes", self._limits, "max_meeting_bytes") from None
        if reply.status in (404, 410):
            return None
        if reply.status not in (200, 203, 204, 206):
            raise _refusal(what, reply.status)
        try:
            return ReplyDocument(
                what, None if reply.status == 204 else reply.json(), reply.response
            )
        except ValueError:
            raise mismatch(what, "the reply is not JSON. Check MINUTARY_AGENDA_URL.") from None

    def _spend(self, size: int) -> None:
        self._allowance -= size
        if self._allowance < 0:
            raise TooLarge


def _refusal(what: str, status: int) -> Refusal:
    if status == 401:
        advice = "Check MINUTARY_AGENDA_TOKEN, or the client's id and scope."
        return Refusal(
            ErrorCode.FORBIDDEN, f"The agenda service refuses Minutary's token. {advice}"
        )
    if status == 403:
        return Refusal(ErrorCode.FORBIDDEN, f"The agenda service refuses access to the {what}.")
    return mismatch(what, f"it answered {status}. Check MINUTARY_AGENDA_URL and the mapping.")
