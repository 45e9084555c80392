"""Copies the pictures, charts and other parts that a story refers to into a fragment."""

import re

from minutary.locales.messages import message
from minutary.word.cleaning import (
    drop_outside_content,
    drop_reference,
    relationship_attributes,
)
from minutary.word.embedded import without_outside_content
from minutary.word.fragment import Fragment, FragmentLink, FragmentPart
from minutary.word.identifiers import Identifiers
from minutary.word.markers import xml_text
from minutary.word.namespaces import DECLARATION, URIS
from minutary.word.notices import Notice, Notices, damaged
from minutary.word.package import Relationship
from minutary.word.parsing import serialise
from minutary.word.placeholders import Placeholder, placeholder, seal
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

    def capture(self, root: Element, owner: str) -> None:
        """Copies what `root` refers to, and puts placeholders for the relationship ids.

        `owner` is `document`, `footnotes`, `endnotes` or `numbering`.
        """
        for reference in relationship_attributes(root):
            if reference:
                link = self._link(owner, str(reference))
                reference.getparent().set(reference.attrname, link or "")

    def _link(self, owner: str, old: str) -> str | None:
        if (owner, old) not in self._links:
            part = self._package.main if owner == "document" else self._source.part(owner)
            found = self._package.relationships(part or "").get(old)
            self._links[owner, old] = None
            if found is not None and self._can_copy(found):
                target = self._target(found, owner, 0)
                self._links[owner, old] = placeholder(Placeholder.LINK, len(self._fragment.links))
                self._fragment.links.append(FragmentLink(owner, found.type, target, found.external))
        return self._links[owner, old]

    def _can_copy(self, relationship: Relationship) -> bool:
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
            parts.append(FragmentPart("", "", b"", (), False))
            parts[at] = self._copy(relationship, owner, depth)
        return self._parts[target.lower()]

    def _copy(self, relationship: Relationship, owner: str, depth: int) -> FragmentPart:
        name, kind = relationship.target, relationship.kind
        content_type = self._package.content_type(name)
        extension = found[1] if (found := re.search(r"\.([A-Za-z0-9]{1,8})$", name)) else "bin"
        links = [
            FragmentLink(key, each.type, self._target(each, owner, depth + 1), each.external)
            for key, each in self._package.relationships(name).items()
            if self._can_copy(each)
        ]
        if kind in _CHARTS:
            self._fragment.theme = self._source.theme.as_part()
        is_xml = content_type.endswith("xml") and kind not in _OPAQUE
        data = self._xml(relationship, owner, links) if is_xml else self._package.read(name)
        if kind == "aFChunk" and (safe := without_outside_content(data)) != data:
            self._notices.add(Notice.OUTSIDE_CONTENT_REMOVED)
            data = safe
        if _uses_document_theme(kind, links):
            links += self._theme_override()
        return FragmentPart(extension, content_type, data, tuple(links), is_xml and b"\0" in data)

    def _xml(self, relationship: Relationship, owner: str, links: list[FragmentLink]) -> bytes:
        root = self._package.parse(relationship.target)
        drop_outside_content(root, self._package, relationship.target, self._notices)
        linked = {"", *(each.owner for each in links)}
        for reference in relationship_attributes(root):
            if reference not in linked:
                drop_reference(reference.getparent(), reference.attrname)
        # LibreOffice, which makes the PDF, ignores the theme that a chart is given for Word.
        if _uses_document_theme(relationship.kind, links) and root.find("{*}clrMapOvr") is None:
            self._source.theme.resolve_drawing(root)
        if relationship.kind.startswith("diagram"):
            self._source.theme.resolve_diagram(root)
            # SmartArt names its drawing by a relationship of the story that it stands in.
            for extension in root.iter("{*}dataModelExt"):
                extension.set("relId", self._link(owner, extension.get("relId", "")) or "")
        return DECLARATION + seal(serialise(root))

    def _theme_override(self) -> list[FragmentLink]:
        if not (override := self._source.theme.as_override()):
            return []
        self._fragment.parts.append(FragmentPart("xml", _OVERRIDE_CONTENT, override, (), False))
        return [FragmentLink("rIdTheme", _OVERRIDE_TYPE, len(self._fragment.parts) - 1, False)]


def _uses_document_theme(kind: str, links: list[FragmentLink]) -> bool:
    return kind in _CHARTS and all(each.type != _OVERRIDE_TYPE for each in links)
