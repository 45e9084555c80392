"""The unprivileged account that PostgreSQL runs under when Minutary runs as root."""

import os
import pwd
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from minutary.locales.messages import message
from minutary_cli.local.errors import CannotStart


@dataclass(frozen=True)
class Account:
    """An account of the operating system. With no `entry`, it is the current user's."""

    entry: pwd.struct_passwd | None

    @classmethod
    def unprivileged(cls) -> "Account":
        if os.geteuid() != 0:
            return cls(None)
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                return cls(pwd.getpwnam(name))
        raise CannotStart(
            message(
                "local.no_account",
                "PostgreSQL won't run as root, and there is no user postgres or nobody.",
            )
        )

    def give(self, path: Path) -> None:
        if self.entry:
            os.chown(path, self.entry.pw_uid, self.entry.pw_gid, follow_symlinks=False)

    def reaches(self, path: Path) -> bool:
        folders = [folder for folder in path.resolve().parents if folder.exists()]
        return not self.entry or all(folder.stat().st_mode & stat.S_IXOTH for folder in folders)

    @contextmanager
    def working_in(self, folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yields a path to `folder` that this account can follow, and options for `subprocess`.

        Below a private folder such as /root the path goes through an inherited descriptor, which
        opens that one folder to that one process and leaves every permission as it is.
        """
        if not self.entry:
            yield str(folder), {}
            return
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        path = str(folder) if self.reaches(folder) else f"/proc/self/fd/{descriptor}"
        identity = {"user": self.entry.pw_uid, "group": self.entry.pw_gid, "extra_groups": []}
        try:
            yield path, identity | {"pass_fds": [descriptor]}
        finally:
            os.close(descriptor)
