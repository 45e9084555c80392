"""Finds or installs PostgreSQL's server programs."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from minutary_cli.local.account import Account
from minutary_cli.local.cache import cache_dir, from_conda_forge, run_program
from minutary_cli.local.errors import CannotStart

_OLDEST = 14
_PROVISIONED = 17
_DEBIAN = Path("/usr/lib/postgresql")
# For root, whose own cache the server's account can't enter.
_SYSTEM_CACHE = Path("/var/cache/minutary")


def postgres_programs(account: Account, major: int | None) -> Path:
    """Returns the `bin` folder. Existing data need the `major` version that wrote them."""
    for folder in _installed():
        found = _major(folder) if account.reaches(folder / "postgres") else 0
        if found == major or (major is None and found >= _OLDEST):
            return folder
    cache = cache_dir() if account.reaches(cache_dir() / "postgresql") else _SYSTEM_CACHE
    return from_conda_forge(f"postgresql={major or _PROVISIONED}", cache)


def _installed() -> Iterator[Path]:
    if initdb := shutil.which("initdb"):
        yield Path(initdb).resolve().parent
    yield from sorted(_DEBIAN.glob("*/bin"), reverse=True)


def _major(folder: Path) -> int:
    try:
        report = run_program("postgres --version", [folder / "postgres", "--version"])
    except CannotStart:  # Only the client programs are installed.
        return 0
    version = re.search(r"\) (\d+)", report)
    return int(version[1]) if version else 0
