"""Programs that the machine lacks, installed on first use and kept in the user's cache."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from minutary_cli.local.errors import CannotStart, telling_line


def cache_dir() -> Path:
    return Path(os.environ.get("MINUTARY_CACHE_DIR") or user_cache_path("minutary")).absolute()


def provide(folder: Path, what: str, install: Callable[[Path], None]) -> Path:
    """Fill `folder` once, however many processes ask at the same moment."""
    # Conda packages have their folder written into them, so it can't be filled and then renamed.
    complete = folder / ".complete"
    if complete.exists():
        return folder
    with _lock(folder, what):
        if not complete.exists():
            _say(f"Installing {what} into {folder}. This happens once.")
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            install(folder)
            complete.touch()
    return folder


def from_conda_forge(spec: str, cache: Path | None = None) -> Path:
    """The `bin` folder of a package such as `postgresql=17`."""
    cache = cache or cache_dir()

    def install(prefix: Path) -> None:
        command = [sys.executable, "-m", "minutary_cli.local.conda", spec, prefix, cache / "conda"]
        run(f"Installing {spec} from conda-forge", command, stderr=None, umask=0o022)

    return provide(cache / re.sub(r"[^\w.]+", "-", spec), spec, install) / "bin"


def run(doing: str, command: list[Any], **options: Any) -> str:
    """Run a program to its end and return what it printed."""
    options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.STDOUT} | options
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, **options)
    except OSError as error:
        raise CannotStart(f"{doing} failed: {error}") from None
    output: str = done.stdout.decode(errors="replace")
    if done.returncode:
        raise CannotStart(f"{doing} failed: {telling_line(output)}")
    return output


def _lock(folder: Path, what: str) -> Any:
    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        return lock.acquire(timeout=0)
    except Timeout:
        _say(f"Waiting for another process that is installing {what}.")
        return lock.acquire()
    except OSError as error:
        advice = "Set MINUTARY_CACHE_DIR to a folder you can write to."
        raise CannotStart(f"Can't install {what}: {error}. {advice}") from None


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
