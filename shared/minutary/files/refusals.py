"""The ways a file store says no, worded the same whatever the store."""

from minutary.errors import ErrorCode, Refusal


def not_found(key: str) -> Refusal:
    return Refusal(ErrorCode.SOURCE_NOT_FOUND, f"The file store has no file {key}.")


def forbidden(what: str) -> Refusal:
    return Refusal(ErrorCode.FORBIDDEN, f"The file store refuses Minutary access to {what}.")


def too_large(key: str, limit: int) -> Refusal:
    return Refusal(ErrorCode.LIMIT_EXCEEDED, f"{key} is larger than the limit of {limit:,} bytes.")


def full() -> Refusal:
    message = "The file store has no space left. Free some and try again."
    return Refusal(ErrorCode.STORAGE_FULL, message)
