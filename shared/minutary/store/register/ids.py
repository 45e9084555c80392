"""Numbers the register's rows so that their order is that of the meetings' dates.

An id has three parts: the day, the version's slot within the day, and the question's place. A slot
comes from the agenda's id and not from a counter, so a cursor tells nothing of other meetings.
"""

import datetime as dt
from collections.abc import Iterator
from uuid import UUID

SPAN = 1 << 18
"""The ids that one version has to itself."""
_SLOTS = 1 << 23
_DAY = _SLOTS * SPAN


def of_days(first: dt.date | None, last: dt.date | None) -> range:
    start, end = (first or dt.date.min).toordinal(), (last or dt.date.max).toordinal()
    return range(start * _DAY, (end + 1) * _DAY)


def bases(day: dt.date, agenda_id: UUID) -> Iterator[int]:
    """The first ids of the spans that a version may take, the preferred one first."""
    return (day.toordinal() * _DAY + (agenda_id.int + n) % _SLOTS * SPAN for n in range(_SLOTS))


def of_question(base: int, position: int) -> int:
    """Results come by falling id, so the first question has the highest."""
    return base + SPAN - 1 - position


def base_of(row_id: int) -> int:
    return row_id - row_id % SPAN
