"""Reading a stretch of a story's XML that need not start or end where an element does."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_PIECE = re.compile(r"<(/?)([^\s/>]*)[^>]*?(/?)>|[^<]+")


class Piece(NamedTuple):
    """A start tag, an end tag or an empty element; or, with no name, the text between two."""

    xml: str
    name: str
    opens: bool
    closes: bool


def pieces_of(xml: str) -> list[Piece]:
    return [_piece(found) for found in _PIECE.finditer(xml)]


def _piece(found: re.Match[str]) -> Piece:
    end, name, empty = found.groups("")
    opens = bool(name) and not (end or empty or name.startswith("?"))
    return Piece(found[0], name, opens, bool(end))


def unmatched(pieces: Iterable[Piece]) -> tuple[list[str], list[str]]:
    """The elements that a stretch leaves, and those that it ends in, the innermost first."""
    left: list[str] = []
    entered: list[str] = []
    for piece in pieces:
        if piece.opens:
            entered.append(piece.name)
        elif piece.closes and entered:
            entered.pop()
        elif piece.closes:
            left.append(piece.name)
    return left, entered[::-1]
