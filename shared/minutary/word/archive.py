"""Writes a .docx package. The same parts always give the same bytes."""

import os
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from tempfile import SpooledTemporaryFile
from typing import IO

from minutary.limits import MB
from minutary.runtime.caching import sized_cache
from minutary.word.markers import xml_text
from minutary.word.namespaces import DECLARATION, OOXML
from minutary.word.package import CONTENT_TYPES, Relationship, relationships_name

_RELATIONSHIPS_TYPE = "application/vnd.openxmlformats-package.relationships+xml"
_ALREADY_COMPRESSED = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PK\x03\x04", b"\x1f\x8b")
_IN_MEMORY = 4 * MB
_LEVEL = 1
_LARGEST_COMMON = 256 * 1024
_OWNER_MAY_WRITE = 0o600 << 16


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
        self._zip = zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=_LEVEL)
        self._types: dict[str, str] = {}

    def add(self, name: str, content_type: str, data: bytes) -> None:
        self._types[name] = content_type
        self._write(name, data)

    def add_spooled(
        self, name: str, content_type: str, pieces: Sequence[bytes | IO[bytes]]
    ) -> None:
        self._types[name] = content_type
        if sum(map(_rewind, pieces)) <= _LARGEST_COMMON:
            self._write(name, b"".join(e if isinstance(e, bytes) else e.read() for e in pieces))
            return
        with self._zip.open(name, "w") as entry:
            for piece in pieces:
                if isinstance(piece, bytes):
                    entry.write(piece)
                else:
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
        """Writes the entry itself, since `ZipFile` can't be given content that is packed."""
        entry, packed = zipfile.ZipInfo(name), data  # dated 1980
        if not data.startswith(_ALREADY_COMPRESSED):
            entry.compress_type = zipfile.ZIP_DEFLATED
            packed = _deflate_common(data) if len(data) <= _LARGEST_COMMON else _deflate(data)
        entry.CRC, entry.file_size, entry.compress_size = zlib.crc32(data), len(data), len(packed)
        entry.external_attr, entry.header_offset = _OWNER_MAY_WRITE, self._zip.start_dir
        out = self._zip.fp
        assert out is not None
        self._zip.start_dir += out.write(entry.FileHeader()) + out.write(packed)
        self._zip.filelist.append(entry)


def _rewind(piece: bytes | IO[bytes]) -> int:
    """Returns its size."""
    if isinstance(piece, bytes):
        return len(piece)
    size = piece.seek(0, os.SEEK_END)
    piece.seek(0)
    return size


def _deflate(data: bytes) -> bytes:
    return zlib.compress(data, _LEVEL, -zlib.MAX_WBITS)


_deflate_common = sized_cache(2 * MB, 64, len)(_deflate)
"""Most of an extract's parts are the same in the next one."""
