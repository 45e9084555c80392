"""The configurable limits on meetings, files and tasks. Sizes are in bytes."""

from pydantic import PositiveInt

from minutary.runtime.settings import Settings

MB = 1024 * 1024


class Limits(Settings):
    """Limits"""

    max_questions: PositiveInt = 2000
    """Questions in one meeting."""
    max_members: PositiveInt = 10_000
    """Members of one committee."""
    max_votes: PositiveInt = 2_000_000
    """Members times the questions and motions of one meeting."""
    max_meeting_bytes: PositiveInt = 20 * MB
    """Size of a meeting file, a vote sheet, or an agenda service's replies for one meeting."""
    max_meeting_values: PositiveInt = 300_000
    """Values in one meeting, those under `extra` included, apart from its members' votes."""
    max_word_bytes: PositiveInt = 50 * MB
    """Size of one Word file."""
    max_word_unpacked_bytes: PositiveInt = 500 * MB
    """Size of one Word file, unpacked."""
    max_word_parts: PositiveInt = 5000
    """Parts inside one Word file."""
    max_upload_bytes: PositiveInt = 1024 * MB
    """Size of one upload, packed or unpacked."""
    max_unfinished_tasks: PositiveInt = 100
    """Unfinished tasks of one caller; the next submission gets 429."""
