"""Reads and writes a document's properties, such as its title and its subject."""

from collections.abc import Mapping

from lxml import etree

from minutary.word.archive import Archive, relationship_xml
from minutary.word.markers import xml_text
from minutary.word.namespaces import DECLARATION, OOXML, URIS
from minutary.word.package import Package, Relationship
from minutary.word.template import CORE

_APP = "docProps/app.xml"
_CORE_TYPE = "application/vnd.openxmlformats-package.core-properties+xml"
_APP_TYPE = "application/vnd.openxmlformats-officedocument.extended-properties+xml"
_CORE_XML = (
    f'<cp:coreProperties xmlns:cp="{OOXML}package/2006/metadata/core-properties" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/">{}</cp:coreProperties>'
)
_APP_XML = f'<Properties xmlns="{OOXML}officeDocument/2006/extended-properties">{{}}</Properties>'
# The prefix of each property that a person can type.
_IN_CORE = dict.fromkeys(("title", "subject", "creator", "description", "identifier"), "dc:")
_IN_CORE |= dict.fromkeys(("keywords", "category", "contentStatus", "version"), "cp:")
_IN_APP = dict.fromkeys(("Company", "Manager"), "")


def read_properties(package: Package) -> dict[str, str]:
    parts = (package.related("", kind) for kind in ("core-properties", "extended-properties"))
    found = (each for part in parts if part for each in package.parse(part))
    texts = {etree.QName(each).localname: each.text or "" for each in found}
    return {name: text for name, text in texts.items() if name in _IN_CORE | _IN_APP}


def write_properties(archive: Archive, properties: Mapping[str, str], links: list[bytes]) -> None:
    """Write them with the package's own relationships, of which `links` has the others."""
    extended = _elements(properties, _IN_APP)
    if extended:
        relationship = Relationship(f"{URIS['r']}/extended-properties", _APP)
        links = [*links, relationship_xml("", f"rId{len(links) + 1}", relationship)]
    archive.add_relationships("", links)
    core = _CORE_XML.format(_elements(properties, _IN_CORE))
    archive.add(CORE, _CORE_TYPE, DECLARATION + core.encode())
    if extended:
        archive.add(_APP, _APP_TYPE, DECLARATION + _APP_XML.format(extended).encode())


def _elements(properties: Mapping[str, str], prefixes: Mapping[str, str]) -> str:
    named = {prefixes[name] + name: text for name, text in properties.items() if name in prefixes}
    return "".join(f"<{name}>{xml_text(text)}</{name}>" for name, text in named.items())
