"""What one version of a protocol puts in the register."""

import datetime as dt
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import Self
from uuid import UUID

from minutary.meeting import Kind
from minutary.register.passages import Passage, joined
from minutary.register.words import terms_of

MAX_TEXT_CHARACTERS = 32_000
"""Of a decision's text, kept for excerpts and exports. A cell in Excel holds little more."""
MAX_TERM_BYTES = 1_000_000
"""Of one decision's distinct terms. PostgreSQL's tsvector holds 1 MiB."""


@dataclass(frozen=True)
class Wording:
    """A decision's own text and its search terms. Packed, as a whole agenda's are held at once."""

    packed: bytes
    is_cut: bool = False
    """Whether the text has more distinct words than can be indexed."""

    @classmethod
    def of(cls, title: str, *passages: Passage) -> Self:
        terms = " ".join(terms_of("\n".join([title, *(each.text for each in passages)]))).encode()
        text = joined(passages)
        is_cut = len(terms) > MAX_TERM_BYTES
        if is_cut:
            terms = terms[:MAX_TERM_BYTES].rpartition(b" ")[0]
        if len(text) > MAX_TEXT_CHARACTERS:
            text = f"{text[:MAX_TEXT_CHARACTERS]} […]"
        return cls(zlib.compress(terms + b"\n" + text.encode(errors="replace"), 1), is_cut)

    def unpacked(self) -> tuple[str, str]:
        """The terms with spaces between them, and the text."""
        terms, _, text = zlib.decompress(self.packed).decode().partition("\n")
        return terms, text


@dataclass(frozen=True)
class DecisionSource:
    """Where a worker finds one decision's text."""

    title: str
    kind: Kind
    typed: Mapping[str, Passage]
    """What the meeting's own file says of each proposal, by the name of its draft's slot."""
    block: Path | None
    discussion_file_id: str | None

    def wording(self, drafted: Sequence[tuple[str, str]]) -> Wording:
        """`drafted` has slots' names, each with its text."""

        def whole(slot: str, typed: Passage) -> Passage:
            texts = dict.fromkeys([typed.text, *(text for name, text in drafted if name == slot)])
            return Passage("\n".join(filter(None, texts)), typed.remark)

        passages = starmap(whole, self.typed.items())
        return Wording.of(self.title, *(each for each in passages if each.text))


@dataclass(frozen=True)
class ActionEntry:
    action_id: UUID
    own_id: str | None
    """The `id` that the meeting gives it."""
    question: str
    """The question's number."""
    text: str
    owners: tuple[str, ...]
    due: dt.date | str | None


@dataclass(frozen=True)
class Entry:
    """What the register needs of a version besides its record."""

    committee: str
    meeting_number: str
    date: dt.date
    wordings: tuple[Wording, ...]
    """One for each question."""
    actions: tuple[ActionEntry, ...] = ()
    is_partial: bool = False
    """Whether a lost file kept some of the text out."""
