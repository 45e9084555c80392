"""Lets a worker read local copies of stored files as a meeting's folder."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Copies:
    """A `Folder`. The files' sizes were checked when they were stored."""

    copies: dict[str, Path]

    def read(self, path: str, limit: int) -> bytes:
        return self.copies[path].read_bytes()

    def exists(self, path: str) -> bool:
        return path in self.copies

    def names(self, under: str = "") -> list[str]:
        return sorted(path for path in self.copies if path.startswith(under))
