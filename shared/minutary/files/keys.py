"""The keys of the files that Minutary saves itself: `minutary/2026-04-18/<random>-extract.docx`.

The shape is what tells them from a company's files in the same store, so it is a stored format.
"""

import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message

DEFAULT_PREFIX = "minutary"

_AFTER_PREFIX = re.compile(r"\d{4}-\d\d-\d\d/[0-9a-f]{32}-[\w.-]*", re.ASCII)
_UNSAFE = re.compile(r"[^\w.-]", re.ASCII)


def fresh_name(name: str) -> str:
    return f"{secrets.token_hex(16)}-{_UNSAFE.sub('_', name)[-64:]}"


@dataclass(frozen=True)
class OwnKeys:
    """Makes the keys of Minutary's own files, and recognises them."""

    prefix: str = DEFAULT_PREFIX

    def fresh(self, name: str) -> str:
        return f"{self.prefix}/{datetime.now(UTC):%Y-%m-%d}/{fresh_name(name)}"

    def __contains__(self, key: str) -> bool:
        start = f"{self.prefix}/"
        return key.startswith(start) and bool(_AFTER_PREFIX.fullmatch(key, len(start)))

    def require(self, key: str) -> None:
        if key not in self:
            text = message(
                "file_store.foreign_file",
                "Minutary didn't write {key}, so it won't delete it.",
                key=key,
            )
            raise Refusal(ErrorCode.FORBIDDEN, text)
