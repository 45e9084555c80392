"""The refusals that all file stores share."""

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message, plural


def not_found(key: str) -> Refusal:
    text = message("file_store.not_found", "The file store has no file {key}.", key=key)
    return Refusal(ErrorCode.SOURCE_NOT_FOUND, text)


def forbidden(target: str) -> Refusal:
    text = message(
        "file_store.forbidden", "The file store refuses Minutary access to {target}.", target=target
    )
    return Refusal(ErrorCode.FORBIDDEN, text)


def too_large(key: str, limit: int) -> Refusal:
    text = plural(
        "file_store.too_large",
        "{key} is larger than the limit of {count:,} byte.",
        "{key} is larger than the limit of {count:,} bytes.",
        limit,
        key=key,
    )
    return Refusal(ErrorCode.LIMIT_EXCEEDED, text)


def full() -> Refusal:
    text = message("file_store.full", "The file store has no space left. Free some and try again.")
    return Refusal(ErrorCode.STORAGE_FULL, text)
