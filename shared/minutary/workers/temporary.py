"""One folder for all of a process's temporary files, so that none is left behind."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from minutary.workers.guard import ProcessGuard

PREFIX = "minutary-process-"


@contextmanager
def own_temporary_folder() -> Iterator[None]:
    """Make `tempfile` use a folder that goes when this process ends, however it ends."""
    _remove_abandoned()
    usual = tempfile.tempdir
    with ProcessGuard(PREFIX) as guard, FileLock(guard.folder / "lock"):
        # Made under the lock: a folder that has it, and a free lock, has no owner.
        (files := guard.folder / "files").mkdir()
        tempfile.tempdir = str(files)
        try:
            yield
        finally:
            tempfile.tempdir = usual


def _remove_abandoned() -> None:
    """Removes the folders of processes that died with their guards, as in a power failure."""
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError):  # It is in use, or another account's.
            if not folder.is_symlink() and (folder / "files").exists():
                with FileLock(folder / "lock", timeout=0):
                    shutil.rmtree(folder, ignore_errors=True)
