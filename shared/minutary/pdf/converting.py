"""Converts Word files to PDF/A-2b, and withholds a PDF that lacks part of its Word file."""

import json
import shutil
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.errors import ErrorCode, Problem, Refusal
from minutary.limits import Limits
from minutary.locales.messages import Message, located, message
from minutary.pdf import libreoffice
from minutary.pdf.comparing import lost_text
from minutary.pdf.fields import with_fields_as_text
from minutary.pdf.fonts import InstalledFonts
from minutary.pdf.pdf_content import PdfContent, read_pdf
from minutary.pdf.result import Converted
from minutary.pdf.settings import OfficeSettings
from minutary.pdf.word_content import WordContent, read_word
from minutary.word.notices import first_words

# The tags tell a chart or an equation from the rest of a page, and help screen readers.
PDF_A = "pdf:writer_pdf_Export:" + json.dumps(
    {
        "SelectPdfVersion": {"type": "long", "value": "2"},
        "UseTaggedPDF": {"type": "boolean", "value": "true"},
    }
)
NAMED_CHARACTERS = 8
MOST_HANGS_IN_A_ROW = 3
"""After so many, the fault is LibreOffice's, and waiting on every file would take hours."""


def to_pdfs(documents: Mapping[str, Path], folder: Path, settings: OfficeSettings) -> Converted:
    """Convert and check each named Word file. The PDFs are put into `folder`, which must exist."""
    program, fonts, converted = libreoffice.require(settings), InstalledFonts(), Converted()
    targets = {name: folder / f"{place}.pdf" for place, name in enumerate(documents)}
    for name, pdf in _convert_all(program, documents, settings.office_seconds):
        try:
            if isinstance(pdf, Refusal):
                raise pdf
            converted.warnings += _check(name, documents[name], pdf, fonts)
        except Refusal as refusal:
            converted.problems.append(refusal.problem.model_copy(update={"file": name}))
        else:
            shutil.move(pdf, targets[name])
            converted.pdfs[name] = targets[name]
    return converted


def with_all_fonts(documents: Mapping[str, Path]) -> list[str]:
    """The names of the Word files whose every character is in an installed font."""
    fonts = InstalledFonts()
    return [name for name, word in documents.items() if not _lacking(_read(name, word), fonts)]


def _convert_all(
    program: str, documents: Mapping[str, Path], seconds: float
) -> Iterator[tuple[str, Path | Refusal]]:
    """Yields each file's temporary PDF, or why it has none.

    A file that crashes or hangs LibreOffice ends its batch, so those after it are tried again.
    """
    waiting, hangs = list(documents), 0
    while waiting and hangs < MOST_HANGS_IN_A_ROW:
        batch, waiting = waiting[: libreoffice.BATCH], waiting[libreoffice.BATCH :]
        with TemporaryDirectory(prefix="minutary-pdf-") as scratch:
            copies = {name: Path(scratch, str(place)) for place, name in enumerate(batch)}
            sources = [with_fields_as_text(documents[name], copies[name]) for name in batch]
            running = libreoffice.convert_batch(program, sources, "docx", PDF_A, seconds)
            with running as (pdfs, hung):
                done = max((place for place, pdf in enumerate(pdfs, 1) if pdf), default=0)
                for name, pdf in zip(batch[:done], pdfs, strict=False):
                    yield name, pdf or _not_opened(name)
        for name in batch[done : done + 1]:
            yield name, _hung_on(name, seconds) if hung else _not_opened(name)
        hangs = (0 if done else hangs) + hung
        waiting = batch[done + 1 :] + waiting
    for name in waiting:
        text = message(
            "pdf.not_tried",
            "The PDF of {name} was not made: LibreOffice kept hanging on the files before it.",
            name=name,
        )
        yield name, Refusal(ErrorCode.TIMED_OUT, text)


def _not_opened(name: str) -> Refusal:
    text = message(
        "pdf.not_opened",
        "LibreOffice could not open {name}. It may be damaged or password-protected.",
        name=name,
    )
    return Refusal(ErrorCode.SOURCE_UNREADABLE, text)


def _hung_on(name: str, seconds: float) -> Refusal:
    text = message(
        "pdf.timed_out",
        "LibreOffice did not finish {name} in {seconds:g} seconds. Save it as PDF from Word. "
        "If the file is just large, raise {variable}.",
        name=name,
        seconds=seconds,
        variable=OfficeSettings.variable("office_seconds"),
    )
    return Refusal(ErrorCode.TIMED_OUT, text)


@cache
def _any_size() -> Limits:
    """A protocol is the sum of its drafts, each of which has been held to the limits."""
    sizes = ("max_word_bytes", "max_word_unpacked_bytes", "max_word_parts")
    return Limits().model_copy(update=dict.fromkeys(sizes, sys.maxsize))


def _read(name: str, word: Path) -> WordContent:
    try:
        return read_word(word.read_bytes(), _any_size())
    except Refusal as refusal:
        raise Refusal(refusal.code, located(name, refusal.message)) from None


def _lacking(content: WordContent, fonts: InstalledFonts) -> list[str]:
    return fonts.lacking("".join(content.paragraphs + content.equations))


def _check(name: str, word: Path, pdf: Path, fonts: InstalledFonts) -> list[Problem]:
    """Returns the warnings about a PDF. Raises `Refusal` if it is incomplete."""
    expected = _read(name, word)
    printed = read_pdf(pdf, count_objects=bool(expected.charts or expected.equations))
    lacking = _lacking(expected, fonts)
    if loss := _describe_loss(name, expected, printed, lacking):
        raise Refusal(ErrorCode.PDF_INCOMPLETE, loss)
    if not lacking:
        return []
    text = message(
        "pdf.font_missing",
        "The PDF of {name} shows empty boxes for characters that no installed font has "
        "({count} in all): {characters}. Install a font that has them, such as Noto, where "
        "LibreOffice runs.",
        name=name,
        count=len(lacking),
        characters=[f"{each} (U+{ord(each):04X})" for each in lacking[:NAMED_CHARACTERS]],
    )
    return [Problem(code=ErrorCode.FONT_MISSING, message=text, file=name)]


def _describe_loss(
    name: str, expected: WordContent, printed: PdfContent | None, lacking: list[str]
) -> Message | None:
    if printed is None:
        return message(
            "pdf.damaged",
            "The PDF of {name} is withheld: LibreOffice wrote a damaged file. Try again.",
            name=name,
        )
    if expected.embedded_pages:
        return message(
            "pdf.embedded_page_lost",
            "The PDF of {name} is withheld: it lacks an embedded page that only Word shows. "
            "Open the draft in Word and save it again.",
            name=name,
        )
    if printed.equations < len(expected.equations):
        return message(
            "pdf.equations_lost",
            "The PDF of {name} is withheld: it has {found} of the Word file's {total} equations. "
            "Install LibreOffice Math (libreoffice-math), or save the Word file as PDF from Word.",
            name=name,
            found=printed.equations,
            total=len(expected.equations),
        )
    charts = max(0, min(printed.drawings, expected.charts - printed.icons))
    if charts < expected.charts:
        return message(
            "pdf.charts_lost",
            "The PDF of {name} is withheld: it has {found} of the Word file's {total} charts. "
            "Save the Word file as PDF from Word.",
            name=name,
            found=charts,
            total=expected.charts,
        )
    if text := lost_text(expected.paragraphs + expected.equations, printed.pages, lacking):
        return message(
            "pdf.text_lost",
            'The PDF of {name} is withheld: it lacks all or part of the text "{text}". '
            "Simplify the draft's layout there, or save the Word file as PDF from Word.",
            name=name,
            text=first_words(text),
        )
    return None
