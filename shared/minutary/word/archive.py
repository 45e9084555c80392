"""Writes a .docx package. The same parts always give the same bytes."""

import posixpath
import shutil
import zipfile
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO

from minutary.word.markers import xml_text
from minutary.word.namespaces import DECLARATION, OOXML
from minutary.word.package import CONTENT_TYPES, Relationship, relationships_name

_RELATIONSHIPS_TYPE = "application/vnd.openxmlformats-package.relationships+xml"
_ALREADY_COMPRESSED = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PK\x03\x04", b"\x1f\x8b")
_IN_MEMORY = 4 * 1024 * 1024


def spool() -> IO[bytes]:
    """Opens a temporary file for a part whose start is known only once its end is written."""
    return SpooledTemporaryFile(_IN_MEMORY)


def relationship_xml(owner: str, key: str, relationship: Relationship) -> bytes:
    target = relationship.target
    if not relationship.external and relationship.kind != "hyperlink":
        target = _relative(target, owner)
    return link_xml(key, relationship.type, xml_text(target).encode(), relationship.external)


def link_xml(key: str, kind: str, address: bytes, external: bool) -> bytes:
    start = f'<Relationship Id="{xml_text(key)}" Type="{xml_text(kind)}" Target="'.encode()
    return start + address + (b'" TargetMode="External"/>' if external else b'"/>')


def _relative(target: str, owner: str) -> str:
    folder = owner[: owner.rfind("/") + 1]
    if target.startswith(folder):
        return target[len(folder) :]
    return posixpath.relpath(f"/{target}", f"/{folder}")


class Archive:
    def __init__(self, out: IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        self._types: dict[str, str] = {}

    def add(self, name: str, content_type: str, data: bytes) -> None:
        self._types[name] = content_type
        self._write(name, data)

    def add_spooled(
        self, name: str, content_type: str, pieces: Iterable[bytes | IO[bytes]]
    ) -> None:
        self._types[name] = content_type
        with self._zip.open(name, "w") as entry:
            for piece in pieces:
                if isinstance(piece, bytes):
                    entry.write(piece)
                else:
                    piece.seek(0)
                    shutil.copyfileobj(piece, entry)

    def add_relationships(self, owner: str, relationships: list[bytes]) -> None:
        if relationships:
            start = f'<Relationships xmlns="{OOXML}package/2006/relationships">'.encode()
            xml = b"".join((DECLARATION, start, *relationships, b"</Relationships>"))
            self._write(relationships_name(owner), xml)

    def finish(self) -> None:
        overrides = "".join(
            f'<Override PartName="/{xml_text(name)}" ContentType="{xml_text(content_type)}"/>'
            for name, content_type in self._types.items()
        )
        xml = (
            f'<Types xmlns="{OOXML}package/2006/content-types">'
            f'<Default Extension="rels" ContentType="{_RELATIONSHIPS_TYPE}"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
        )
        self._write(CONTENT_TYPES, DECLARATION + xml.encode())

    def close(self) -> None:
        self._zip.close()

    def _write(self, name: str, data: bytes) -> None:
        # Unlike a name alone, a ZipInfo is dated 1980 and not now.
        method = (
            zipfile.ZIP_STORED if data.startswith(_ALREADY_COMPRESSED) else zipfile.ZIP_DEFLATED
        )
        self._zip.writestr(zipfile.ZipInfo(name), data, method, 1)
