"""Page cursors. A cursor names a page's last row, so new rows don't shift the next page."""

import re
from datetime import UTC, datetime, timedelta
from uuid import UUID

from minutary.locales.messages import message
from minutary_gateway.rejection import Rejection, invalid

PAGE_SIZE = 50
CURSOR_PATTERN = r"^[0-9]{1,17}-[0-9a-f]{32}$"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MAX_BIGINT = 2**63 - 1
_TICK = timedelta(microseconds=1)


def cursor_at(moment: datetime, row_id: UUID) -> str:
    return f"{(moment - _EPOCH) // _TICK}-{row_id.hex}"


def position_of(cursor: str | None) -> tuple[datetime, UUID] | None:
    if cursor is None:
        return None
    if not re.fullmatch(CURSOR_PATTERN, cursor):
        raise bad_cursor()
    ticks, _, row_id = cursor.partition("-")
    return _EPOCH + int(ticks) * _TICK, UUID(row_id)


def numbers_in(cursor: str, count: int) -> list[int]:
    """Reads a cursor that is so many whole numbers, with hyphens between them."""
    parts = cursor.split("-")
    if len(parts) != count or not all(re.fullmatch("[0-9]{1,19}", part) for part in parts):
        raise bad_cursor()
    return [min(int(part), _MAX_BIGINT) for part in parts]


def bad_cursor() -> Rejection:
    return invalid(
        message("api.bad_cursor", "The cursor is not one that a page gave as nextCursor.")
    )
