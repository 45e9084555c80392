"""Checks the documents and blocks that release 1.0.0 stored, for which it recorded no hash.

Both formats carry checksums of their own. They show damage, but not one whole file put in the
place of another.
"""

import os
import re
import struct
import zipfile
import zlib
from typing import IO

from minutary.files.port import CHUNK_BYTES

_BLOCK_HEADING = re.compile(rb"minutary-fragment \d+ ([0-9a-f]{8})\n")
_LOCAL_HEADER = struct.Struct("<8xH4x3L")  # The method, the CRC and the two sizes.
_END_RECORD = struct.Struct("<10xH10x")  # The number of entries.
_SIZES_FOLLOW, _SEE_ZIP64 = 0x8, 0xFFFFFFFF
_DAMAGE = zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, RuntimeError, ValueError


def is_whole(file: IO[bytes]) -> bool:
    file.seek(0)
    if heading := _BLOCK_HEADING.fullmatch(file.readline(64)):
        return _crc_of_the_rest(file) == int(heading[1], 16)
    try:
        with zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
            return (
                # A package cut short after a workbook embedded in it would open as that workbook.
                any(entry.header_offset == 0 for entry in entries)
                and len(entries) == _stated_count(file, archive)
                and all(_header_agrees(file, entry) for entry in entries)
                and archive.testzip() is None
            )
    except _DAMAGE:
        return False


def _stated_count(file: IO[bytes], archive: zipfile.ZipFile) -> int:
    """The entry count in the end record. `zipfile` misses entries after a damaged length."""
    file.seek(-_END_RECORD.size - len(archive.comment), os.SEEK_END)
    count: int = _END_RECORD.unpack(file.read(_END_RECORD.size))[0]
    return count


def _header_agrees(file: IO[bytes], entry: zipfile.ZipInfo) -> bool:
    """`zipfile` goes by the directory alone, but other readers go by each entry's own header."""
    file.seek(entry.header_offset)
    method, crc, *sizes = _LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))
    sizes_agree = _SEE_ZIP64 in sizes or sizes == [entry.compress_size, entry.file_size]
    stated_later = bool(entry.flag_bits & _SIZES_FOLLOW)
    return method == entry.compress_type and (stated_later or (crc == entry.CRC and sizes_agree))


def _crc_of_the_rest(file: IO[bytes]) -> int:
    crc = 0
    while chunk := file.read(CHUNK_BYTES):
        crc = zlib.crc32(chunk, crc)
    return crc
