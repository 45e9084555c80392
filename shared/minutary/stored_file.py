"""A reference to a file in the file store: its key and its SHA-256 hash."""

import hashlib
from pathlib import Path
from typing import Self

from minutary.serialization.base_model import Model


class StoredFile(Model):
    key: str
    sha256: str

    @classmethod
    def of(cls, key: str, content: bytes) -> Self:
        return cls(key=key, sha256=digest(content))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
