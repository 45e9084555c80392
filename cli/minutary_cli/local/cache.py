"""Installs programs that the machine lacks into the user's cache, on first use."""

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

from minutary.locales.messages import message
from minutary_cli.local.errors import CannotStart, cause_in
from minutary_cli.terminal import say


def cache_dir() -> Path:
    return Path(os.environ.get("MINUTARY_CACHE_DIR") or user_cache_path("minutary")).absolute()


def install_once(folder: Path, what: str, install: Callable[[Path], None]) -> Path:
    """Fill `folder` once, however many processes ask at the same moment."""
    # Conda packages have their folder written into them, so it can't be filled and then renamed.
    complete = folder / ".complete"
    if complete.exists():
        return folder
    with _lock(folder, what):
        if not complete.exists():
            text = message(
                "local.installing",
                "Installing {program} into {folder}. This happens once.",
                program=what,
                folder=folder,
            )
            say(text, err=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            install(folder)
            complete.touch()
    return folder


def from_conda_forge(spec: str, cache: Path | None = None) -> Path:
    """Installs a package such as `postgresql=17`, and returns its `bin` folder."""
    cache = cache or cache_dir()

    def install(prefix: Path) -> None:
        command = [sys.executable, "-m", "minutary_cli.local.conda", spec, prefix, cache / "conda"]
        step = message("local.step.conda", "Installing {package} from conda-forge", package=spec)
        run_program(step, command, stderr=None, umask=0o022)

    return install_once(cache / re.sub(r"[^\w.]+", "-", spec), spec, install) / "bin"


def run_program(step: str, command: list[Any], **options: Any) -> str:
    """Run a program to its end and return what it printed."""
    options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.STDOUT} | options
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, **options)
    except OSError as error:
        raise _failed(step, str(error)) from None
    output: str = done.stdout.decode(errors="replace")
    if done.returncode:
        raise _failed(step, cause_in(output))
    return output


def _lock(folder: Path, what: str) -> Any:
    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        return lock.acquire(timeout=0)
    except Timeout:
        text = message(
            "local.waiting",
            "Waiting for another process that is installing {program}.",
            program=what,
        )
        say(text, err=True)
        return lock.acquire()
    except OSError as error:
        text = message(
            "local.cache_unwritable",
            "Can't install {program}: {reason}. "
            "Set MINUTARY_CACHE_DIR to a folder you can write to.",
            program=what,
            reason=error,
        )
        raise CannotStart(text) from None


def _failed(step: str, reason: str) -> CannotStart:
    return CannotStart(
        message("local.step_failed", "{step} failed: {reason}", step=step, reason=reason)
    )
