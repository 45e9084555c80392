"""The error that refuses a request, and the HTTP status of each error."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from http import HTTPStatus

from minutary.errors import ErrorCode, LinkDown, MinutaryError, Problem, Refusal
from minutary.locales.messages import message

# Any other refusal came from a system behind the gateway, and is not the caller's fault.
_STATUS_BY_CODE = {
    ErrorCode.STORAGE_FULL: HTTPStatus.INSUFFICIENT_STORAGE,
    ErrorCode.TIMED_OUT: HTTPStatus.GATEWAY_TIMEOUT,
    ErrorCode.DEPENDENCY_UNAVAILABLE: HTTPStatus.NOT_IMPLEMENTED,
}


class Rejection(Refusal):
    """A refusal of the request itself, with its HTTP status."""

    def __init__(
        self, status: HTTPStatus, code: ErrorCode, message: str, problems: Sequence[Problem] = ()
    ) -> None:
        super().__init__(code, message)
        self.status = status
        self.problems = tuple(problems)


def status_of(error: MinutaryError) -> HTTPStatus:
    if isinstance(error, Rejection):
        return error.status
    if isinstance(error, LinkDown):
        return HTTPStatus.SERVICE_UNAVAILABLE
    return _STATUS_BY_CODE.get(error.code, HTTPStatus.BAD_GATEWAY)


@contextmanager
def rejecting(statuses: Mapping[ErrorCode, HTTPStatus]) -> Iterator[None]:
    """Gives these statuses to the refusals that are the caller's fault. Others pass."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal, Rejection) or refusal.code not in statuses:
            raise
        raise Rejection(statuses[refusal.code], refusal.code, refusal.message) from None


def invalid(message: str) -> Rejection:
    return Rejection(HTTPStatus.BAD_REQUEST, ErrorCode.INVALID_REQUEST, message)


def unauthenticated(message: str) -> Rejection:
    return Rejection(HTTPStatus.UNAUTHORIZED, ErrorCode.UNAUTHENTICATED, message)


def forbidden(message: str) -> Rejection:
    return Rejection(HTTPStatus.FORBIDDEN, ErrorCode.FORBIDDEN, message)


def not_found(message: str, code: ErrorCode = ErrorCode.NOT_FOUND) -> Rejection:
    return Rejection(HTTPStatus.NOT_FOUND, code, message)


def conflict(message: str) -> Rejection:
    return Rejection(HTTPStatus.CONFLICT, ErrorCode.CONFLICT, message)


def stale(status: HTTPStatus = HTTPStatus.CONFLICT) -> Rejection:
    text = message(
        "api.stale_revision", "Someone has changed this meeting since you opened it. Open it again."
    )
    return Rejection(status, ErrorCode.CONFLICT, text)
