"""Reads the text on each page of a PDF, and counts its charts and equations."""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pypdfium2
from pypdfium2 import raw


@dataclass
class PdfContent:
    pages: list[str] = field(default_factory=list)
    """Text that lies off the paper is not in it."""
    drawings: int = 0
    """Figures made of lines and fills, as a chart is."""
    icons: int = 0
    """Figures of just a picture and a label, which stand in for objects that were not drawn."""
    equations: int = 0


def read_pdf(path: Path, *, count_objects: bool) -> PdfContent | None:
    """Returns None for a damaged file. Objects are found by the tags that LibreOffice adds."""
    printed = PdfContent()
    try:
        with pypdfium2.PdfDocument(path) as document:
            for page in document:
                with closing(page):
                    printed.pages.append(page.get_textpage().get_text_bounded())
                    if count_objects:
                        _count_objects(page, printed)
    except pypdfium2.PdfiumError:
        return None
    return printed


def _count_objects(page: Any, printed: PdfContent) -> None:
    marked = {(raw.FPDFPageObj_GetMarkedContentID(each), each.type) for each in page.get_objects()}
    tree = raw.FPDF_StructTree_GetForPage(page)
    try:
        for index in range(raw.FPDF_StructTree_CountChildren(tree)):
            for element in _descendants(raw.FPDF_StructTree_GetChildAtIndex(tree, index)):
                tag = _tag(element)
                printed.equations += tag == "Formula"
                if tag == "Figure":
                    own = set(_contents(element)) - {-1}
                    kinds = {kind for mark, kind in marked if mark in own}
                    printed.drawings += raw.FPDF_PAGEOBJ_PATH in kinds
                    printed.icons += kinds == {raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_TEXT}
    finally:
        raw.FPDF_StructTree_Close(tree)


def _descendants(element: Any) -> Iterator[Any]:
    """A child that is on another page is null."""
    if element:
        yield element
        for index in range(raw.FPDF_StructElement_CountChildren(element)):
            yield from _descendants(raw.FPDF_StructElement_GetChildAtIndex(element, index))


def _tag(element: Any) -> str:
    buffer = ctypes.create_string_buffer(64)
    raw.FPDF_StructElement_GetType(element, buffer, len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


def _contents(element: Any) -> Iterator[int]:
    for index in range(raw.FPDF_StructElement_CountChildren(element)):
        yield raw.FPDF_StructElement_GetChildMarkedContentID(element, index)
