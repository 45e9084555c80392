"""The janitor's settings: its schedule and retention periods."""

import datetime as dt
from zoneinfo import ZoneInfo

from pydantic import NonNegativeFloat, PositiveInt

from minutary.runtime.deadline_settings import DeadlineSettings


class JanitorSettings(DeadlineSettings):
    """Janitor"""

    retention_days: NonNegativeFloat = 7
    """How long a finished task is kept. Protocols and extracts are kept for ever."""
    janitor_time: dt.time = dt.time(3)
    """When the daily sweep begins."""
    janitor_zone: ZoneInfo = ZoneInfo("UTC")
    """The time zone of that time, such as `Europe/Moscow`."""
    janitor_batch: PositiveInt = 500
    """Tasks deleted in one transaction."""
    replay_days: NonNegativeFloat = 30
    """How long a deleted task's id is remembered, so that a replayed request doesn't start it
    again. Keep it above the retention of the requests topic."""

    def last_due(self, now: dt.datetime) -> dt.datetime:
        """When the latest sweep should have begun."""
        day = now.astimezone(self.janitor_zone).date()
        days = day, day - dt.timedelta(days=1)
        moments = (dt.datetime.combine(each, self.janitor_time, self.janitor_zone) for each in days)
        return next(moment for moment in moments if moment <= now)
