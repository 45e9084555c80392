"""Reads a fragment's words without parsing its XML."""

import html
import re

from minutary.word.fragment import Fragment

# Word saves a text box twice: as a drawing, and as its fallback.
_FALLBACK = re.compile(rb"<mc:Fallback\b[^>]*(?<!/)>.*?</mc:Fallback>", re.DOTALL)
_PIECE = re.compile(rb"<(?:w:t(?: [^>]*)?(?<!/)>([^<]*)|(/w:p|w:(?:tab|br|cr|noBreakHyphen))\b)")
_PLACEHOLDER = re.compile(rb"\0[^\0]*\0")
_CHARACTERS = {b"/w:p": b"\n", b"w:br": b"\n", b"w:cr": b"\n", b"w:noBreakHyphen": b"-"}


def plain_text(fragment: Fragment) -> str:
    """A line for each paragraph that has words, with the notes at the end. Inserts are left out."""
    xml = _FALLBACK.sub(b"", b"".join([fragment.body, *(note.content for note in fragment.notes)]))
    pieces = (_CHARACTERS.get(tag, b" ") if tag else text for text, tag in _PIECE.findall(xml))
    text = html.unescape(_PLACEHOLDER.sub(b"", b"".join(pieces)).decode())
    return "\n".join(filter(None, map(str.strip, text.splitlines())))
