"""A Word template, compiled once and filled any number of times."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from lxml import etree

from minutary.documents.templating.budget import Budget, budget
from minutary.documents.templating.bytecode import BytecodeFile
from minutary.documents.templating.compiled_part import CompiledPart, compile_part, parse
from minutary.documents.templating.contents import (
    CONTENTS,
    mark_contents,
    start_on_its_own_page,
    write_contents,
)
from minutary.documents.templating.links import (
    move_addresses_in,
    move_addresses_out,
    tagged_addresses,
)
from minutary.documents.templating.page_width import follow_page
from minutary.documents.templating.parts import (
    EditedPackage,
    part_of,
    parts_with_text,
    relationships_part,
)
from minutary.documents.templating.places import places_in
from minutary.documents.templating.renumbering import MARK, numbers_headings, renumber
from minutary.documents.templating.tags import TAG, TagError
from minutary.errors import ErrorCode, Problem, Problems, Refusal
from minutary.limits import Limits
from minutary.locales.messages import located, message
from minutary.word import BODY, Frame
from minutary.word.namespaces import DECLARATION, W
from minutary.word.numbering import Numbering
from minutary.word.package import Package
from minutary.word.parsing import serialise
from minutary.word.properties import read_properties
from minutary.word.source import WordFile
from minutary.word.tree import Element, first

PROPERTIES = "properties"
"""Stands for a part: the document's properties that have tags, from whichever part has each."""


class FilledTemplate(NamedTuple):
    frame: Frame
    """The template's frame, or one like it that has this filling's links, lists and labels."""
    stories: dict[str, str]
    properties: dict[str, str]


class Template:
    """`context_type` is the dataclass of its variables, and `origin` its name in messages.

    A block's document properties are not used, and so not checked.
    The code of one that is `built_in` is kept on the disk, for the next process.
    Raises `Problems` with every mistake that can be seen without running it.
    """

    def __init__(
        self,
        content: bytes,
        context_type: type,
        origin: str,
        limits: Limits,
        is_block: bool = False,
        built_in: bool = False,
    ) -> None:
        self._content, self._origin, self._limits = content, origin, limits
        self._context_type, self._is_block = context_type, is_block
        self._programs: dict[str, CompiledPart] = {}
        self._addresses: dict[str, dict[str, str]] = {}
        mistakes: list[TagError] = []
        try:
            self.frame = Frame.open(content, limits)
            self._word = WordFile(Package(content, limits))
            parts = {**self._stories(mistakes), **self._other_parts()}
            for name, root in parts.items():
                kept = BytecodeFile(content, name, context_type) if built_in else None
                if program := compile_part(root, context_type, self._word, mistakes, kept):
                    self._programs[name] = program
        except Refusal as reason:
            raise self.refusal(reason.message) from None
        if mistakes:
            raise Problems([self._problem(each) for each in dict.fromkeys(map(str, mistakes))])
        self.numbers_headings = numbers_headings(self._word.styles)

    def fill(
        self, context: Any, contents: Mapping[str, tuple[str, str, int]] | None = None
    ) -> FilledTemplate:
        """`contents` has each question's label, title and level, by its block's bookmark."""
        budget.set(Budget())
        roots = {name: program.run(vars(context)) for name, program in self._programs.items()}
        properties = {str(each.tag): each.text or "" for each in roots.pop(PROPERTIES, ())}
        self._finish_body(roots, contents or {})
        changes: dict[str, bytes] = {}
        for name, addresses in self._addresses.items():
            part = part_of(name, self._word)
            own = self._word.package.relationships(part)
            kept = {key: each for key, each in own.items() if key not in addresses}
            changes |= relationships_part(part, {**kept, **move_addresses_out(roots[name])})
        written = {name: DECLARATION + serialise(root) for name, root in roots.items()}
        stories = {name: written.pop(name).decode() for name in roots if name in self.frame.stories}
        frame = self.frame
        if changes := changes | written:
            frame = Frame(EditedPackage(self._content, self._limits, changes))
        return FilledTemplate(frame, stories, properties)

    def mentions(self, name: str) -> bool:
        """Whether the body uses a variable or an attribute with this name."""
        return name in self._programs[BODY].names

    def warnings(self) -> list[Problem]:
        """Returns a warning for each condition that comes out the same for every meeting."""
        reasons = (
            str(each)
            for part in self._programs.values()
            for each in part.warnings(self._context_type)
        )
        code = {"code": "TEMPLATE_CONDITION"}
        return [self._problem(each).model_copy(update=code) for each in dict.fromkeys(reasons)]

    def refusal(self, reason: str, question: str | None = None) -> Refusal:
        return Problems([self._problem(reason, question)])

    @contextmanager
    def naming_errors(self, question: str | None = None) -> Iterator[None]:
        """Makes a template error raised inside name this template and the question."""
        try:
            yield
        except TagError as error:
            raise self.refusal(str(error), question) from None
        except Refusal as reason:
            if reason.code is not ErrorCode.TEMPLATE_ERROR or isinstance(reason, Problems):
                raise
            raise self.refusal(reason.message, question) from None

    def _problem(self, reason: str, question: str | None = None) -> Problem:
        where = message("template.place", "Template {file}", file=self._origin)
        if question:
            where = message(
                "template.place_in_question",
                "Question {question}, template {file}",
                question=question,
                file=self._origin,
            )
        text, code = located(where, reason), ErrorCode.TEMPLATE_ERROR
        return Problem(code=code, message=text, question=question, file=self._origin)

    def _stories(self, mistakes: list[TagError]) -> dict[str, Element]:
        """The body, and the other stories that may have tags, ready to be compiled."""
        roots = {}
        for name, xml in self.frame.stories.items():
            addresses = tagged_addresses(
                self._word.package.relationships(part_of(name, self._word))
            )
            if addresses:
                self._addresses[name] = addresses
            if name == BODY or addresses or "{" in xml or "%7b" in xml.lower():
                roots[name] = parse(xml)
                move_addresses_in(roots[name], addresses)
        follow_page(_body(roots), self._word.styles)
        mistakes += mark_contents(_body(roots))
        return roots

    def _other_parts(self) -> dict[str, Element]:
        """The charts, diagrams, lists and properties that have tags."""
        package = self._word.package
        owners = (part_of(name, self._word) for name in self.frame.stories)
        names = [name for owner in owners for name in parts_with_text(package, owner)]
        if not self._is_block and (custom := package.related("", "custom-properties")):
            names.append(custom)
        roots = {name: package.parse_story(name) for name in names if b"{" in package.read(name)}
        roots[PROPERTIES] = etree.Element(PROPERTIES)
        for name, text in {} if self._is_block else read_properties(package).items():
            if TAG.search(text):
                etree.SubElement(roots[PROPERTIES], name).text = text
        return {
            name: parse(serialise(root).decode()) for name, root in roots.items() if _has_tags(root)
        }

    def _finish_body(
        self, roots: dict[str, Element], contents: Mapping[str, tuple[str, str, int]]
    ) -> None:
        """Number its lists, adding to `roots` if that takes new ones, and write its contents."""
        body, styles = _body(roots), self._word.styles
        if self._is_block:
            start_on_its_own_page(body)
        if first(body, MARK, CONTENTS) is None:
            return
        part = self._word.part("numbering") or ""
        numbering = Numbering(roots.get(part, self._word.numbering.root), styles)
        if (renumbered := renumber(body, numbering, styles)) is not None:
            roots[part], numbering = renumbered, Numbering(renumbered, styles)
        write_contents(body, contents, numbering, styles)


def _body(roots: dict[str, Element]) -> Element:
    return next(roots[BODY].iterchildren(W + "body"))


def _has_tags(root: Element) -> bool:
    return any(TAG.search("".join(place.read())) for place in places_in(root))
