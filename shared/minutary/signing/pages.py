"""Checks that signing a PDF has added signatures to it, and has changed nothing that it shows."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import pypdfium2
from pyhanko.pdf_utils.generic import IndirectObject, StreamObject
from pyhanko.pdf_utils.reader import PdfFileReader

from minutary.locales.messages import message
from minutary.signing.refusals import refused

# What readers write when they sign. None of it is drawn on a page.
_CATALOGUE_MAY_CHANGE = {
    "/AcroForm",
    "/DSS",
    "/Extensions",
    "/Metadata",
    "/Perms",
    "/StructTreeRoot",
    "/Version",
}
_PAGE_MAY_CHANGE = {"/Annots", "/StructParents", "/Tabs"}
_COMMENT = re.compile(rb"%[^\r\n]*")
MOST_OF_A_PAGE = 0.25
"""The part of a page that signatures' stamps may cover."""

PAGES_CHANGED = message(
    "signature.pages_changed",
    "The PDF was changed: its pages are not those of the stored PDF. "
    "Sign a fresh copy, and add nothing but the signature.",
)


@dataclass(frozen=True, eq=False)
class Stamp:
    """A signature field's place on a page, where its signer may draw anything."""

    page: int
    widget: Any

    @property
    def box(self) -> tuple[float, float, float, float]:
        x1, y1, x2, y2 = (float(each.get_object()) for each in self.widget["/Rect"])
        return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)

    @property
    def area(self) -> float:
        left, bottom, right, top = self.box
        return (right - left) * (top - bottom)

    @property
    def signature(self) -> bytes | None:
        value = _of_field(self.widget, "/V")
        return None if value is None else bytes(value["/Contents"].original_bytes)

    @property
    def is_blank(self) -> bool:
        """Whether it draws nothing, as a field that is left for the next signer."""
        looks = map(_resolved, dict.values(_get(self.widget, "/AP", {})))
        return not self.area or all(
            isinstance(each, StreamObject) and not _COMMENT.sub(b"", each.data).strip()
            for each in looks
        )

    def looks_like(self, other: "Stamp") -> bool:
        looks = ({k: s.widget.get(k) for k in ("/AP", "/AS", "/F", "/MK")} for s in (self, other))
        return (self.page, self.box) == (other.page, other.box) and _same(*looks)


def read_pdf(content: bytes) -> PdfFileReader:
    return PdfFileReader(BytesIO(content), strict=False)


def require_same_pages(stored: PdfFileReader, signed: PdfFileReader) -> list[Stamp]:
    """Returns the stamps, which must be all that was added to the pages."""
    catalogues = (_without(each.root, _CATALOGUE_MAY_CHANGE) for each in (stored, signed))
    # An XFA form is shown in place of the pages.
    if signed.encrypted or "/XFA" in _get(signed.root, "/AcroForm", {}) or not _same(*catalogues):
        raise refused(PAGES_CHANGED)
    return stamps_of(signed)


def stamps_of(pdf: PdfFileReader) -> list[Stamp]:
    return [
        Stamp(number, annotation)
        for number, page in enumerate(_pages(pdf.root["/Pages"]))
        for annotation in _annotations(page)
        if _is_stamp(annotation)
    ]


def stamps_over_text(stored: bytes, signed: bytes, stamps: Collection[Stamp]) -> list[Stamp]:
    """Returns the stamps that lie over words. Refuses those that would hide much of a page.

    The pages' text is compared here too, as a second reader sees it.
    """
    covered, over_text = Counter[int](), []
    for stamp in stamps:
        covered[stamp.page] += round(stamp.area)
    with (
        closing(pypdfium2.PdfDocument(stored)) as old,
        closing(pypdfium2.PdfDocument(signed)) as new,
    ):
        if _texts(old) != _texts(new):
            raise refused(PAGES_CHANGED)
        for stamp in (each for each in stamps if each.area):
            page = old[stamp.page]
            if covered[stamp.page] > MOST_OF_A_PAGE * page.get_width() * page.get_height():
                text = message(
                    "signature.stamp_too_large",
                    "Signatures' stamps cover over a quarter of page {page}, and so change it. "
                    "Sign with a smaller stamp, or with none.",
                    page=stamp.page + 1,
                )
                raise refused(text)
            if any(map(str.isalnum, page.get_textpage().get_text_bounded(*stamp.box))):
                over_text.append(stamp)
    return over_text


def _texts(document: pypdfium2.PdfDocument) -> list[str]:
    return [page.get_textpage().get_text_bounded() for page in document]


def _same(first: Any, second: Any) -> bool:
    """Compares two objects and all that they refer to, but for pages' stamps."""
    waiting, seen = [(first, second)], set()
    while waiting:
        old, new = waiting.pop()
        if isinstance(old, IndirectObject) and isinstance(new, IndirectObject):
            if (pair := (old.idnum, new.idnum)) in seen:
                continue
            seen.add(pair)
        old, new = _resolved(old), _resolved(new)
        if _stream_data(old) != _stream_data(new):
            return False
        if isinstance(old, dict) and isinstance(new, dict):
            if old.get("/Type") == "/Page":
                old, new = _without_stamps(old), _without_stamps(new)
            if old.keys() != new.keys():
                return False
            waiting += ((dict.get(old, key), dict.get(new, key)) for key in old)
        elif isinstance(old, list) and isinstance(new, list):
            if len(old) != len(new):
                return False
            waiting += zip(list.__iter__(old), list.__iter__(new), strict=True)
        elif old != new:
            return False
    return True


def _stream_data(value: Any) -> bytes | None:
    return value.encoded_data if isinstance(value, StreamObject) else None


def _resolved(value: Any) -> Any:
    is_reference: bool = isinstance(value, IndirectObject)
    return value.get_object() if is_reference else value


def _get(dictionary: Any, key: str, default: Any = None) -> Any:
    return _resolved(dict.get(dictionary, key, default))


def _without(dictionary: Any, keys: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in dict.items(dictionary) if key not in keys}


def _without_stamps(page: Any) -> dict[str, Any]:
    listed = list.__iter__(_get(page, "/Annots", []))
    others = [each for each in listed if not _is_stamp(_resolved(each))]
    return _without(page, _PAGE_MAY_CHANGE) | {"/Annots": others}


def _pages(node: Any) -> Iterator[Any]:
    if node["/Type"] == "/Page":
        yield node
    else:
        for kid in node["/Kids"]:
            yield from _pages(_resolved(kid))


def _annotations(page: Any) -> list[Any]:
    return [_resolved(each) for each in _get(page, "/Annots", [])]


def _is_stamp(annotation: Any) -> bool:
    is_widget = _get(annotation, "/Subtype") == "/Widget"
    acts = any(_of_field(annotation, key) is not None for key in ("/A", "/AA"))
    return is_widget and not acts and _of_field(annotation, "/FT") == "/Sig"


def _of_field(widget: Any, key: str) -> Any:
    """An entry of a widget, or of the field that it belongs to."""
    return _get(widget, key, _get(_get(widget, "/Parent", {}), key))
