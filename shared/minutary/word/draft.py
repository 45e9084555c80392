"""Opens an author's Word file, trims it and converts it into a fragment."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, Self

from minutary.errors import Problem
from minutary.locales.messages import message
from minutary.word import outline, trimming
from minutary.word.capture import Capture
from minutary.word.clause_numbers import Renumbered, prefix_clauses
from minutary.word.embedded import NESTED_TOO_DEEPLY, has_edits_or_links
from minutary.word.fragment import Fragment, SlotPlace
from minutary.word.headers import header_warnings
from minutary.word.headings import demote_headings
from minutary.word.look import Look
from minutary.word.markers import SLOT
from minutary.word.namespaces import M, R, W, tags
from minutary.word.notices import Notice, unreadable
from minutary.word.outline import Item
from minutary.word.package import Package
from minutary.word.placeholders import Placeholder
from minutary.word.source import WordFile
from minutary.word.stylesheet import Formats
from minutary.word.tree import Element, first, remove

if TYPE_CHECKING:
    from minutary.limits import Limits

Revisions = Literal["accept", "refuse"]
_DEEPEST_EMBEDDING = 3
_NON_TEXT_CONTENT = (*outline.OBJECTS, *tags("footnoteReference endnoteReference hyperlink"))


class Draft:
    def __init__(self, package: Package, revisions: Revisions, depth: int = 0) -> None:
        self._source = WordFile(package)
        self._notices = self._source.notices
        self._revisions = revisions
        self._depth = depth
        self._used = False
        self._formats: Formats | None = None
        """Those of the last outline, until an edit outdates them."""
        self._header_warnings = header_warnings(self._source)
        self._check_revisions()

    @classmethod
    def open(cls, data: bytes, limits: "Limits", revisions: Revisions = "accept") -> Self:
        """Read a .docx, .docm or .dotx; accept its tracked changes and remove its comments."""
        draft = cls(Package(data, limits), revisions)
        if draft._is_empty():
            raise unreadable(message("word.no_content", "there is nothing in it"))
        return draft

    @property
    def warnings(self) -> list[Problem]:
        """Lists what was changed or left out. It is complete once `fragment` has been called."""
        found = (each for each in Notice if each in self._notices)
        return [Problem(code=e.name, message=e.value) for e in found] + self._header_warnings

    def ignore_headers(self) -> None:
        """Gives no warning of headers and footers, for a file that is also handed on whole."""
        self._header_warnings = []

    def outline(self, with_bold: bool = True) -> list[Item]:
        """Lists the body's paragraphs and table rows. It is quicker without `with_bold`."""
        self._formats = self._source.styles.formats(self._source.body)
        return outline.outline(self._source, self._formats, with_bold)

    def marked(self, name: str) -> range | None:
        """Returns the items inside the bookmark or content control called `name`."""
        return trimming.marked(self._source.body, name)

    def keep(self, items: Iterable[int]) -> None:
        """Drop the rest of the outline, which then counts from 0 again."""
        self._formats = None
        trimming.keep(self._source, items)
        if self._is_empty():
            raise unreadable(
                message(
                    "word.kept_part_empty", "there is nothing in the part of it that is to be kept"
                )
            )

    def remove_start(self, item: int, length: int) -> None:
        """Drop the first characters of a paragraph of the outline."""
        trimming.remove_start(self._source.body, item, length)

    def prefix_clauses(self, prefix: str, end: int | None = None) -> Renumbered:
        """Makes clauses 1 and 1.1 read 3.1 and 3.1.1, in the first `end` items of the outline."""
        self._formats = None
        return prefix_clauses(self._source, prefix, end)

    def fragment(self, look: Look | None = None) -> Fragment:
        """Converts the draft, once. With a `look`, body text takes that font, size and spacing."""
        return self._capture(look, own_pages=False)

    def on_own_pages(self, heading: Fragment) -> Fragment:
        """Converts the draft, once, to start a page under `heading` and keep its page set-up.

        It goes at the end of a document: what follows it must start pages of its own too.
        """
        fragment = demote_headings(self._capture(None, own_pages=True), 1)
        _, page_break, content = fragment.body.split(b"\0", 2)
        at = len(fragment.inserts)
        return replace(
            fragment,
            body=b"\0%s\0\0%s%d\0%s" % (page_break, Placeholder.INSERT.encode(), at, content),
            inserts=[*fragment.inserts, heading],
            places=[*fragment.places, SlotPlace()],
        )

    def _capture(self, look: Look | None, own_pages: bool) -> Fragment:
        if self._used:
            raise RuntimeError("A draft gives its fragment once")
        self._used = True
        embedded = self._capture_embedded_documents(look)
        capture = Capture(self._source, self._notices, look, is_draft=True, own_pages=own_pages)
        fragment = capture.fragment(self._source.body, embedded, None if look else self._formats)
        self._check_revisions()
        return fragment

    def _check_revisions(self) -> None:
        if self._revisions == "refuse" and Notice.REVISIONS_ACCEPTED in self._notices:
            raise unreadable(
                message(
                    "word.tracked_changes", "it has tracked changes; accept or reject them in Word"
                )
            )

    def _is_empty(self) -> bool:
        body = self._source.body
        written = any((text.text or "").strip() for text in body.iter(W + "t", M + "t"))
        return not written and first(body, *_NON_TEXT_CONTENT) is None

    def _capture_embedded_documents(self, look: Look | None) -> dict[str, Fragment]:
        """A Word file inside this one stays as it is, unless something must be taken out of it."""
        fragments: dict[str, Fragment] = {}
        for chunk in list(self._source.body.iter(W + "altChunk")):
            inner = self._open_embedded(chunk)
            fragment = inner.fragment(look) if inner else None
            if inner and fragment and (look or inner._notices or inner._has_edits_in_other_parts()):
                self._notices |= inner._notices
                name = str(len(fragments))
                fragments[name] = fragment
                chunk.addprevious(chunk.makeelement(SLOT, name=name.encode().hex()))
                remove(chunk)
            else:
                self._notices.add(Notice.EMBEDDED_DOCUMENT)
        return fragments

    def _has_edits_in_other_parts(self) -> bool:
        """Whether any part has tracked changes, comments, or links that load on opening."""
        package = self._source.package
        names = (name for name in package.names if name.endswith((".xml", ".rels")))
        return any(
            has_edits_or_links(package.read_xml(name).decode(errors="replace")) for name in names
        )

    def _open_embedded(self, chunk: Element) -> "Draft | None":
        package = self._source.package
        found = package.relationships(package.main).get(chunk.get(R + "id", ""))
        if found is None or package.read(found.target, 2) != b"PK":
            return None
        if self._depth >= _DEEPEST_EMBEDDING:
            raise unreadable(NESTED_TOO_DEEPLY)
        inner = Package(package.read(found.target), package.limits, package)
        return Draft(inner, self._revisions, self._depth + 1)
