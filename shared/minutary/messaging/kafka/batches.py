"""Unpacks fetched record batches, so that no content of one can stop its partition.

aiokafka raises at a batch that it can't unpack, without saying which, and fetches it again for
ever. It has no hook for that, so `tolerate_damage` puts these classes in place of its own.
"""

import io
import mmap
import struct
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cramjam
from aiokafka import codec
from aiokafka.consumer import fetcher
from aiokafka.errors import CorruptRecordException
from aiokafka.record.memory_records import MemoryRecords

from minutary.events.envelope import UNREADABLE
from minutary.limits import MB

# A batch begins with its first offset and the length of the rest. Its header ends with the count.
_FRAME = struct.Struct(">qi")
_HEADER = struct.Struct(">q13xh34xi")
_CODECS = (bytes, codec.gzip_decode, codec.snappy_decode, codec.lz4_decode, codec.zstd_decode)
_CODEC_BITS = 0b111
# Snappy is left out: it can't shrink anything more than some twenty times.
_STRONG_CODECS = {1: cramjam.gzip, 3: cramjam.lz4, 4: cramjam.zstd}
_MAGIC_AT = 16
MOST_UNPACKED = 100 * MB


class UnpacksTooLargeOrDamaged(Exception):
    pass


def tolerate_damage() -> None:
    fetcher.MemoryRecords = _Fetched


@dataclass(frozen=True)
class _Record:
    offset: int
    key: bytes | None
    value: bytes | None
    headers: list[tuple[str, bytes | None]]
    timestamp: int = -1
    timestamp_type: int = 0
    checksum: None = None


class _Fetched:
    """One partition's part of a fetch: whole batches, and perhaps the beginning of another."""

    def __init__(self, data: bytes) -> None:
        self._size, self._batches = len(data), deque[bytes]()
        start = 0
        while start + _FRAME.size <= len(data):
            end = start + _FRAME.size + _FRAME.unpack_from(data, start)[1]
            if not start < end <= len(data):
                break
            self._batches.append(data[start:end])
            start = end

    def size_in_bytes(self) -> int:
        return self._size

    def has_next(self) -> bool:
        return bool(self._batches)

    def next_batch(self) -> "_Batch":
        return _Batch(self._batches.popleft())


class _Batch:
    """If it is damaged, it gives one record: its own bytes, with the reason in a header."""

    def __init__(self, raw: bytes) -> None:
        self._raw, self._batch = raw, MemoryRecords(raw).next_batch()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._batch, name)

    def validate_crc(self) -> bool:
        return True  # It is checked when the records are read.

    def __next__(self) -> Any:
        return next(iter(self._batch))  # aiokafka reads a transaction's marker so.

    def __iter__(self) -> Iterator[Any]:
        try:
            return iter(self._records())
        except Exception as error:
            reason = UNREADABLE, type(error).__name__.encode()
            return iter([_Record(self._batch.next_offset - 1, None, self._raw, [reason])])

    def _records(self) -> list[Any]:
        if not self._batch.validate_crc():
            raise CorruptRecordException
        _require_bounded(self._raw)
        try:
            return list(self._batch)
        except (UnicodeDecodeError, CorruptRecordException):
            return list(_with_any_header_names(self._raw))


def _require_bounded(batch: bytes) -> None:
    """A megabyte can unpack to gigabytes, and each replica in turn would be killed for memory."""
    if batch[_MAGIC_AT] < 2:  # Before Kafka 0.11, the header was another.
        return
    _, attributes, _ = _HEADER.unpack_from(batch)
    if strong := _STRONG_CODECS.get(attributes & _CODEC_BITS):
        with mmap.mmap(-1, MOST_UNPACKED) as room:
            try:
                strong.decompress_into(batch[_HEADER.size :], room)
            except cramjam.DecompressionError:
                raise UnpacksTooLargeOrDamaged from None


def _with_any_header_names(batch: bytes) -> Iterator[_Record]:
    """Brokers accept a header's name that isn't UTF-8, and aiokafka doesn't."""
    first_offset, attributes, count = _HEADER.unpack_from(batch)
    records = io.BytesIO(_CODECS[attributes & _CODEC_BITS](batch[_HEADER.size :]))
    for _ in range(count):
        record = io.BytesIO(_bytes(records) or b"")
        _attributes, _time, offset = record.read(1), _varint(record), _varint(record)
        key, value = _bytes(record), _bytes(record)
        headers = [
            ((_bytes(record) or b"").decode(errors="replace"), _bytes(record))
            for _ in range(_varint(record))
        ]
        yield _Record(first_offset + offset, key, value, headers)


def _bytes(stream: io.BytesIO) -> bytes | None:
    length = _varint(stream)
    return None if length < 0 else stream.read(length)


def _varint(stream: io.BytesIO) -> int:
    """Seven bits to a byte, the lowest first, with the sign in the lowest bit."""
    value = 0
    for shift in range(0, 70, 7):
        (byte,) = stream.read(1)
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return (value >> 1) ^ -(value & 1)
    raise CorruptRecordException
