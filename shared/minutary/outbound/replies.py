"""Reads an HTTP reply within a size limit, and raises `LinkDown` for transient failures."""

import json
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from minutary.errors import LinkDown
from minutary.locales.messages import message

_TRANSIENT = {408, 423, 425, 429}
# 501 Not Implemented and 507 Insufficient Storage don't pass by themselves.
_PERMANENT = {501, 507}


class TooLarge(Exception):
    pass


@dataclass(frozen=True)
class HttpReply:
    """The `body` of anything but a success is left unread: it may quote confidential data."""

    response: httpx.Response
    body: bytes

    @property
    def status(self) -> int:
        return self.response.status_code

    @property
    def ok(self) -> bool:
        return self.response.is_success

    def json(self) -> Any:
        """Parses the body. Raises `ValueError`."""
        try:
            text = self.body.decode(self.response.charset_encoding or "utf-8")
            return json.loads(text.removeprefix("\ufeff"), parse_float=_number)
        except (LookupError, RecursionError) as error:
            raise ValueError("not JSON") from error


async def read(response: httpx.Response, limit: int | None) -> HttpReply:
    if not response.is_success:
        return HttpReply(response, b"")
    declared = response.headers.get("Content-Length", "")
    if limit is not None and declared.isdecimal() and int(declared) > limit:
        raise TooLarge
    chunks, size = [], 0
    async for chunk in response.aiter_bytes():
        chunks.append(chunk)
        size += len(chunk)
        if limit is not None and size > limit:
            raise TooLarge
    return HttpReply(response, b"".join(chunks))


def require_up(response: httpx.Response, peer: str) -> None:
    status = response.status_code
    if status in _TRANSIENT or (status >= 500 and status not in _PERMANENT):
        wait = retry_after(response.headers.get("Retry-After", ""))
        text = message("link.unavailable", "{peer} answered {status}.", peer=peer, status=status)
        raise LinkDown(text, wait)


def retry_after(header: str) -> float | None:
    """Parses a Retry-After header, which holds seconds or a date, into seconds."""
    try:
        if header.isdecimal():
            return float(int(header))
        moment = parsedate_to_datetime(header)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)
        return max(0.0, (moment - datetime.now(UTC)).total_seconds())
    except (ValueError, OverflowError):
        return None


@contextmanager
def reaching(peer: str) -> Iterator[None]:
    """Raises the block's network errors as `LinkDown`."""
    # httpx's own messages can quote a URL or a header, so they go no further than here.
    try:
        yield
    except (httpx.TimeoutException, TimeoutError):
        text = message("link.timed_out", "{peer} didn't answer in time.", peer=peer)
        raise LinkDown(text) from None
    except (httpx.HTTPError, httpx.InvalidURL, ssl.SSLError) as error:
        raise LinkDown(_describe_failure(peer, error)) from None


def _describe_failure(peer: str, error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return message(
            "link.untrusted_certificate",
            "{peer} has a TLS certificate that Minutary doesn't trust.",
            peer=peer,
        )
    if isinstance(error, httpx.ConnectError):
        return message("link.unreachable", "{peer} can't be reached.", peer=peer)
    return message(
        "link.broken_answer",
        "{peer} broke off or garbled its answer ({error}).",
        peer=peer,
        error=type(error).__name__,
    )


class _LongNumber(float):
    """A number with more digits than a float holds. Its text has them all, as a weight needs."""

    text: str

    def __str__(self) -> str:
        return self.text


def _number(text: str) -> float:
    if len(text) <= sys.float_info.dig:
        return float(text)
    number = _LongNumber(text)
    number.text = text.lower()
    return number
