"""The reasons for refusing a signature that more than one check gives."""

from collections.abc import Iterator
from contextlib import contextmanager

from minutary.errors import ErrorCode, MinutaryError, Refusal
from minutary.locales.messages import message

DAMAGED = message(
    "signature.damaged",
    "The file is damaged, or is neither a signed PDF nor a detached CMS signature (.sig, .p7s).",
)


def refused(reason: str) -> Refusal:
    return Refusal(ErrorCode.SIGNATURE_REFUSED, reason)


def too_large(limit: int) -> Refusal:
    text = message(
        "signature.too_large",
        "The file is too large: a signature may take {limit:,} bytes, beyond the PDF that it is in "
        "(MINUTARY_MAX_SIGNATURE_BYTES).",
        limit=limit,
    )
    return Refusal(ErrorCode.LIMIT_EXCEEDED, text)


@contextmanager
def parsing() -> Iterator[None]:
    """Refuses the file on an error of a parser. They are lazy, and raise errors of any type."""
    try:
        yield
    except (MinutaryError, MemoryError):
        raise
    except Exception as error:
        raise refused(DAMAGED) from error
