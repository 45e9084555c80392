"""A decision's text, which is a passage for each proposal that was put under its question.

A question may be adopted though an amendment or one of its points was not. Such a passage has a
remark, and is never shown without it.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from minutary.register.words import excerpt_of, places_of

# No Word file or meeting can hold these.
_NEXT, _END_OF_REMARK = "\x1e", "\x1f"


class Passage(NamedTuple):
    text: str
    remark: str = ""
    """What became of it, in the documents' language."""

    def __str__(self) -> str:
        return f"[{self.remark}] {self.text}" if self.remark else self.text


def joined(passages: Iterable[Passage]) -> str:
    return _NEXT.join(_END_OF_REMARK.join(filter(None, (p.remark, p.text))) for p in passages)


def in_full(stored: str) -> str:
    return "\n".join(map(str, _split(stored)))


def excerpt(stored: str, terms: Collection[str]) -> str:
    """From the first passage that has a word that was searched for, or else from the first."""
    passages = _split(stored)
    found = next((each for each in passages if any(places_of(terms, each.text))), passages[0])
    return str(Passage(excerpt_of(found.text, terms), found.remark))


def _split(stored: str) -> list[Passage]:
    parts = (each.rpartition(_END_OF_REMARK) for each in stored.split(_NEXT))
    return [Passage(text, remark) for remark, _, text in parts]
