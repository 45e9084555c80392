"""Splits a stretch of XML, which need not be well-formed, into tags and text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_PIECE = re.compile(r"<(/?)([^\s/>]*)[^>]*?(/?)>|[^<]+")


class XmlChunk(NamedTuple):
    """A start tag, an end tag or an empty element; or, with no name, the text between two."""

    xml: str
    name: str
    opens: bool
    closes: bool


def split_xml(xml: str) -> list[XmlChunk]:
    return [_chunk(found) for found in _PIECE.finditer(xml)]


def _chunk(found: re.Match[str]) -> XmlChunk:
    end, name, empty = found.groups("")
    opens = bool(name) and not (end or empty or name.startswith("?"))
    return XmlChunk(found[0], name, opens, bool(end))


def unmatched(chunks: Iterable[XmlChunk]) -> tuple[list[str], list[str]]:
    """The elements that a stretch leaves, and those that it ends in, the innermost first."""
    left: list[str] = []
    entered: list[str] = []
    for chunk in chunks:
        if chunk.opens:
            entered.append(chunk.name)
        elif chunk.closes and entered:
            entered.pop()
        elif chunk.closes:
            left.append(chunk.name)
    return left, entered[::-1]
