"""Implements `{%-` and `-%}`, which join a tag to the text of the next run or paragraph.

Only the border between two runs or two paragraphs is taken out. Anything else between the tag and
that text, such as the edge of a table or a picture, stays, and then nothing is joined.
"""

from collections.abc import Iterable
from itertools import takewhile

from minutary.documents.templating.xml_chunks import XmlChunk, split_xml, unmatched

_REMOVABLE = {"", "w:p", "w:r", "w:t", "w:br", "w:tab", "w:bookmarkStart", "w:bookmarkEnd"}


def joined_to_next(xml: str) -> str:
    """`xml` follows the tag."""
    gap = _blank(split_xml(xml))
    while gap and not (gap[-1].opens and gap[-1].name == "w:t"):
        gap.pop()
    return xml[_length(gap) :] if _is_a_border(gap) else xml


def joined_to_previous(xml: str) -> str:
    """`xml` comes before the tag."""
    gap = _blank(reversed(split_xml(xml)))
    while gap and not (gap[-1].closes and gap[-1].name == "w:t"):
        gap.pop()
    return xml[: -_length(gap)] if _is_a_border(gap[::-1]) else xml


def _blank(chunks: Iterable[XmlChunk]) -> list[XmlChunk]:
    return list(takewhile(lambda chunk: chunk.name or chunk.xml.isspace(), chunks))


def _length(chunks: list[XmlChunk]) -> int:
    return sum(len(chunk.xml) for chunk in chunks)


def _is_a_border(gap: list[XmlChunk]) -> bool:
    in_properties = 0
    for chunk in gap:
        if chunk.name in ("w:pPr", "w:rPr"):
            in_properties += chunk.opens - chunk.closes
        elif chunk.name == "w:sectPr" or not (in_properties or chunk.name in _REMOVABLE):
            return False
    left, entered = unmatched(gap)
    return left == entered and left[:1] == ["w:t"]
