"""Cleans the web pages, RTF and text that a file embeds (altChunk) for Word to convert."""

import base64
import quopri
import re

from minutary.locales.messages import message
from minutary.word.notices import unreadable
from minutary.word.web_pages import without_outside_links

NESTED_TOO_DEEPLY = message(
    "word.embedded_too_deep", "the documents inside it are nested too deeply"
)
_NEEDS_WORD = message(
    "word.embedded_needs_word",
    "it holds a web page or another document with tracked changes, comments or outside links "
    "that only Word can take out; open the file in Word and save it again",
)
_FROM_ENTITY = re.compile("[^\x00-\x7f\udc80-\udcff]")
_RTF_FIELD = re.compile(
    rb"(\\fldinst\b(?:[\s{}]|\\(?!fldinst)[a-z]++-?\d*)*+)"
    rb"(?:INCLUDE\w*|IMPORT|LINK|DDE\w*|DATABASE)\b",
    re.IGNORECASE,
)
_RTF_LINK = re.compile(rb"\\obj(?:autlink|link|update)\b|\{\\\*\\template\b[^{}]*\}")
_RTF_EDITS = re.compile(rb"\\(?:deleted|annotation)\b")
_PAGE_EDITS = re.compile(r"<(?:del|ins)[\s>]|mso-element:\s*comment", re.IGNORECASE)
_XML_EDITS = re.compile(
    r"<\w+:(?:del|ins|moveFrom|comment|annotation)\s"
    r"""|<Relationship\s(?![^<>]*/hyperlink["'])[^<>]*External"""
    r"""|(?:instrText\b[^<>]*>|:instr=["'])\s*(?i:INCLUDE|IMPORT|LINK|DDE|DATABASE)"""
)


def without_outside_content(data: bytes) -> bytes:
    """Removes whatever would make Word fetch something, and keeps every other byte."""
    if data.startswith(b"PK"):
        return data
    if data.lstrip().startswith(b"{\\rtf"):
        if _RTF_EDITS.search(data):
            raise unreadable(_NEEDS_WORD)
        return _RTF_LINK.sub(b"", _RTF_FIELD.sub(rb"\1QUOTE", data))
    if re.search(rb"(?im)^MIME-Version:", data[:2000]):
        return _safe_archive(data)
    return _safe_page(data, set())


def has_edits_or_links(xml: str) -> bool:
    """Whether Word's XML has tracked changes, comments, or content that loads from outside."""
    return _XML_EDITS.search(xml) is not None


def _safe_page(data: bytes, saved: set[str]) -> bytes:
    # Markup is ASCII. Other bytes pass through as surrogates, whatever the page's encoding is.
    wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    page = data.decode("utf-16", "replace") if wide else data.decode("ascii", "surrogateescape")
    if _PAGE_EDITS.search(page) or has_edits_or_links(page):
        raise unreadable(_NEEDS_WORD)
    try:
        safe = without_outside_links(page, saved)
    except (AssertionError, RecursionError):  # how the parser gives up on a declaration
        raise unreadable(_NEEDS_WORD) from None
    if safe == page:
        return data
    if wide:
        return safe.encode("utf-16")
    return _FROM_ENTITY.sub(lambda m: f"&#{ord(m[0])};", safe).encode("ascii", "surrogateescape")


def _safe_archive(data: bytes) -> bytes:
    """A web archive (.mht) has its pictures in it, under the addresses that they came from."""
    from email import message_from_bytes

    try:
        archive = message_from_bytes(data)
    except RecursionError:
        raise unreadable(NESTED_TOO_DEEPLY) from None
    places = [str(part.get("Content-Location", "")) for part in archive.walk()]
    saved = {"/".join(place.split("/")[-depth:]) for place in places for depth in (0, 1, 2)}
    changed = False
    for part in archive.walk():
        page = part.get_payload(decode=True)
        is_text = part.get_content_maintype() == "text"
        if is_text and isinstance(page, bytes) and (safe := _safe_page(page, saved)) != page:
            changed = True
            wide = part.get("Content-Transfer-Encoding", "").lower() == "base64"
            encoded = base64.encodebytes(safe) if wide else quopri.encodestring(safe)
            del part["Content-Transfer-Encoding"]
            part["Content-Transfer-Encoding"] = "base64" if wide else "quoted-printable"
            part.set_payload(encoded.decode("ascii"))
    return archive.as_bytes() if changed else data
