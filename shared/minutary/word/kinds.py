"""Detects a file's format from its content."""

import io
import zipfile
import zlib
from typing import Literal

Kind = Literal["docx", "doc", "rtf", "odt", "pdf", "encrypted", "damaged", "empty", "other"]
"""`docx` includes .docm, .dotx and Strict OOXML; `damaged` is a zip archive that won't open."""

COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError)
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ODT = b"application/vnd.oasis.opendocument.text"
_OTHER_OFFICE_FOLDERS = ("xl/", "ppt/", "visio/")


def sniff(data: bytes) -> Kind:
    if not data:
        return "empty"
    if data.startswith(b"PK"):
        return _zip_kind(data)
    if data.startswith(_COMPOUND_FILE):
        return _compound_kind(data)
    if data[:64].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{\\rtf"):
        return "rtf"
    return "pdf" if b"%PDF-" in data[:1024] else "other"


def _zip_kind(data: bytes) -> Kind:
    # OpenDocument's first entry is its type, uncompressed.
    if data[30:38] == b"mimetype" and _ODT in data[38:200]:
        return "odt"
    try:
        if b"word/document.xml" in data[-65536:] and zipfile.is_zipfile(io.BytesIO(data)):
            return "docx"
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name.replace("\\", "/").lower() for name in archive.namelist()]
            if _is_repacked_odt(archive):
                return "odt"
    except ZIP_ERRORS:
        return "damaged"
    other = any(name.startswith(_OTHER_OFFICE_FOLDERS) for name in names)
    return "docx" if "_rels/.rels" in names and not other else "other"


def _is_repacked_odt(archive: zipfile.ZipFile) -> bool:
    for entry in archive.infolist():
        if entry.filename == "mimetype" and entry.compress_type in COMPRESSIONS:
            with archive.open(entry) as mimetype:
                return mimetype.read(len(_ODT)) == _ODT
    return False


def _compound_kind(data: bytes) -> Kind:
    if "EncryptedPackage".encode("utf-16-le") in data:
        return "encrypted"
    if "WordDocument".encode("utf-16-le") not in data:
        return "other"
    # The text's header starts a sector; a bit of its twelfth byte says that the rest is encrypted.
    headers = (at for at in range(512, len(data) - 12, 512) if data[at : at + 2] == b"\xec\xa5")
    header = next(headers, None)
    return "encrypted" if header is not None and data[header + 11] & 1 else "doc"
