"""A decision's text, which is a passage for each proposal that was put under its question.

A question may be adopted though an amendment or one of its points was not. Such a passage has a
remark, and is never shown without it.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from minutary.register.words import excerpt_of, terms_of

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
    """From the first of the passages that have the most of the words that were searched for."""
    found, *others = _split(stored)
    if others and terms:
        found = max(found, *others, key=lambda each: len(set(terms) & set(terms_of(each.text))))
    return str(Passage(excerpt_of(found.text, terms), found.remark))


def _split(stored: str) -> list[Passage]:
    parts = (each.rpartition(_END_OF_REMARK) for each in stored.split(_NEXT))
    return [Passage(text, remark) for remark, _, text in parts]
