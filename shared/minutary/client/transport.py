"""Sends HTTP requests to the gateway, and raises the client's errors for their failures."""

import json
import re
import ssl
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

import httpx
from pydantic import ValidationError

from minutary.client.errors import ApiError, Unreachable
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.locales.messages import message
from minutary.replies import ProblemDocument
from minutary.serialization.base_model import Model
from minutary.telemetry.tracing import trace_headers

Reply = TypeVar("Reply", bound=Model)
CONNECT_SECONDS = 10


class Transport:
    def __init__(self, url: str, timeout: float, verify: ssl.SSLContext | None) -> None:
        self._url = _parsed(url)
        self._http = httpx.Client(
            base_url=f"{url.rstrip('/')}/api/v2",
            timeout=httpx.Timeout(timeout, connect=min(timeout, CONNECT_SECONDS)),
            verify=verify or True,
        )

    def close(self) -> None:
        self._http.close()

    def call(self, kind: type[Reply], method: str, path: str, **request: Any) -> Reply:
        with self._exchange(method, path, **request) as response:
            try:
                return kind.model_validate_json(response.read())
            except ValidationError:
                raise self._not_a_gateway(response) from None

    def send(self, method: str, path: str, **request: Any) -> None:
        """Makes a request whose answer has no body."""
        with self._exchange(method, path, **request) as response:
            if response.status_code != httpx.codes.NO_CONTENT:
                raise self._not_a_gateway(response)

    def document(self, path: str, **request: Any) -> tuple[dict[str, Any], int]:
        """Gets a JSON object, and the revision that its `ETag` names."""
        with self._exchange("GET", path, **request) as response:
            if not (revision := re.search(r"\d+", response.headers.get("etag", ""))):
                raise self._not_a_gateway(response)
            return json.loads(response.read()), int(revision[0])

    def save(
        self,
        path: str,
        target: Path,
        on_warning: Callable[[Problem], object] | None = None,
        **request: Any,
    ) -> Path:
        """Downloads a file to `target`, which appears whole or not at all."""
        with self._exchange("GET", path, **request) as response:
            if "content-disposition" not in response.headers:
                raise self._not_a_gateway(response)
            target.parent.mkdir(parents=True, exist_ok=True)
            partial = target.with_name(f".{token_hex(8)}.partial")
            try:
                with partial.open("wb") as file:
                    file.writelines(response.iter_bytes())
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
        # An archive has its warnings inside, in the record.
        warning = response.headers.get("minutary-warning")
        if warning and response.headers["content-type"] != "application/zip":
            problem = Problem.model_validate_json(warning)
            if on_warning:
                on_warning(problem)
            else:
                warnings.warn(problem.message, stacklevel=4)
        return target

    @contextmanager
    def _exchange(
        self, method: str, path: str, headers: dict[str, str], **request: Any
    ) -> Iterator[httpx.Response]:
        try:
            with self._http.stream(
                method, path, headers=trace_headers() | headers, **request
            ) as response:
                if not response.is_success:
                    raise self._error(response)
                yield response
        except httpx.RequestError as error:
            text = message(
                "client.no_answer",
                "The gateway at {url} didn't answer: {reason}",
                url=self._url,
                reason=str(error) or type(error).__name__,
            )
            raise Unreachable(text) from error

    def _error(self, response: httpx.Response) -> ApiError | Unreachable:
        try:
            document = ProblemDocument.model_validate_json(response.read())
        except ValidationError:
            return self._not_a_gateway(response)
        retry_after = response.headers.get("retry-after", "")
        return ApiError(document, float(retry_after) if retry_after.isdecimal() else None)

    def _not_a_gateway(self, response: httpx.Response) -> Unreachable:
        answer = f"{response.status_code} {response.reason_phrase}".strip()
        text = message(
            "client.not_a_gateway",
            "{url} answered {answer}, but not as a Minutary gateway does.",
            url=self._url,
            answer=answer,
        )
        return Unreachable(text)


def _parsed(url: str) -> httpx.URL:
    """Checks the URL, and returns it without its password, since errors quote it."""
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        parsed = httpx.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        text = message(
            "client.malformed_url",
            "The gateway's address must be a URL, such as http://127.0.0.1:8080.",
        )
        raise Refusal(ErrorCode.INVALID_REQUEST, text)
    return parsed.copy_with(userinfo=b"")
