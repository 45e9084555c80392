"""Converts obstore's errors to Minutary's. Most differ only in the S3 reply that they quote."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from obstore import exceptions

from minutary.errors import ErrorCode, LinkDown, MinutaryError, Refusal
from minutary.files import refusals
from minutary.locales.messages import followed_by, message

_CODE = re.compile(r"<Code>(\w+)</Code>")
_STATUS = re.compile(r"status code: (\d{3})")
_FULL = {"QuotaExceeded", "InsufficientStorage", "XMinioStorageFull", "507"}
# S3 sends these with a 4xx status, though another try can succeed.
_TRANSIENT = {"RequestTimeout", "ExpiredToken", "OperationAborted", "IncompleteBody", "408", "429"}
_BAD_KEYS = {"InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken"}


@contextmanager
def store_errors(key: str | None) -> Iterator[None]:
    """Raises the block's S3 errors as Minutary's. `key` is None for a call about the bucket."""
    try:
        yield
    except (exceptions.BaseError, FileNotFoundError) as error:
        raise _convert(error, key) from None


def _convert(error: Exception, key: str | None) -> MinutaryError:
    reply = str(error)
    status = found[1] if (found := _STATUS.search(reply)) else ""
    answer = found[1] if (found := _CODE.search(reply)) else status
    missing = isinstance(error, FileNotFoundError) or answer == "KeyTooLongError"
    if answer in _FULL:
        return refusals.full()
    if key is not None and missing and answer != "NoSuchBucket":
        return refusals.not_found(key)
    if answer in _BAD_KEYS:
        text = message(
            "s3.keys_refused",
            "The S3 server answered {answer}. "
            "Check MINUTARY_S3_ACCESS_KEY_ID and MINUTARY_S3_SECRET_ACCESS_KEY.",
            answer=answer,
        )
        return Refusal(ErrorCode.FORBIDDEN, text)
    if answer == "RequestTimeTooSkewed":
        return LinkDown(
            message("s3.clock_skew", "The S3 server's clock and Minutary's are too far apart.")
        )
    if answer == "InvalidObjectState":
        text = message("s3.archived", "{key} is archived. Restore it in S3.", key=key)
        return Refusal(ErrorCode.SOURCE_UNREADABLE, text)
    if status in ("401", "403"):
        return refusals.forbidden(key or message("s3.bucket", "the bucket"))
    redirected = "redirect without LOCATION" in reply
    if missing or redirected or (status.startswith("4") and not {answer, status} & _TRANSIENT):
        return _wrong_bucket(answer)
    if not answer:
        return LinkDown(message("s3.no_answer", "S3 gave no answer."))
    return LinkDown(message("s3.unavailable", "The S3 server answered {answer}.", answer=answer))


def _wrong_bucket(answer: str) -> Refusal:
    if answer:
        text = message("s3.request_refused", "The S3 server answered {answer}.", answer=answer)
    else:
        text = message("s3.redirected", "The S3 server answered with a redirect.")
    advice = message(
        "s3.check_bucket", "Check MINUTARY_S3_BUCKET, MINUTARY_S3_REGION and MINUTARY_S3_ENDPOINT."
    )
    return Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, followed_by(text, advice))
