"""Opens a template once, and writes documents from it with fragments in its slots."""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import cached_property
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import IO, TYPE_CHECKING, Self

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.word.capture import Capture
from minutary.word.fragment import Fragment, Inserts
from minutary.word.look import Look, body_look
from minutary.word.namespaces import W
from minutary.word.note_numbers import NoteFormat
from minutary.word.output import Output
from minutary.word.package import Package
from minutary.word.parsing import parse
from minutary.word.properties import write_properties
from minutary.word.shortfalls import Shortfall
from minutary.word.source import NOTE_KINDS, WordFile
from minutary.word.stories import StoryWriter, separate_slots_from_tables
from minutary.word.style_table import FrameStyles
from minutary.word.template import BODY, TemplateParts, part_name
from minutary.word.tree import child

if TYPE_CHECKING:
    from minutary.limits import Limits


class Frame:
    def __init__(self, package: Package) -> None:
        self._source = WordFile(package)
        self._template = TemplateParts(self._source)
        self._styles = FrameStyles(self._source.styles)
        self._note_format = NoteFormat(self._source)

    @classmethod
    def open(cls, data: bytes, limits: "Limits | None" = None) -> Self:
        """Opens a template, and removes its tracked changes, comments, macros and authors."""
        if limits is None:
            from minutary.limits import Limits

            limits = Limits()
        try:
            return cls(Package(data, limits))
        except Refusal as refusal:
            raise Refusal(ErrorCode.TEMPLATE_ERROR, refusal.message) from None

    @property
    def stories(self) -> Mapping[str, str]:
        """The XML of the body, the headers, the footers and the notes, by part name."""
        return MappingProxyType(self._template.stories)

    @cached_property
    def body_look(self) -> Look:
        return body_look(self._source.body, self._source.styles)

    def write(
        self,
        stories: Mapping[str, str],
        inserts: Inserts,
        out: str | PathLike[str] | IO[bytes],
        title: str = "",
        properties: Mapping[str, str] = MappingProxyType({}),
    ) -> dict[Shortfall, str]:
        """Write a .docx. It takes memory for one insert at a time, however many there are.

        `properties` are further document properties, and may give another title.
        Returns what Word may show wrongly, each with the name of the first slot that it affects.
        """
        template = self._template
        with (
            Path(out).open("wb") if isinstance(out, str | PathLike) else nullcontext(out) as file,
            Output(template, self._styles, self._note_format, file) as output,
        ):
            # Programs that tell a file's kind look at its first entries.
            write_properties(
                output.archive, {"title": title, **properties}, template.relationships[""]
            )
            for name, part in template.copied.items():
                output.archive.add(name, part.content_type, part.data)
            writer = StoryWriter(template, self._source.styles, output, inserts)
            writer.write(stories)
        return writer.shortfalls

    def fragment(
        self, stories: Mapping[str, str], inserts: Inserts, *, borrow_styles: bool = False
    ) -> Fragment:
        """Converts the rendered body and its inserts into a fragment for another frame.

        With `borrow_styles`, this template's own text takes the styles of the same names that the
        other frame has. Inserts keep their look either way.
        """
        try:
            root = parse(
                separate_slots_from_tables(stories.get(BODY) or self.stories[BODY]).encode()
            )
            notes = {
                kind: parse(stories[name].encode())
                for kind in NOTE_KINDS
                if (name := part_name(f"{kind}s")) in stories
            }
        except Refusal as refusal:
            reason = message(
                "word.template_broken_xml", "it gives broken XML: {reason}", reason=refusal.message
            )
            raise Refusal(ErrorCode.TEMPLATE_ERROR, reason) from None
        body = child(root, W + "body")
        assert body is not None
        fragment = Capture(self._source.with_notes(notes), set()).fragment(body, inserts)
        fragment.borrows_styles = borrow_styles
        return fragment
