"""Reads a posted form as a stream: its fields at once, and its files only when asked for.

Starlette would take in every file before anyone had checked the sender's rights.
"""

from collections import deque
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Self

from fastapi import Request
from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header

from minutary.limits import MB
from minutary.locales.messages import message
from minutary_gateway.rejection import invalid

MAX_FIELD_BYTES = 4 * MB


@dataclass(frozen=True)
class PartHeaders:
    """The start of a field, or of a file if it has a `filename`."""

    name: str
    filename: str | None


@dataclass(frozen=True)
class PostedFile:
    name: str
    """The name of the form's input."""
    path: str
    """The file's name, with its folders if a whole folder was chosen."""
    content: AsyncIterator[bytes]


@dataclass
class PostedForm:
    _events: AsyncIterator[PartHeaders | bytes]
    _part: PartHeaders | None = None
    fields: dict[str, str] = field(default_factory=dict)
    """The fields that come before the first file, and any others once `files` has passed them."""
    _room: int = MAX_FIELD_BYTES

    @classmethod
    async def read(cls, request: Request) -> Self:
        form = cls(_events(request))
        await form._skip()
        await form._read_fields()
        return form

    def number(self, name: str) -> int:
        if not (value := self.fields.get(name, "")).isdecimal() or len(value) > 9:
            raise invalid(
                message(
                    "console.form.not_a_number", "The form's {name} is not a number.", name=name
                )
            )
        return int(value)

    async def files(self) -> AsyncIterator[PostedFile]:
        """Yields the chosen files. Each must be read before the next is taken."""
        while part := self._part:
            if part.filename:
                yield PostedFile(part.name, part.filename, self._content())
            if self._part is part:
                await self._skip()
            await self._read_fields()

    async def _read_fields(self) -> None:
        while (part := self._part) and part.filename is None:
            value = await read_limited(self._room, self._content())
            self._room -= len(value) + len(part.name) + 1
            if self._room < 0:
                raise invalid(message("console.form.too_large", "The form is too large."))
            self.fields[part.name] = value.decode(errors="replace")

    async def _content(self) -> AsyncIterator[bytes]:
        while isinstance(event := await anext(self._events, None), bytes):
            yield event
        self._part = event

    async def _skip(self) -> None:
        async for _ in self._content():
            pass


async def read_limited(limit: int, content: AsyncIterator[bytes]) -> bytes:
    """Reads until `limit` is passed, so a result over `limit` means the content is too long."""
    buffer = bytearray()
    async for piece in content:
        buffer += piece
        if len(buffer) > limit:
            break
    return bytes(buffer)


async def _events(request: Request) -> AsyncIterator[PartHeaders | bytes]:
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind != b"multipart/form-data" or not options.get(b"boundary"):
        raise invalid(
            message(
                "console.form.not_multipart", "The console takes its forms as multipart/form-data."
            )
        )
    try:
        parts = _EventQueue(options[b"boundary"])
        async for piece in request.stream():
            parts.parser.write(piece)
            while parts.events:
                yield parts.events.popleft()
    except FormParserError:
        raise invalid(
            message("console.form.damaged", "The form arrived damaged. Send it again.")
        ) from None
    if not parts.ended:
        raise invalid(message("console.form.cut_short", "The form was cut short. Send it again."))


class _EventQueue:
    """Turns the parser's callbacks into a queue."""

    def __init__(self, boundary: bytes) -> None:
        self.events: deque[PartHeaders | bytes] = deque()
        self.ended = False
        self._name, self._value = bytearray(), bytearray()
        self._headers: dict[bytes, bytes] = {}
        self.parser = MultipartParser(
            boundary,
            {
                "on_header_field": lambda data, start, end: self._name.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._value.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_headers_finished": self._begin_content,
                "on_part_data": lambda data, start, end: self.events.append(bytes(data[start:end])),
                "on_end": self._end,
            },
        )

    def _end_header(self) -> None:
        self._headers[bytes(self._name).lower()] = bytes(self._value)
        self._name, self._value = bytearray(), bytearray()

    def _begin_content(self) -> None:
        _, options = parse_options_header(self._headers.get(b"content-disposition"))
        named = {key: value.decode(errors="replace") for key, value in options.items()}
        self.events.append(PartHeaders(named.get(b"name", ""), named.get(b"filename")))
        self._headers.clear()

    def _end(self) -> None:
        self.ended = True
