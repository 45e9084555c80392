"""Whether the file store answers, told without writing to it."""

from minutary.errors import ErrorCode, Refusal
from minutary.files.port import FileStore

ABSENT = "minutary-readiness-probe"


async def store_answers(files: FileStore) -> bool:
    """A store that is up, and accepts our credentials, says that there is no such file."""
    try:
        await files.load(ABSENT, limit=0)
    except Refusal as refusal:
        return refusal.code is ErrorCode.SOURCE_NOT_FOUND
    return True
