"""Checking the documents and blocks that release 1.0.0 stored, for which it recorded no hash.

Both formats carry checksums of their own. They show damage, but not one whole file put in the
place of another.
"""

import re
import zipfile
import zlib
from typing import IO

_BLOCK_HEADING = re.compile(rb"minutary-fragment \d+ ([0-9a-f]{8})\n")
_PIECE = 1024 * 1024


def is_whole(file: IO[bytes]) -> bool:
    file.seek(0)
    if heading := _BLOCK_HEADING.fullmatch(file.readline(64)):
        return _crc_of_the_rest(file) == int(heading[1], 16)
    try:
        with zipfile.ZipFile(file) as archive:
            # A package cut short after a workbook embedded in it would open as that workbook.
            starts = [entry.header_offset for entry in archive.infolist()]
            return 0 in starts and archive.testzip() is None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        return False


def _crc_of_the_rest(file: IO[bytes]) -> int:
    crc = 0
    while piece := file.read(_PIECE):
        crc = zlib.crc32(piece, crc)
    return crc
