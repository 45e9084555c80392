"""Replaces the ids and names that must be unique in a document with placeholders."""

import re
from copy import deepcopy
from itertools import count, islice

from minutary.word.fragment import Fragment
from minutary.word.namespaces import MC, OFFICE, VAL, VML, WP, WPS, W, tags
from minutary.word.placeholders import Placeholder, placeholder
from minutary.word.tree import Element, ancestor, integer, remove

TOP = "_top"
_BESIDE_A_SHAPE = 3
_NUMBERED_SHAPE = re.compile(r"_x0000_([a-z])\d+")
_NEXT_BOX = re.compile(r"(?<=mso-next-textbox:#)[^;]+")
# Ids that nothing refers to: the attribute, the new value's prefix, and its kind.
_UNREFERENCED_IDS = {
    W + "id": (VAL, "", Placeholder.ID),
    WP + "docPr": ("id", "", Placeholder.ID),
    OFFICE + "OLEObject": ("ObjectID", "_", Placeholder.ID),
    OFFICE + "signatureline": ("id", "", Placeholder.GUID),
}
_SHAPE_REFERENCES = {
    OFFICE + "OLEObject": "ShapeID",
    W + "control": W + "shapeid",
    W + "objectEmbed": W + "shapeId",
    OFFICE + "r": "idref",
    OFFICE + "proxy": "idref",
}


class Identifiers:
    def __init__(self, fragment: Fragment, shape_types: dict[str | None, Element]) -> None:
        self._fragment = fragment
        self._shape_types = shape_types
        self._counter = count()
        self._bookmarks: dict[str, str] = {}
        self._defined: set[str] = set()
        self._shapes: dict[str, str] = {}

    def capture(self, root: Element) -> None:
        """Put placeholders for all that a story defines."""
        self._capture_bookmarks(root)
        for each in root.iter(*_UNREFERENCED_IDS):
            attribute, prefix, kind = _UNREFERENCED_IDS[str(each.tag)]
            each.set(attribute, prefix + self._new_id(kind))
        for box in root.iter(*tags("txbx linkedTxbx", WPS)):
            if chain := box.get("id"):
                box.set("id", placeholder(Placeholder.TEXT_CHAIN, integer(chain)))
        for control in root.iter(W + "control"):
            if name := control.get(W + "name"):
                control.set(W + "name", self._shape_name(name))
        if shapes := list(root.iter(VML + "*")):
            self._capture_shapes(root, shapes)

    def defines(self, bookmark: str) -> bool:
        return bookmark.lower() in self._defined

    def anchor(self, name: str) -> str | None:
        """Returns a link's target, or None for the top of the document, which needs no bookmark."""
        to_top = name.lower() in ("", TOP) and not self.defines(name)
        return None if to_top else self.bookmark(name)

    def bookmark(self, name: str) -> str:
        """Returns the placeholder for a bookmark's name.

        A name is the fragment's own even if it is not defined: it must not find another's.
        """
        if name.lower() not in self._bookmarks:
            names = self._fragment.bookmarks
            self._bookmarks[name.lower()] = placeholder(Placeholder.BOOKMARK_NAME, len(names))
            names.append(name)
        return self._bookmarks[name.lower()]

    def _new_id(self, kind: Placeholder) -> str:
        return placeholder(kind, next(self._counter))

    def _capture_bookmarks(self, root: Element) -> None:
        opened: dict[str | None, Element] = {}
        for mark in list(root.iter(W + "bookmarkStart", W + "bookmarkEnd")):
            old = mark.get(W + "id")
            if mark.tag == W + "bookmarkEnd":
                if (start := opened.pop(old, None)) is None:
                    remove(mark)
                else:
                    mark.set(W + "id", start.get(W + "id", ""))
            elif self._capture_bookmark(mark):
                _close(opened.get(old))
                opened[old] = mark
            else:
                remove(mark)
        for unended in opened.values():
            _close(unended)

    def _capture_bookmark(self, start: Element) -> bool:
        """Word keeps the first bookmark of a name. A text box's fallback repeats its content."""
        name = start.get(W + "name", "")
        if not name or (self.defines(name) and ancestor(start, MC + "Fallback") is None):
            return False
        self._defined.add(name.lower())
        start.set(W + "name", self.bookmark(name))
        start.set(W + "id", self._new_id(Placeholder.ID))
        return True

    def _capture_shapes(self, root: Element, shapes: list[Element]) -> None:
        for shape in shapes:
            self._capture_type(shape)
            self._capture_shape(shape)
        for each in root.iter(VML + "textbox", VML + "shape", *_SHAPE_REFERENCES):
            if attribute := _SHAPE_REFERENCES.get(str(each.tag)):
                self._refer(each, attribute)
            elif "mso-next-textbox" in (style := each.get("style", "")):
                each.set("style", _NEXT_BOX.sub(lambda m: self._shapes.get(m[0], m[0]), style))

    def _capture_type(self, shape: Element) -> None:
        name = shape.get("type", "").removeprefix("#") if shape.tag == VML + "shape" else ""
        if name in self._shape_types and name not in self._shapes:
            definition = deepcopy(self._shape_types[name])
            shape.addprevious(definition)
            self._capture_shape(definition)
        if name:
            self._refer(shape, "type")

    def _capture_shape(self, shape: Element) -> None:
        for attribute in ("id", OFFICE + "spid"):
            if not (old := shape.get(attribute)):
                shape.attrib.pop(attribute, None)
                continue
            numbered = _NUMBERED_SHAPE.fullmatch(old)
            if numbered and shape.tag != VML + "shapetype":
                new = f"_x0000_{numbered[1]}{self._new_id(Placeholder.SHAPE_NUMBER)}"
            else:
                new = self._shape_name(old)
            shape.set(attribute, new)
            self._shapes[old] = new
        # An object follows its own shape, whatever other shapes had the same id.
        for sibling in islice(shape.itersiblings(), _BESIDE_A_SHAPE):
            if attribute := _SHAPE_REFERENCES.get(str(sibling.tag), ""):
                self._refer(sibling, attribute)

    def _shape_name(self, wanted: str) -> str:
        self._fragment.shapes.append(wanted)
        return placeholder(Placeholder.SHAPE_NAME, len(self._fragment.shapes) - 1)

    def _refer(self, element: Element, attribute: str) -> None:
        old = element.get(attribute, "")
        if new := self._shapes.get(old.removeprefix("#")):
            element.set(attribute, f"#{new}" if old.startswith("#") else new)


def _close(start: Element | None) -> None:
    if start is not None:
        start.addnext(start.makeelement(W + "bookmarkEnd", {W + "id": start.get(W + "id", "")}))
