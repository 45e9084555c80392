"""The functions that run in the worker pool. Only workers import PDFium and lxml."""

from collections.abc import Mapping
from pathlib import Path

from minutary.pdf.result import Converted
from minutary.pdf.settings import OfficeSettings


def to_pdfs(documents: Mapping[str, Path], folder: Path, settings: OfficeSettings) -> Converted:
    from minutary.pdf import converting

    return converting.to_pdfs(documents, folder, settings)


def with_all_fonts(documents: Mapping[str, Path]) -> list[str]:
    from minutary.pdf import converting

    return converting.with_all_fonts(documents)
