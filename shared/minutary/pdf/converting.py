"""Word files to PDF/A-2b. A PDF is handed on only if it shows all that its Word file does."""

import json
import shutil
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.errors import ErrorCode, Problem, Refusal
from minutary.limits import Limits
from minutary.pdf import libreoffice
from minutary.pdf.comparing import lost_text
from minutary.pdf.expected import Expected, read_word
from minutary.pdf.fields import with_fields_as_text
from minutary.pdf.fonts import InstalledFonts
from minutary.pdf.printed import Printed, read_pdf
from minutary.pdf.result import Converted
from minutary.pdf.settings import OfficeSettings

# The tags tell a chart or an equation from the rest of a page, and help screen readers.
PDF_A = "pdf:writer_pdf_Export:" + json.dumps(
    {
        "SelectPdfVersion": {"type": "long", "value": "2"},
        "UseTaggedPDF": {"type": "boolean", "value": "true"},
    }
)
QUOTED_CHARACTERS = 60
NAMED_CHARACTERS = 8


def to_pdfs(documents: Mapping[str, Path], folder: Path, settings: OfficeSettings) -> Converted:
    """Convert and check each named Word file. The PDFs are put into `folder`, which must exist."""
    program, fonts, converted = libreoffice.require(settings), InstalledFonts(), Converted()
    targets = {name: folder / f"{place}.pdf" for place, name in enumerate(documents)}
    for name, pdf in _printed(program, documents, settings.office_seconds):
        try:
            converted.warnings += _check(name, documents[name], pdf, fonts)
        except Refusal as refusal:
            converted.problems.append(refusal.problem.model_copy(update={"file": name}))
        else:
            shutil.move(str(pdf), targets[name])
            converted.pdfs[name] = targets[name]
    return converted


def _printed(
    program: str, documents: Mapping[str, Path], seconds: float
) -> Iterator[tuple[str, Path | None]]:
    """A file that crashes LibreOffice ends its batch, so those after it are tried again."""
    waiting = list(documents)
    while waiting:
        batch, waiting = waiting[: libreoffice.BATCH], waiting[libreoffice.BATCH :]
        with TemporaryDirectory(prefix="minutary-pdf-") as scratch:
            copies = {name: Path(scratch, str(place)) for place, name in enumerate(batch)}
            sources = [with_fields_as_text(documents[name], copies[name]) for name in batch]
            with libreoffice.converted(program, sources, "docx", PDF_A, seconds) as pdfs:
                reached = 1 + max((place for place, pdf in enumerate(pdfs, 1) if pdf), default=0)
                yield from zip(batch[:reached], pdfs, strict=False)
        waiting = batch[reached:] + waiting


def _check(name: str, word: Path, pdf: Path | None, fonts: InstalledFonts) -> list[Problem]:
    """The warnings about a PDF. Raises `Refusal` if it is not whole."""
    if pdf is None:
        message = f"LibreOffice could not open {name}. It may be damaged or password-protected."
        raise Refusal(ErrorCode.SOURCE_UNREADABLE, message)
    # A protocol is the sum of its drafts, each of which has been held to the limits.
    sizes = ("max_word_bytes", "max_word_unpacked_bytes", "max_word_parts")
    expected = read_word(
        word.read_bytes(), Limits().model_copy(update=dict.fromkeys(sizes, sys.maxsize))
    )
    printed = read_pdf(pdf, count_objects=bool(expected.charts or expected.equations))
    lacking = fonts.lacking("".join(expected.paragraphs + expected.equations))
    if loss := _loss(name, expected, printed, lacking):
        raise Refusal(ErrorCode.PDF_INCOMPLETE, loss)
    if not lacking:
        return []
    named = ", ".join(f"{each} (U+{ord(each):04X})" for each in lacking[:NAMED_CHARACTERS])
    message = (
        f"The PDF of {name} shows empty boxes for characters that no installed font has "
        f"({len(lacking)} in all): {named}. Install a font that has them, such as Noto, where "
        "LibreOffice runs."
    )
    return [Problem(code=ErrorCode.FONT_MISSING, message=message, file=name)]


def _loss(name: str, expected: Expected, printed: Printed | None, lacking: list[str]) -> str | None:
    if printed is None:
        return f"The PDF of {name} is withheld: LibreOffice wrote a damaged file. Try again."
    if expected.embedded_pages:
        return (
            f"The PDF of {name} is withheld: it lacks an embedded page that only Word shows. "
            "Open the draft in Word and save it again."
        )
    if printed.equations < len(expected.equations):
        return (
            f"The PDF of {name} is withheld: it has {printed.equations} of the Word file's "
            f"{len(expected.equations)} equations. Install LibreOffice Math (libreoffice-math), "
            "or save the Word file as PDF from Word."
        )
    charts = max(0, min(printed.drawings, expected.charts - printed.icons))
    if charts < expected.charts:
        return (
            f"The PDF of {name} is withheld: it has {charts} of the Word file's "
            f"{expected.charts} charts. Save the Word file as PDF from Word."
        )
    if text := lost_text(expected.paragraphs + expected.equations, printed.pages, lacking):
        return (
            f'The PDF of {name} is withheld: it lacks all or part of the text "{_opening(text)}". '
            "Simplify the draft's layout there, or save the Word file as PDF from Word."
        )
    return None


def _opening(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS].rstrip()}…"
