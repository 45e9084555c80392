"""A task's deadline. The orchestrator enforces it, and the janitor relies on it."""

from pydantic import PositiveFloat

from minutary.runtime.settings import Settings


class DeadlineSettings(Settings):
    """Deadline"""

    task_seconds: PositiveFloat = 6 * 3600
    """How long a task may run, suspended or not, before it fails. The janitor leaves younger
    files alone, so give both services the same value."""
