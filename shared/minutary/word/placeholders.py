"""Placeholders for the ids and names that only the finished document can give out.

In a fragment, a placeholder is a kind and a name between two NUL bytes. XML can't hold a NUL, so no
text can pass for one; for the same reason a tree can't either, and there a secret of this process
takes its place until the tree is written.
"""

import os
from collections.abc import Callable
from enum import StrEnum

MARK = os.urandom(10).hex()
_MARK_BYTES = MARK.encode()


class Placeholder(StrEnum):
    """What a placeholder stands for. The letters are part of the stored format."""

    STYLE = "s"
    STYLE_NAME = "S"
    LIST = "l"
    LIST_DEFINITION = "d"
    LIST_SIGNATURE = "D"
    PICTURE_BULLET = "p"
    NOTE = "n"
    NOTE_NUMBER = "N"
    LINK = "r"
    ID = "i"
    GUID = "g"
    BOOKMARK_NAME = "b"
    SHAPE_NAME = "v"
    SHAPE_NUMBER = "V"
    TEXT_CHAIN = "t"
    BREAK = "k"
    BREAK_PARAGRAPH = "K"
    INSERT = "x"
    INSERT_IN_CELL = "X"


def placeholder(kind: Placeholder, name: int | str) -> str:
    """`name` is a number or a digest: never anything that the file's author wrote."""
    return f"{MARK}{kind}{name}{MARK}"


def seal(xml: bytes) -> bytes:
    """Converts the placeholders of a serialised tree into their stored form, with NUL bytes."""
    return xml.replace(_MARK_BYTES, b"\0")


def unseal(xml: bytes) -> bytes:
    """Converts stored placeholders back into a form that can be parsed."""
    return xml.replace(b"\0", _MARK_BYTES)


def fill(xml: bytes, resolve: Callable[[bytes], bytes]) -> bytes:
    """Replace each placeholder, in order."""
    pieces = xml.split(b"\0")
    pieces[1::2] = map(resolve, pieces[1::2])
    return b"".join(pieces)
