"""Splits a template into the parts that every output copies and those that it extends."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from lxml import etree

from minutary.word import stylesheet
from minutary.word.archive import relationship_xml
from minutary.word.cleaning import clean, drop_outside_content, usable_relationships
from minutary.word.namespaces import DECLARATION, OOXML, URIS, VAL, VML, W, tags
from minutary.word.package import Relationship, Relationships, parse_part
from minutary.word.parsing import Namespaces, serialise, with_our_prefixes
from minutary.word.revisions import accept_revisions
from minutary.word.source import NOTE_KINDS, WordFile
from minutary.word.tree import Element, child, integer, remove_all

BODY = "word/document.xml"
CORE = "docProps/core.xml"
EXTENDED_PARTS = ("styles", "numbering", "footnotes", "endnotes")
"""The parts, besides the body, that fragments add to. Each is written as word/KIND.xml."""
LIST_TAGS = ("numPicBullet", "abstractNum", "num")

_LEFT_BEHIND = re.compile(
    r"comments\w*|people|vbaProject|keyMapCustomizations|attachedToolbars|glossaryDocument"
    r"|stylesWithEffects|webSettings|webextension\w*|customXml|recipientData|documenttasks"
    r"|intelligence"
)
_UNWANTED_SETTINGS = tags(
    """attachedTemplate linkStyles mailMerge trackRevisions rsids writeProtection
    documentProtection saveThroughXslt useXSLTWhenSaving"""
)
_SEPARATORS = (
    '<w:{0} w:type="{1}" w:id="{2}"><w:p><w:pPr><w:spacing w:after="0" w:line="240" '
    'w:lineRule="auto"/></w:pPr><w:r><w:{1}/></w:r></w:p></w:{0}>'
)


def content_type(kind: str) -> str:
    return f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"


def part_name(kind: str) -> str:
    return f"word/{kind}.xml"


@dataclass(frozen=True)
class CopiedPart:
    content_type: str
    data: bytes


class TemplateParts:
    def __init__(self, source: WordFile) -> None:
        self._source = source
        self._package = source.package
        self.stories: dict[str, str] = {}
        self.copied: dict[str, CopiedPart] = {}
        self.story_types: dict[str, str] = {}
        self.relationships: dict[str, list[bytes]] = {}
        self.namespaces = Namespaces()
        self.shapes: set[str] = set()
        self.highest_link = 0
        self.present = {kind for kind in EXTENDED_PARTS if source.part(kind)}
        self.has_theme = source.part("theme") is not None
        self._read_root()
        if child(source.body, W + "sectPr") is None:
            etree.SubElement(source.body, W + "sectPr")
        self._add_story(BODY, source.root)
        self._copy_related(self._package.main, BODY)
        self.styles_start = self._read_styles()
        self._read_numbering()
        self.names = {name.lower() for name in self.relationships}

    def notes_start(self, kind: str) -> bytes:
        """Returns the start of a notes part, for a template that has no notes of this kind."""
        separators = [
            _SEPARATORS.format(kind, name, number)
            for number, name in enumerate(("separator", "continuationSeparator"), -1)
        ]
        return DECLARATION + f'<w:{kind}s xmlns:w="{URIS["w"]}">{"".join(separators)}'.encode()

    def _read_root(self) -> None:
        """Keeps only the package's custom properties: the others are about its author."""
        found = [
            Relationship(f"{URIS['r']}/officeDocument", BODY),
            Relationship(f"{OOXML}package/2006/relationships/metadata/core-properties", CORE),
        ]
        if custom := self._package.related("", "custom-properties"):
            found.append(Relationship(f"{URIS['r']}/custom-properties", custom))
            self._copy(found[-1])
        self.relationships[""] = [
            relationship_xml("", f"rId{number}", each) for number, each in enumerate(found, 1)
        ]

    def _copy_related(self, part: str, new_name: str) -> None:
        self.relationships[new_name] = written = []
        for key, each in self._wanted(part).items():
            self.highest_link = max(self.highest_link, integer(key.removeprefix("rId")))
            if each.kind in EXTENDED_PARTS and part == self._package.main:
                self._add_extended(each)
                each = each._replace(target=part_name(each.kind))
            elif each.kind != "hyperlink" and each.target not in self.relationships:
                self._copy(each)
            written.append(relationship_xml(new_name, key, each))

    def _wanted(self, part: str) -> Relationships:
        found = usable_relationships(self._package, part)
        return {key: each for key, each in found.items() if not _LEFT_BEHIND.fullmatch(each.kind)}

    def _add_extended(self, relationship: Relationship) -> None:
        name = part_name(relationship.kind)
        if relationship.kind[:-1] in NOTE_KINDS:
            self._add_story(name, self._cleaned(relationship.target))
        self._copy_related(relationship.target, name)

    def _copy(self, relationship: Relationship) -> None:
        name, package = relationship.target, self._package
        kind = package.content_type(name)
        self._copy_related(name, name)
        if relationship.kind in ("header", "footer"):
            self._add_story(name, self._cleaned(name))
            self.story_types[name] = kind
        elif kind.endswith("+xml") and relationship.kind not in ("image", "aFChunk"):
            root = package.parse(name)
            remove_all(root.iterchildren(*_UNWANTED_SETTINGS))
            drop_outside_content(root, package, name, set())
            self.copied[name] = CopiedPart(kind, DECLARATION + serialise(root))
        else:
            self.copied[name] = CopiedPart(kind, package.read(name))

    def _cleaned(self, name: str) -> Element:
        root = self._package.parse_story(name)
        clean(root, self._package, name, set())
        return root

    def _add_story(self, name: str, root: Element) -> None:
        self.namespaces.add_root(root)
        for shape in root.iter(VML + "*"):
            self.shapes.update(text for key, text in shape.items() if key.endswith("id"))
        root.text = root.text or ""
        self.stories[name] = (DECLARATION + serialise(root)).decode()

    def _read_styles(self) -> bytes:
        name = self._source.part("styles")
        data = self._package.read_xml(name) if name else stylesheet.EMPTY
        root = with_our_prefixes(parse_part(data, "styles.xml"))
        accept_revisions(root)
        return _without_end_tag(root)

    def _read_numbering(self) -> None:
        root = self._source.numbering.root
        self.namespaces.add_root(root)
        self.lists = {tag: b"".join(self._list_parts(root, tag)) for tag in LIST_TAGS}
        self.list_signatures = {each.get(VAL, "").upper() for each in root.iter(W + "nsid")}
        ids = (text for each in root for name, text in each.items() if name.endswith("Id"))
        # A style or a paragraph may name a list that is not there, and must not find a draft's.
        named = re.findall(r'<w:numId w:val="(\d+)"', "".join(self.stories.values()))
        named += re.findall(r'<w:numId w:val="(\d+)"', self.styles_start.decode())
        own = [text for text in ids if len(text) < 6]
        self.highest_list = max(map(integer, (*own, *named)), default=0)

    def _list_parts(self, root: Element, tag: str) -> Iterator[bytes]:
        for each in root.iterchildren(W + tag):
            holder = root.makeelement(W + "numbering", nsmap=root.nsmap)
            holder.append(deepcopy(each))
            yield self.namespaces.content(holder)


def _without_end_tag(root: Element) -> bytes:
    root.text = root.text or ""
    xml = serialise(root)
    return DECLARATION + xml[: xml.rindex(b"</")]
