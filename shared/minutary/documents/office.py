"""Drafts in older formats, made into Word files by LibreOffice."""

from collections.abc import Sequence
from pathlib import Path

from minutary.documents.repacking import without_timestamps
from minutary.errors import ErrorCode, Problems, Refusal
from minutary.pdf import libreoffice
from minutary.pdf.settings import OfficeSettings

WORD = "docx:MS Word 2007 XML"
OLDER_KINDS = ("doc", "rtf", "odt")


def require() -> str:
    return libreoffice.require(OfficeSettings())


def to_pdfs(paths: Sequence[Path], out_dir: Path) -> list[Path]:
    """Write each Word file into `out_dir` as `<its stem>.pdf`, and return those paths."""
    from minutary.pdf import converting

    out_dir.mkdir(parents=True, exist_ok=True)
    (numbered := out_dir / "numbered").mkdir(exist_ok=True)
    made = converting.to_pdfs({path.name: path for path in paths}, numbered, OfficeSettings())
    if made.problems:
        raise Problems(made.problems)
    return [made.pdfs[path.name].replace(out_dir / f"{path.stem}.pdf") for path in paths]


def to_docx(content: bytes, kind: str) -> bytes:
    """`kind` is one of `OLDER_KINDS`. A refusal's message is to follow the file's name."""
    settings = OfficeSettings()
    if not (program := libreoffice.find(settings)):
        raise Refusal(
            ErrorCode.SOURCE_UNREADABLE,
            f"it is a .{kind} file, and reading one needs LibreOffice, which is not installed. "
            "Save it as .docx, or install LibreOffice Writer.",
        )
    with libreoffice.converted(program, [content], kind, WORD, settings.office_seconds) as (docx,):
        if docx is None:
            raise Refusal(
                ErrorCode.SOURCE_UNREADABLE,
                f"LibreOffice could not open this .{kind} file. "
                "It may be damaged or password-protected.",
            )
        return without_timestamps(docx.read_bytes())
