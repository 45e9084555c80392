"""Converts .doc, .rtf and .odt drafts to .docx with LibreOffice."""

import re
import zipfile
from io import BytesIO

from minutary.documents.repacking import without_timestamps
from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.pdf import libreoffice
from minutary.pdf.settings import OfficeSettings
from minutary.word.kinds import ZIP_ERRORS

WORD = "docx:MS Word 2007 XML"
OLDER_KINDS = ("doc", "rtf", "odt")
_MANIFEST_BYTES = 2**22


def to_docx(content: bytes, kind: str) -> bytes:
    """`kind` is one of `OLDER_KINDS`. A refusal's message is to follow the file's name."""
    settings = OfficeSettings()
    if not (program := libreoffice.find(settings)):
        raise Refusal(
            ErrorCode.SOURCE_UNREADABLE,
            message(
                "draft.needs_libreoffice",
                "it is a .{kind} file, and reading one needs LibreOffice, which is not "
                "installed. Save it as .docx, or install LibreOffice Writer.",
                kind=kind,
            ),
        )
    with libreoffice.converted(program, [content], kind, WORD, settings.office_seconds) as (docx,):
        if docx is None:
            raise Refusal(
                ErrorCode.SOURCE_UNREADABLE,
                message(
                    "draft.not_converted",
                    "LibreOffice could not open this .{kind} file. It may be damaged or "
                    "password-protected.",
                    kind=kind,
                ),
            )
        converted = without_timestamps(docx.read_bytes())
    if kind == "odt":
        _require_objects(content, converted)
    return converted


def _require_objects(odt: bytes, docx: bytes) -> None:
    """Refuses a conversion that lost an equation or a chart, which LibreOffice does silently."""
    try:
        with (
            zipfile.ZipFile(BytesIO(odt)) as archive,
            archive.open("META-INF/manifest.xml") as file,
        ):
            manifest = file.read(_MANIFEST_BYTES)
    except (KeyError, *ZIP_ERRORS):
        return
    # An object inside another one, with more to its path, is that one's business.
    entries = re.findall(rb'<[^<>]*full-path="[^"/]+/"[^<>]*>', manifest)
    with zipfile.ZipFile(BytesIO(docx)) as archive:
        names = (name for name in archive.namelist() if re.fullmatch(r"word/\w+\.xml", name))
        stories = b"".join(map(archive.read, names))
    if stories.count(b"<m:oMath ") + stories.count(b"<m:oMath>") < _count(entries, b"formula"):
        raise Refusal(
            ErrorCode.SOURCE_UNREADABLE,
            message(
                "draft.equation_lost",
                "LibreOffice lost an equation in converting it. Install LibreOffice Math "
                "(libreoffice-math), or save the file as .docx.",
            ),
        )
    if stories.count(b"<c:chart ") < _count(entries, b"chart"):
        raise Refusal(
            ErrorCode.SOURCE_UNREADABLE,
            message(
                "draft.chart_lost",
                "LibreOffice lost a chart in converting it. Save the file as .docx.",
            ),
        )


def _count(entries: list[bytes], kind: bytes) -> int:
    return sum(b'"application/vnd.oasis.opendocument.%s"' % kind in entry for entry in entries)
