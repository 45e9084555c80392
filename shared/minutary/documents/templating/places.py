"""Finds the places in a Word part where a tag can stand, and picks the printing filter for each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from minutary.word.fields import NESTED, find_fields
from minutary.word.namespaces import XML_SPACE, A, M, W
from minutary.word.tree import Element, ancestor

ADDRESS_MARK = "minutary-address:"
"""Starts a link's address where the id of its relationship would stand."""

_ADDRESS_SO_FAR = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)|([^"\s\\]*))', re.IGNORECASE)
_QUOTE = re.compile(r'(?<!\\)"')


class PlaceKind(Enum):
    TEXT = auto()
    FIELD_CODE = auto()
    ADDRESS = auto()
    EQUATION = auto()
    LABEL = auto()
    """Text with no formatting: a watermark, alt text, a property, a chart's title."""


@dataclass(frozen=True, eq=False)
class Place:
    """A stretch of text that a tag can't leave: the texts of some elements, or one attribute."""

    content: PlaceKind
    elements: list[Element]
    attribute: str | None = None
    earlier: str = ""
    """A field's code before the field that is nested in it."""

    def read(self) -> list[str]:
        if self.attribute:
            return [self.elements[0].get(self.attribute, "")]
        return [element.text or "" for element in self.elements]

    def write(self, element: Element, text: str) -> None:
        if self.attribute:
            element.set(self.attribute, text)
            return
        element.text = text
        if element.tag in (W + "t", W + "instrText", M + "t"):
            element.set(XML_SPACE, "preserve")

    def printer(self, before: str) -> str:
        """The filter that prints a value after the text `before`, anywhere but in `TEXT`."""
        before = self.earlier + before
        if self.content is PlaceKind.ADDRESS:
            return f"as_address({before == ADDRESS_MARK})"
        if self.content is not PlaceKind.FIELD_CODE:
            return "as_label"
        if address := _ADDRESS_SO_FAR.fullmatch(before):
            return f"as_address({not any(address.groups())})"
        return f"as_argument({len(_QUOTE.findall(before)) % 2 == 1})"


def places_in(root: Element) -> Iterator[Place]:
    yield from _texts(root, W + "t", W + "p", PlaceKind.TEXT)
    yield from _texts(root, A + "t", A + "p", PlaceKind.LABEL)
    yield from _texts(root, M + "t", M + "oMath", PlaceKind.EQUATION)
    for field in find_fields(root):
        codes = field.code.split(NESTED)
        for at, texts in enumerate([] if field.is_simple else field.stretches):
            yield Place(PlaceKind.FIELD_CODE, texts, earlier="".join(codes[:at]))
    for element in root.iter("{*}*"):
        grouped = element.tag in (W + "t", A + "t", M + "t", W + "instrText")
        if not grouped and "{" in (element.text or ""):
            yield Place(PlaceKind.LABEL, [element])
        for name, text in element.items():
            if "{" in text:
                yield Place(_content_of(name, text), [element], name)


def _texts(root: Element, tag: str, holder: str, content: PlaceKind) -> Iterator[Place]:
    """The texts of each paragraph, apart from those of the text boxes anchored in it."""
    groups: dict[Element | None, list[Element]] = {}
    for text in root.iter(tag):
        groups.setdefault(ancestor(text, holder), []).append(text)
    return (Place(content, texts) for texts in groups.values())


def _content_of(attribute: str, text: str) -> PlaceKind:
    if text.startswith(ADDRESS_MARK):
        return PlaceKind.ADDRESS
    return PlaceKind.FIELD_CODE if attribute == W + "instr" else PlaceKind.LABEL
