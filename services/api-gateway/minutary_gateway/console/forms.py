"""A posted form, read as it arrives: its fields at once, and its files only when asked for.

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

MOST_FIELD_BYTES = 4 * MB


@dataclass(frozen=True)
class PartHeaders:
    """The start of a field, or of a file if it has a `filename`."""

    name: str
    filename: str | None


@dataclass(frozen=True)
class PostedFile:
    name: str
    """Of the form's control."""
    path: str
    """With its folders, where a whole folder was chosen."""
    content: AsyncIterator[bytes]


@dataclass
class PostedForm:
    _events: AsyncIterator[PartHeaders | bytes]
    _heading: PartHeaders | None = None
    fields: dict[str, str] = field(default_factory=dict)
    """Those that come before the first file."""

    @classmethod
    async def of(cls, request: Request) -> Self:
        form, room = cls(_events(request)), MOST_FIELD_BYTES
        await form._skip()
        while (heading := form._heading) and heading.filename is None:
            value = await at_most(room, form._content())
            if (room := room - len(value) - len(heading.name) - 1) < 0:
                raise invalid(message("console.form.too_large", "The form is too large."))
            form.fields[heading.name] = value.decode(errors="replace")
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
        """Each must be read before the next is taken. A control with no file chosen gives none."""
        while heading := self._heading:
            if heading.filename:
                yield PostedFile(heading.name, heading.filename, self._content())
            if self._heading is heading:
                await self._skip()

    async def _content(self) -> AsyncIterator[bytes]:
        while isinstance(event := await anext(self._events, None), bytes):
            yield event
        self._heading = event

    async def _skip(self) -> None:
        async for _ in self._content():
            pass


async def at_most(limit: int, content: AsyncIterator[bytes]) -> bytes:
    """Stops at the first piece over `limit`, so a longer result means that it was too long."""
    held = bytearray()
    async for piece in content:
        held += piece
        if len(held) > limit:
            break
    return bytes(held)


async def _events(request: Request) -> AsyncIterator[PartHeaders | bytes]:
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind != b"multipart/form-data" or not options.get(b"boundary"):
        raise invalid(
            message(
                "console.form.not_multipart", "The console takes its forms as multipart/form-data."
            )
        )
    try:
        parts = _Parts(options[b"boundary"])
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


class _Parts:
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
