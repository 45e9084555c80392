"""Picks the members that one page shows, out of what may be thousands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from minutary.meeting.plain_data import Document
from minutary.meeting.synonyms import fold
from minutary_gateway.console.editor.document_parts import entries


@dataclass(frozen=True)
class MemberPage:
    found: list[int]
    """The indexes of all the members who match `find`."""
    start: int
    size: int
    find: str

    @classmethod
    def of(cls, document: Document, size: int, seat: int, find: str) -> Self:
        """The page that has the member at this `seat`, from 1."""
        words = [fold(word) for word in find.split()]
        texts = (
            fold(f"{member.get('name')} {member.get('id')}") if words else ""
            for member in entries(document, "members")
        )
        found = [at for at, text in enumerate(texts) if all(word in text for word in words)]
        before = min(sum(at + 1 < seat for at in found), max(len(found) - 1, 0))
        return cls(found, before - before % size, size, find)

    @staticmethod
    def query(fields: Mapping[str, str]) -> dict[str, str]:
        """What leads back to the page from which a form was sent."""
        return {key: fields[key] for key in ("member", "find") if fields.get(key)}

    @property
    def parameters(self) -> dict[str, str]:
        """What leads to this page."""
        return self.query({"member": str(self.seat()) if self.start else "", "find": self.find})

    @property
    def indexes(self) -> list[int]:
        return self.found[self.start : self.start + self.size]

    def seat(self, pages_on: int = 0) -> int | None:
        """The first seat of this page or of a neighbour, if there is such a page."""
        start = self.start + pages_on * self.size
        return self.found[start] + 1 if 0 <= start < len(self.found) else None
