"""`{%-` and `-%}`, which join a tag to the text in the run or the paragraph next to it.

Only the border between two runs or two paragraphs is taken out. Anything else between the tag and
that text, such as the edge of a table or a picture, stays, and then nothing is joined.
"""

from collections.abc import Iterable
from itertools import takewhile

from minutary.documents.templating.markup import Piece, pieces_of, unmatched

_REMOVABLE = {"", "w:p", "w:r", "w:t", "w:br", "w:tab", "w:bookmarkStart", "w:bookmarkEnd"}


def joined_to_next(xml: str) -> str:
    """`xml` follows the tag."""
    gap = _blank(pieces_of(xml))
    while gap and not (gap[-1].opens and gap[-1].name == "w:t"):
        gap.pop()
    return xml[_length(gap) :] if _is_a_border(gap) else xml


def joined_to_previous(xml: str) -> str:
    """`xml` comes before the tag."""
    gap = _blank(reversed(pieces_of(xml)))
    while gap and not (gap[-1].closes and gap[-1].name == "w:t"):
        gap.pop()
    return xml[: -_length(gap)] if _is_a_border(gap[::-1]) else xml


def _blank(pieces: Iterable[Piece]) -> list[Piece]:
    return list(takewhile(lambda piece: piece.name or piece.xml.isspace(), pieces))


def _length(pieces: list[Piece]) -> int:
    return sum(len(piece.xml) for piece in pieces)


def _is_a_border(gap: list[Piece]) -> bool:
    in_properties = 0
    for piece in gap:
        if piece.name in ("w:pPr", "w:rPr"):
            in_properties += piece.opens - piece.closes
        elif piece.name == "w:sectPr" or not (in_properties or piece.name in _REMOVABLE):
            return False
    left, entered = unmatched(gap)
    return left == entered and left[:1] == ["w:t"]
