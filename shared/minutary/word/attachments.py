"""The parts that a story points at, copied with everything that they point at in turn."""

import re

from minutary.locales.messages import message
from minutary.word.cleaning import (
    drop_outside_content,
    drop_reference,
    relationship_attributes,
)
from minutary.word.embedded import without_outside_content
from minutary.word.fragment import Fragment, Link, Part
from minutary.word.identifiers import Identifiers
from minutary.word.markers import xml_text
from minutary.word.namespaces import DECLARATION, URIS
from minutary.word.notices import Notice, Notices, damaged
from minutary.word.package import Relationship
from minutary.word.parsing import serialise
from minutary.word.placeholders import Of, placeholder, seal
from minutary.word.source import WordFile
from minutary.word.tree import Element

_OVERRIDE_TYPE = f"{URIS['r']}/themeOverride"
_OVERRIDE_CONTENT = "application/vnd.openxmlformats-officedocument.themeOverride+xml"
# A way back into the document would bring all of it along, deleted text and comments included.
_DOCUMENT_ITSELF = re.compile(r"wordprocessingml\.[\w.]+\+xml|ms-word\..*\+xml|vba", re.IGNORECASE)
_CHARTS = ("chart", "chartEx")
_OPAQUE = ("image", "aFChunk", "package", "oleObject")
_DEEPEST = 32


class Attachments:
    def __init__(
        self, fragment: Fragment, source: WordFile, ids: Identifiers, notices: Notices
    ) -> None:
        self._fragment = fragment
        self._source = source
        self._package = source.package
        self._ids = ids
        self._notices = notices
        self._links: dict[tuple[str, str], str | None] = {}
        self._parts: dict[str, int] = {}

    def take(self, root: Element, owner: str) -> None:
        """`owner` is `document`, `footnotes`, `endnotes` or `numbering`."""
        for reference in relationship_attributes(root):
            if reference:
                link = self._link(owner, str(reference))
                reference.getparent().set(reference.attrname, link or "")

    def _link(self, owner: str, old: str) -> str | None:
        if (owner, old) not in self._links:
            part = self._package.main if owner == "document" else self._source.part(owner)
            found = self._package.relationships(part or "").get(old)
            self._links[owner, old] = None
            if found is not None and self._may_travel(found):
                target = self._target(found, owner, 0)
                self._links[owner, old] = placeholder(Of.LINK, len(self._fragment.links))
                self._fragment.links.append(Link(owner, found.type, target, found.external))
        return self._links[owner, old]

    def _may_travel(self, relationship: Relationship) -> bool:
        if relationship.kind == "hyperlink":
            return True
        if relationship.external or not self._package.has(relationship.target):
            return False
        return relationship.kind == "aFChunk" or not (
            relationship.target.lower() == self._package.main.lower()
            or _DOCUMENT_ITSELF.search(self._package.content_type(relationship.target))
        )

    def _target(self, relationship: Relationship, owner: str, depth: int) -> int | bytes:
        target = relationship.target
        if relationship.kind == "hyperlink":
            # Text pasted from a web page brings links such as #top that name no bookmark.
            inside = not relationship.external or self._ids.defines(target[1:])
            anchor = self._ids.anchor(target[1:]) if inside and target.startswith("#") else None
            return seal((f"#{anchor}" if anchor else xml_text(target)).encode())
        if depth > _DEEPEST:
            raise damaged(message("word.parts_too_deep", "its parts are nested too deeply"))
        if target.lower() not in self._parts:
            parts = self._fragment.parts
            self._parts[target.lower()] = at = len(parts)
            parts.append(Part("", "", b"", (), False))
            parts[at] = self._copy(relationship, owner, depth)
        return self._parts[target.lower()]

    def _copy(self, relationship: Relationship, owner: str, depth: int) -> Part:
        name, kind = relationship.target, relationship.kind
        content_type = self._package.content_type(name)
        extension = found[1] if (found := re.search(r"\.([A-Za-z0-9]{1,8})$", name)) else "bin"
        links = [
            Link(key, each.type, self._target(each, owner, depth + 1), each.external)
            for key, each in self._package.relationships(name).items()
            if self._may_travel(each)
        ]
        if kind in _CHARTS:
            self._fragment.theme = self._source.theme.as_part()
        is_xml = content_type.endswith("xml") and kind not in _OPAQUE
        data = self._xml(relationship, owner, links) if is_xml else self._package.read(name)
        if kind == "aFChunk" and (safe := without_outside_content(data)) != data:
            self._notices.add(Notice.OUTSIDE_CONTENT_REMOVED)
            data = safe
        if _takes_documents_theme(kind, links):
            links += self._theme_override()
        return Part(extension, content_type, data, tuple(links), is_xml and b"\0" in data)

    def _xml(self, relationship: Relationship, owner: str, links: list[Link]) -> bytes:
        root = self._package.parse(relationship.target)
        drop_outside_content(root, self._package, relationship.target, self._notices)
        linked = {"", *(each.owner for each in links)}
        for reference in relationship_attributes(root):
            if reference not in linked:
                drop_reference(reference.getparent(), reference.attrname)
        # LibreOffice, which makes the PDF, ignores the theme that a chart is given for Word.
        if _takes_documents_theme(relationship.kind, links) and root.find("{*}clrMapOvr") is None:
            self._source.theme.resolve_drawing(root)
        if relationship.kind.startswith("diagram"):
            self._source.theme.resolve_diagram(root)
            # SmartArt names its drawing by a relationship of the story that it stands in.
            for extension in root.iter("{*}dataModelExt"):
                extension.set("relId", self._link(owner, extension.get("relId", "")) or "")
        return DECLARATION + seal(serialise(root))

    def _theme_override(self) -> list[Link]:
        if not (override := self._source.theme.as_override()):
            return []
        self._fragment.parts.append(Part("xml", _OVERRIDE_CONTENT, override, (), False))
        return [Link("rIdTheme", _OVERRIDE_TYPE, len(self._fragment.parts) - 1, False)]


def _takes_documents_theme(kind: str, links: list[Link]) -> bool:
    return kind in _CHARTS and all(each.type != _OVERRIDE_TYPE for each in links)
