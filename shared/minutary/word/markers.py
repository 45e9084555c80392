"""Builds XML for rendered templates: escaped text, slots and bookmarks."""

import re

_SPECIAL = re.compile('[&<>"\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]')
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
# Text pasted from Word has these for a line break, a page break and a hard hyphen.
_ESCAPES |= {"\x0b": " ", "\x0c": " ", "\x1e": "\u2011"}
SLOT = "minutarySlot"


def xml_text(text: str) -> str:
    """Escapes text for an element or an attribute, and drops the characters XML forbids."""
    return _SPECIAL.sub(_escape, text)


def _escape(found: re.Match[str]) -> str:
    return _ESCAPES.get(found[0], "")


def slot(name: str) -> str:
    """Returns the element that marks, in place of a paragraph, where a fragment goes."""
    return f'<{SLOT} name="{name.encode().hex()}"/>'


def slot_name(attribute: str) -> str:
    return bytes.fromhex(attribute).decode()


def bookmark(name: str) -> tuple[str, str]:
    """Returns a bookmark's start and end. It gets its id when the document is written."""
    name = xml_text(name)
    return f'<w:bookmarkStart w:id="{name}" w:name="{name}"/>', f'<w:bookmarkEnd w:id="{name}"/>'
