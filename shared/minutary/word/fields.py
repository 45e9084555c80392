"""Finds and edits fields, whose codes Word splits across runs and nests in one another."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain, dropwhile, takewhile

from minutary.word.namespaces import XML_SPACE, M, W
from minutary.word.tree import Element, ancestor, remove, remove_all, unwrap

_WORD = re.compile(r'"[^"]*"|[^\s"\\]+|\\.')
_LOADING = {"INCLUDE", "INCLUDETEXT", "INCLUDEPICTURE", "IMPORT", "LINK", "DDE", "DDEAUTO"}
_LOADING |= {"DATABASE", "RD"}
_PIECES = (W + "fldChar", W + "instrText", W + "fldSimple")
NESTED = "\x00"
"""Stands in a field's code for a field inside it."""


@dataclass(eq=False)
class Field:
    start: Element
    """A `fldSimple`, or the `fldChar` that begins a complex field."""
    stretches: list[list[Element]] = field(default_factory=lambda: [[]])
    """The `instrText`s of the code, in the stretches between the fields nested in it."""
    separator: Element | None = None
    end: Element | None = None

    @property
    def is_simple(self) -> bool:
        return self.start.tag == W + "fldSimple"

    @property
    def code(self) -> str:
        if self.is_simple:
            return self.start.get(W + "instr", "")
        return NESTED.join("".join(t.text or "" for t in texts) for texts in self.stretches)

    @code.setter
    def code(self, code: str) -> None:
        if self.is_simple:
            self.start.set(W + "instr", code)
            return
        for texts, text in zip(self.stretches, code.split(NESTED), strict=True):
            if texts:
                texts[0].text = text
                texts[0].set(XML_SPACE, "preserve")
                remove_all(texts[1:])
                del texts[1:]

    @property
    def result(self) -> list[Element]:
        """The `t`s of its last result, as far as they are in runs beside its start."""
        if self.is_simple:
            return list(self.start.iter(W + "t"))
        run = None if self.separator is None else self.separator.getparent()
        if run is None:
            return []
        pieces = (e for each in chain([run], run.itersiblings()) for e in each.iter())
        after = dropwhile(lambda each: each is not self.separator, pieces)
        return [e for e in takewhile(lambda each: each is not self.end, after) if e.tag == W + "t"]

    @property
    def words(self) -> list[re.Match[str]]:
        return list(_WORD.finditer(self.code))

    @property
    def keyword(self) -> str:
        found = _WORD.search(self.code)
        return found[0].strip('"').upper() if found else ""

    @property
    def loads_outside_content(self) -> bool:
        # A keyword that other fields spell out can turn into any of them.
        return self.keyword in _LOADING or NESTED in self.keyword

    def lock(self) -> None:
        self.start.set(W + "fldLock", "1")
        self.start.attrib.pop(W + "dirty", None)


def find_fields(root: Element) -> list[Field]:
    """Returns every whole field, and removes broken ones: they would swallow what follows."""
    fields: list[Field] = []
    open_in: dict[Element | None, list[Field]] = {}
    for piece in list(root.iter(*_PIECES)):
        # A text box is a story of its own, which no field enters or leaves.
        opened = open_in.setdefault(ancestor(piece, W + "txbxContent"), [])
        role = piece.get(W + "fldCharType")
        current = opened[-1] if opened else None
        if piece.tag == W + "fldSimple" or role == "begin":
            if current is not None and current.separator is None:
                current.stretches.append([])
            fields.append(Field(piece))
            opened += fields[-1:] if role else []
        elif current is None:
            remove(piece)
        elif role == "end":
            opened.pop().end = piece
        elif role == "separate" and current.separator is None:
            current.separator = piece
        elif current.separator is None:
            current.stretches[-1].append(piece)
    for unended in chain.from_iterable(open_in.values()):
        _remove_pieces(unended)
    return [each for each in fields if each.is_simple or each.end is not None]


def unlink(root: Element, fields: Collection[Field]) -> None:
    """Replaces these fields with their last result."""
    if not fields:
        return
    code_ends = {
        each.start: each.end if each.separator is None else each.separator
        for each in fields
        if not each.is_simple
    }
    until = None
    for piece in list(root.iter(*_PIECES, W + "t", M + "t")):
        until = code_ends.get(piece) if until is None else until
        if until is not None:
            remove(piece)
            until = None if piece is until else until
    for each in fields:
        _remove_pieces(each)


def _remove_pieces(broken: Field) -> None:
    if broken.is_simple:
        remove_all(broken.start.iterchildren(W + "fldData"))
        unwrap(broken.start)
        return
    for piece in (broken.start, broken.separator, broken.end):
        remove(piece)
    remove_all(text for texts in broken.stretches for text in texts)
