"""Opens and cleans a Word file, and loads its styles, theme, lists and notes on demand."""

from copy import copy, deepcopy
from functools import cached_property
from typing import Self

from lxml import etree

from minutary.limits import MB
from minutary.runtime.caching import sized_cache
from minutary.word import stylesheet, theme
from minutary.word.cleaning import clean, drop_outside_content
from minutary.word.namespaces import URIS, VML, W
from minutary.word.notices import Notice, Notices, damaged, unreadable
from minutary.word.numbering import Numbering, SharedNumbering
from minutary.word.package import LARGEST_CACHED_PART, NO_TEXT, NOT_WORD, Package, parse_part
from minutary.word.parsing import with_our_prefixes
from minutary.word.revisions import accept_revisions
from minutary.word.stylesheet import Stylesheet
from minutary.word.theme import Theme
from minutary.word.tree import Element, child, integer, remove

NOTE_KINDS = ("footnote", "endnote")
_NO_LISTS = f'<w:numbering xmlns:w="{URIS["w"]}"/>'.encode()


class WordFile:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.notices: Notices = set()
        self.root = package.parse_story(package.main)
        if self.root.tag != W + "document":
            raise unreadable(NOT_WORD)
        self.body = _single_body(self.root)
        self.shape_types = {each.get("id"): each for each in self.body.iter(VML + "shapetype")}
        """Word defines a kind of shape at its first use, which may be deleted or cut off."""
        self._notes: dict[str, tuple[Element, dict[int, Element]]] = {}
        clean(self.body, package, package.main, self.notices)
        if self.part("vbaProject"):
            self.notices.add(Notice.MACROS_REMOVED)

    def part(self, kind: str) -> str | None:
        """The name of the main part's `styles`, `footnotes` and so on."""
        return self.package.related(self.package.main, kind)

    @cached_property
    def theme(self) -> Theme:
        data, settings = self._read("theme"), self._read("settings")
        make = theme.cached_theme if len(data) < LARGEST_CACHED_PART else Theme
        return make(data, b"".join(theme.SETTINGS.findall(settings)))

    @cached_property
    def styles(self) -> Stylesheet:
        data = self._read("styles") or stylesheet.EMPTY
        make = stylesheet.cached_stylesheet if len(data) < LARGEST_CACHED_PART else Stylesheet
        return make(data, self.theme)

    @cached_property
    def numbering(self) -> Numbering:
        """Other files may have this same object: call `unshare_numbering` before changing it."""
        name = self.part("numbering") or ""
        data = self.package.read_common(name) if name else _NO_LISTS
        # A picture bullet refers to another part of its own file.
        if len(data) < LARGEST_CACHED_PART and b"numPicBullet" not in data:
            return _shared_numbering(data, name, self.styles)
        root = _parse_numbering(data, name)
        if child(root, W + "numPicBullet") is not None:
            drop_outside_content(root, self.package, name, set())
        return Numbering(root, self.styles)

    def unshare_numbering(self) -> None:
        if isinstance(self.numbering, SharedNumbering):
            self.numbering = Numbering(deepcopy(self.numbering.root), self.styles)

    def notes(self, kind: str) -> tuple[Element, dict[int, Element]]:
        """The root of the footnotes or the endnotes, not yet cleaned, and each by its id."""
        if kind not in self._notes:
            name = self.part(kind + "s")
            root = self.package.parse_story(name) if name else etree.Element("absent")
            self._notes[kind] = _indexed(root, kind)
        return self._notes[kind]

    def with_notes(self, roots: dict[str, Element]) -> Self:
        """Returns a copy of a template that has these rendered notes in place of its own."""
        rendered = copy(self)
        rendered._notes = self._notes | {kind: _indexed(e, kind) for kind, e in roots.items()}
        return rendered

    def _read(self, kind: str) -> bytes:
        name = self.part(kind)
        return self.package.read_common(name) if name else b""


@sized_cache(8 * MB, 16, lambda data, name, styles: len(data) + styles.size)
def _shared_numbering(data: bytes, name: str, styles: Stylesheet) -> Numbering:
    return SharedNumbering(_parse_numbering(data, name), styles)


def _parse_numbering(data: bytes, name: str) -> Element:
    root = with_our_prefixes(parse_part(data, name))
    accept_revisions(root)
    return root


def _indexed(root: Element, kind: str) -> tuple[Element, dict[int, Element]]:
    return root, {integer(each.get(W + "id"), -9): each for each in root.iterchildren(W + kind)}


def _single_body(root: Element) -> Element:
    """Programs that join documents leave several bodies, which Word reads in turn."""
    bodies = list(root.iterchildren(W + "body"))
    if not bodies:
        raise damaged(NO_TEXT)
    for other in bodies[1:]:
        bodies[0].extend(list(other))
        remove(other)
    return bodies[0]
