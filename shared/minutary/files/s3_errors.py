"""What an S3 error means. obstore tells most apart only in its message, which quotes the reply."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from obstore import exceptions

from minutary.errors import ErrorCode, LinkDown, MinutaryError, Refusal
from minutary.files import refusals

_CODE = re.compile(r"<Code>(\w+)</Code>")
_STATUS = re.compile(r"status code: (\d{3})")
_FULL = {"QuotaExceeded", "InsufficientStorage", "XMinioStorageFull", "507"}
# S3 sends these with a 4xx status, though another try can succeed.
_PASSING = {"RequestTimeout", "ExpiredToken", "OperationAborted", "IncompleteBody", "408", "429"}
_BAD_KEYS = {"InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken"}


@contextmanager
def translated(key: str | None) -> Iterator[None]:
    """`key` is None for a call that is about the bucket."""
    try:
        yield
    except (exceptions.BaseError, FileNotFoundError) as error:
        raise _meaning(error, key) from None


def _meaning(error: Exception, key: str | None) -> MinutaryError:
    text = str(error)
    status = found[1] if (found := _STATUS.search(text)) else ""
    answer = found[1] if (found := _CODE.search(text)) else status
    missing = isinstance(error, FileNotFoundError) or answer == "KeyTooLongError"
    if answer in _FULL:
        return refusals.full()
    if key is not None and missing and answer != "NoSuchBucket":
        return refusals.not_found(key)
    if answer in _BAD_KEYS:
        advice = "Check MINUTARY_S3_ACCESS_KEY_ID and MINUTARY_S3_SECRET_ACCESS_KEY."
        return Refusal(ErrorCode.FORBIDDEN, f"The S3 server answered {answer}. {advice}")
    if answer == "RequestTimeTooSkewed":
        return LinkDown("The S3 server's clock and Minutary's are too far apart.")
    if answer == "InvalidObjectState":
        return Refusal(ErrorCode.SOURCE_UNREADABLE, f"{key} is archived. Restore it in S3.")
    if status in ("401", "403"):
        return refusals.forbidden(key or "the bucket")
    redirected = "redirect without LOCATION" in text
    if missing or redirected or (status.startswith("4") and not {answer, status} & _PASSING):
        advice = "Check MINUTARY_S3_BUCKET, MINUTARY_S3_REGION and MINUTARY_S3_ENDPOINT."
        message = f"The S3 server answered {answer or 'with a redirect'}. {advice}"
        return Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, message)
    return LinkDown(f"The S3 server answered {answer}." if answer else "S3 gave no answer.")
