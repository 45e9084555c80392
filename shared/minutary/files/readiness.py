"""The readiness check of the file store. It writes nothing."""

from minutary.errors import ErrorCode, Refusal
from minutary.files.keys import DEFAULT_PREFIX
from minutary.files.port import FileStore


async def is_store_ready(files: FileStore, prefix: str = DEFAULT_PREFIX) -> bool:
    """Loads a missing file: a store that is up and accepts our credentials says so.

    It is asked under Minutary's own prefix, the one place that every access policy lets us read.
    """
    try:
        await files.load(f"{prefix}/readiness-probe", limit=0)
    except Refusal as refusal:
        return refusal.code is ErrorCode.SOURCE_NOT_FOUND
    return True
