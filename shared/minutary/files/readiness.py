"""Whether the file store answers, told without writing to it."""

from minutary.errors import ErrorCode, Refusal
from minutary.files.keys import DEFAULT_PREFIX
from minutary.files.port import FileStore


async def store_answers(files: FileStore, prefix: str = DEFAULT_PREFIX) -> bool:
    """A store that is up, and accepts our credentials, says that there is no such file.

    It is asked under Minutary's own prefix, the one place that every access policy lets us read.
    """
    try:
        await files.load(f"{prefix}/readiness-probe", limit=0)
    except Refusal as refusal:
        return refusal.code is ErrorCode.SOURCE_NOT_FOUND
    return True
