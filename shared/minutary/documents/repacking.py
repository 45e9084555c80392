"""Turns a .docm or .dotx into a .docx without macros, and strips zip timestamps."""

import re
import zipfile
from io import BytesIO

CONTENT_TYPES = "[Content_Types].xml"
DOCUMENT = b"application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
# Word refuses a .docx whose main part says that it is a template or has macros.
OTHER_MAIN = re.compile(rb"application/[\w.-]+(?:template|macroEnabled(?:Template)?)\.main\+xml")
MACRO_PART = re.compile(r"(?i)vbaProject|vbaData|attachedToolbars|customizations\.xml")
MACRO_ENTRY = re.compile(
    rb"<(?:Relationship|Override) [^>]*(?:%s)[^>]*/>" % MACRO_PART.pattern[4:].encode(), re.I
)


def as_plain_docx(content: bytes) -> bytes:
    """A .docx is returned as it is. A .docm or .dotx is relabelled, and loses its macros."""
    with zipfile.ZipFile(BytesIO(content)) as archive:
        names = archive.namelist()
        if CONTENT_TYPES not in names or not OTHER_MAIN.search(archive.read(CONTENT_TYPES)):
            return content
        parts = {name: archive.read(name) for name in names if not MACRO_PART.search(name)}
    parts[CONTENT_TYPES] = OTHER_MAIN.sub(DOCUMENT, parts[CONTENT_TYPES])
    listings = [name for name in parts if name == CONTENT_TYPES or name.endswith(".rels")]
    return _packed(parts | {name: MACRO_ENTRY.sub(b"", parts[name]) for name in listings})


def without_timestamps(content: bytes) -> bytes:
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return _packed({name: archive.read(name) for name in archive.namelist()})


def _packed(parts: dict[str, bytes]) -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
