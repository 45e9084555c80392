"""Reads and changes the size and position of pictures and shapes, in DrawingML or VML."""

import math
from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from lxml import etree

from minutary.word.geometry import EMU, length
from minutary.word.namespaces import MC, URIS, VML, WP, A, W, tags
from minutary.word.paragraphs import inside
from minutary.word.tree import Element, ancestor, child, first, integer, remove_all, unwrap

Axis = Literal["H", "V"]
HOLDERS = tags("drawing pict object")
_WP14, _W10 = f"{{{URIS['wp14']}}}", f"{{{URIS['w10']}}}"
_WRAPS = tags("wrapNone wrapSquare wrapTight wrapThrough wrapTopAndBottom", WP)
_RELATIVE_SIZES = tags("sizeRelH sizeRelV", _WP14)
_VML_SHAPES = tags("shape rect roundrect oval line polyline curve arc image group", VML)
_VML_AXES = {"H": ("horizontal", "left", "anchorx"), "V": ("vertical", "top", "anchory")}
_VML_BASES = {
    "page": "page",
    "margin": "margin",
    "char": "character",
    "line": "line",
    "left-margin-area": "leftMargin",
    "right-margin-area": "rightMargin",
    "top-margin-area": "topMargin",
    "bottom-margin-area": "bottomMargin",
    "inner-margin-area": "insideMargin",
    "outer-margin-area": "outsideMargin",
}
_PIXEL = 15


class Position(NamedTuple):
    """A shape's position along one axis, in DrawingML's terms."""

    base: str
    """What it is measured from: `page`, `margin`, `paragraph` and so on."""
    offset: int = 0
    align: str = ""
    """`left`, `center`, `bottom` and so on, in place of an offset."""


class Shape(ABC):
    element: Element
    width: int
    height: int
    degrees: float

    @property
    def outer_size(self) -> tuple[int, int]:
        """The width and height that it covers once it is rotated."""
        cos, sin = (abs(ratio(math.radians(self.degrees))) for ratio in (math.cos, math.sin))
        width, height = self.width, self.height
        return round(width * cos + height * sin), round(width * sin + height * cos)

    def span(self, axis: Axis) -> tuple[int, int]:
        """Where it starts and ends along an axis, measured from its base."""
        size = self.width if axis == "H" else self.height
        outer = self.outer_size[axis == "V"]
        start = self.position(axis).offset - (outer - size) // 2
        return start, start + outer

    @property
    def is_fallback(self) -> bool:
        """Whether it only repeats another shape for readers older than Word 2010."""
        return ancestor(self.element, MC + "Fallback") is not None

    @property
    @abstractmethod
    def floats(self) -> bool: ...

    @property
    @abstractmethod
    def pushes_text_down(self) -> bool:
        """Whether no text may stand beside it or over it."""

    @abstractmethod
    def position(self, axis: Axis) -> Position: ...

    @abstractmethod
    def move(self, axis: Axis, position: Position) -> None:
        """The new base is `margin` or `column` across the page, and `paragraph` down it."""

    @abstractmethod
    def scale(self, across: float, down: float) -> None: ...

    @abstractmethod
    def stop_wrapping(self) -> None: ...

    @abstractmethod
    def make_inline(self) -> None: ...

    @abstractmethod
    def make_absolute(self) -> None:
        """Replace percentages of the page with the lengths that were saved beside them."""


class Drawing(Shape):
    def __init__(self, element: Element) -> None:
        self.element = element
        extent = child(element, WP + "extent")
        self.width, self.height = (
            0 if extent is None else integer(extent.get(name)) // EMU for name in ("cx", "cy")
        )
        transform = first(element, A + "xfrm")
        self.degrees = 0 if transform is None else integer(transform.get("rot")) / 60000

    @property
    def floats(self) -> bool:
        return self.element.tag == WP + "anchor"

    @property
    def pushes_text_down(self) -> bool:
        return child(self.element, WP + "wrapTopAndBottom") is not None

    def position(self, axis: Axis) -> Position:
        simple = child(self.element, WP + "simplePos")
        if simple is not None and self.element.get("simplePos") in ("1", "true"):
            return Position("page", integer(simple.get("x" if axis == "H" else "y")) // EMU)
        found = child(self.element, f"{WP}position{axis}")
        if found is None:
            return Position("column" if axis == "H" else "paragraph")
        offset, align = found.findtext(WP + "posOffset"), found.findtext(WP + "align") or ""
        return Position(found.get("relativeFrom", ""), integer(offset) // EMU, align.strip())

    def move(self, axis: Axis, position: Position) -> None:
        if (found := child(self.element, f"{WP}position{axis}")) is None:
            return
        self.element.set("simplePos", "0")
        found.clear()
        found.set("relativeFrom", position.base)
        inner = etree.SubElement(found, WP + ("align" if position.align else "posOffset"))
        inner.text = position.align or str(position.offset * EMU)

    def scale(self, across: float, down: float) -> None:
        self.width, self.height = round(self.width * across), round(self.height * down)
        factors = dict.fromkeys(("x", "cx", "l", "r"), across)
        factors |= dict.fromkeys(("y", "cy", "t", "b"), down)
        if not self.floats:
            self._drop_distances()
        own = ancestor(self.element, W + "drawing")
        for each in self.element.iter(
            *tags("extent effectExtent", WP), *tags("off ext chOff chExt", A)
        ):
            if ancestor(each, W + "drawing") is own:
                for name in factors.keys() & set(each.keys()):
                    each.set(name, str(round(integer(each.get(name)) * factors[name])))

    def stop_wrapping(self) -> None:
        for each in self.element.iterchildren(*_WRAPS):
            each.clear()
            each.tag = WP + "wrapNone"

    def make_inline(self) -> None:
        placement = tags("simplePos positionH positionV", WP)
        remove_all(self.element.iterchildren(*placement, *_WRAPS, *_RELATIVE_SIZES))
        self.element.attrib.clear()
        self.element.tag = WP + "inline"
        self._drop_distances()

    def make_absolute(self) -> None:
        remove_all(self.element.iterchildren(*_RELATIVE_SIZES))
        for choice in list(self.element.iterchildren(MC + "AlternateContent")):
            if (fallback := child(choice, MC + "Fallback")) is not None:
                unwrap(choice, fallback)

    def _drop_distances(self) -> None:
        """Word ignores these in a line of text. LibreOffice doesn't, and assumes 3 mm."""
        self.element.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))


class Vml(Shape):
    def __init__(self, element: Element) -> None:
        self.element = element
        rules = (each.partition(":") for each in element.get("style", "").split(";"))
        self._style = {name.strip(): text.strip() for name, _, text in rules if text}
        self.width, self.height = self._length("width"), self._length("height")
        rotation = self._style.get("rotation", "")
        self.degrees = integer(rotation.removesuffix("fd")) / (65536 if "fd" in rotation else 1)
        if ends := self._ends():
            self.width, self.height = (abs(end - start) for start, end in ends.values())

    @property
    def floats(self) -> bool:
        return self._style.get("position") == "absolute"

    @property
    def pushes_text_down(self) -> bool:
        return self._wrapping("type") == "topAndBottom"

    def position(self, axis: Axis) -> Position:
        direction, side, anchor = _VML_AXES[axis]
        base = self._style.get(f"mso-position-{direction}-relative") or self._wrapping(anchor)
        align = self._style.get(f"mso-position-{direction}", "absolute")
        ends = self._ends()
        return Position(
            _VML_BASES.get(base, "column" if axis == "H" else "paragraph"),
            min(ends[axis]) if ends else self._length(f"margin-{side}") + self._length(side),
            "" if align == "absolute" else align,
        )

    def move(self, axis: Axis, position: Position) -> None:
        direction, side, anchor = _VML_AXES[axis]
        if ends := self._ends():
            start, end = (each + position.offset - min(ends[axis]) for each in ends[axis])
            self._set_ends(ends | {axis: (start, end)})
        else:
            self._style[f"margin-{side}"] = _points(position.offset)
        self._style.pop(side, None)
        self._style[f"mso-position-{direction}"] = position.align or "absolute"
        base = "margin" if position.base == "margin" else "text"
        self._style[f"mso-position-{direction}-relative"] = base
        for each in self.element.iterchildren(_W10 + "wrap"):
            each.attrib.pop(anchor, None)
        self._save()

    def scale(self, across: float, down: float) -> None:
        self.width, self.height = round(self.width * across), round(self.height * down)
        if ends := self._ends():
            (left, right), (top, bottom) = ends.values()
            right, bottom = left + int((right - left) * across), top + int((bottom - top) * down)
            self._set_ends({"H": (left, right), "V": (top, bottom)})
        elif self.width and self.height:
            self._style |= {"width": _points(self.width), "height": _points(self.height)}
            self._save()

    def stop_wrapping(self) -> None:
        remove_all(self.element.iterchildren(_W10 + "wrap"))

    def make_inline(self) -> None:
        placement = ("position", "margin-", "left", "top", "z-index", "mso-position-")
        self._style = {k: text for k, text in self._style.items() if not k.startswith(placement)}
        self.stop_wrapping()
        self._save()

    def make_absolute(self) -> None:
        self._style = {k: text for k, text in self._style.items() if not k.endswith("-percent")}
        self._save()

    def _length(self, name: str) -> int:
        return length(self._style.get(name), unit=_PIXEL)

    def _wrapping(self, attribute: str) -> str:
        found = child(self.element, _W10 + "wrap")
        return "" if found is None else found.get(attribute, "")

    def _ends(self) -> dict[Axis, tuple[int, int]]:
        """A line has no size and no offset, but two ends."""
        if self.element.tag != VML + "line":
            return {}
        points = (self.element.get(name, "").partition(",")[::2] for name in ("from", "to"))
        (left, top), (right, bottom) = ([length(n, unit=_PIXEL) for n in each] for each in points)
        return {"H": (left, right), "V": (top, bottom)}

    def _set_ends(self, ends: dict[Axis, tuple[int, int]]) -> None:
        for name, x, y in zip(("from", "to"), ends["H"], ends["V"], strict=True):
            self.element.set(name, f"{_points(x)},{_points(y)}")

    def _save(self) -> None:
        self.element.set("style", ";".join(f"{name}:{text}" for name, text in self._style.items()))


def _points(twips: int) -> str:
    return f"{twips / 20:g}pt"


def shapes_of(holder: Element) -> list[Shape]:
    """Returns the shapes in a `drawing`, a `pict` or an `object`."""
    drawings = map(Drawing, holder.iterchildren(WP + "inline", WP + "anchor"))
    return [*drawings, *map(Vml, holder.iterchildren(*_VML_SHAPES))]


def shapes_in(paragraph: Element) -> list[Shape]:
    if first(paragraph, *HOLDERS) is None:
        return []
    runs = inside(paragraph, W + "r")
    holders = (e for run in runs for e in run.iter(*HOLDERS) if ancestor(e, W + "r") is run)
    return [shape for holder in holders for shape in shapes_of(holder)]
