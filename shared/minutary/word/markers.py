"""What a rendered template may hold besides its own XML: text, slots and bookmarks."""

import re

_SPECIAL = re.compile('[&<>"\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]')
_STAND_INS = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
# Text pasted from Word has these for a line break, a page break and a hard hyphen.
_STAND_INS |= {"\x0b": " ", "\x0c": " ", "\x1e": "\u2011"}
SLOT = "minutarySlot"


def xml_text(text: str) -> str:
    """Text fit for an element or a quoted attribute, without the characters XML forbids."""
    return _SPECIAL.sub(_stand_in, text)


def _stand_in(found: re.Match[str]) -> str:
    return _STAND_INS.get(found[0], "")


def slot(name: str) -> str:
    """Where the fragment called `name` goes: in place of a paragraph."""
    return f'<{SLOT} name="{name.encode().hex()}"/>'


def slot_name(attribute: str) -> str:
    return bytes.fromhex(attribute).decode()


def bookmark(name: str) -> tuple[str, str]:
    """The start and the end of a bookmark. It gets its id when the document is written."""
    name = xml_text(name)
    return f'<w:bookmarkStart w:id="{name}" w:name="{name}"/>', f'<w:bookmarkEnd w:id="{name}"/>'
