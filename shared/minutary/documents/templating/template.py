"""A Word template, compiled once and filled any number of times."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from traceback import walk_tb
from typing import Any

import jinja2
from jinja2 import nodes
from lxml import etree

from minutary.documents.templating import values
from minutary.documents.templating.mending import mended
from minutary.documents.templating.sandbox import Allowance, Sandbox, allowance
from minutary.documents.templating.source import Source, broken, jinja_source
from minutary.documents.templating.spelling import misspellings
from minutary.documents.templating.tags import TagError
from minutary.documents.wording import WORDINGS
from minutary.errors import ErrorCode, Problem, Problems, Refusal
from minutary.limits import Limits
from minutary.word import BODY, Frame

# These hand the template's own XML to filters, which may cut it anywhere.
_CAPTURES = (nodes.Macro, nodes.CallBlock, nodes.FilterBlock, nodes.AssignBlock)


@dataclass(frozen=True)
class _Story:
    source: Source
    tree: nodes.Template
    program: jinja2.Template
    captures: bool


class Template:
    """`page` is the dataclass of its variables, and `origin` its name in messages.

    Raises `Problems` with every mistake that can be seen without running it.
    """

    def __init__(self, content: bytes, page: type, origin: str, limits: Limits) -> None:
        self._origin = origin
        self._stories: dict[str, _Story] = {}
        try:
            self.frame = Frame.open(content, limits)
        except Refusal as reason:
            raise self.refusal(reason.message.removesuffix(".")) from None
        mistakes = [
            mistake
            for name, xml in self.frame.stories.items()
            if "{" in xml or name == BODY
            for mistake in self._compile(name, xml, page)
        ]
        if mistakes:
            raise Problems([self._problem(mistake) for mistake in dict.fromkeys(mistakes)])

    def fill(self, page: Any) -> dict[str, str]:
        """The stories, ready for the frame."""
        allowance.set(Allowance())
        return {name: self._run(story, vars(page)) for name, story in self._stories.items()}

    def mentions(self, name: str) -> bool:
        """Whether the body uses a variable or an attribute with this name."""
        tree = self._stories[BODY].tree
        return any(used.name == name for used in tree.find_all(nodes.Name)) or any(
            used.attr == name for used in tree.find_all(nodes.Getattr)
        )

    def refusal(self, reason: str, question: str | None = None) -> Refusal:
        return Problems([self._problem(reason, question)])

    @contextmanager
    def blamed(self, question: str | None = None) -> Iterator[None]:
        """Name this template, and the question it was filled for, in an error that is its own."""
        try:
            yield
        except TagError as error:
            raise self.refusal(str(error), question) from None
        except Refusal as reason:
            if reason.code is not ErrorCode.TEMPLATE_ERROR or isinstance(reason, Problems):
                raise
            raise self.refusal(reason.message.removesuffix("."), question) from None

    def _problem(self, reason: str, question: str | None = None) -> Problem:
        subject = f"Question {question}, template" if question else "Template"
        message = f"{subject} {self._origin}: {reason}."
        code = ErrorCode.TEMPLATE_ERROR
        return Problem(code=code, message=message, question=question, file=self._origin)

    def _compile(self, name: str, xml: str, page: type) -> list[str]:
        """Returns the mistakes."""
        mistakes: list[TagError] = []
        try:
            if source := jinja_source(xml, mistakes):
                mistakes += self._add_story(name, source, page)
        except (RecursionError, SyntaxError, MemoryError):
            mistakes.append(TagError("its tags are nested too deeply"))
        return list(map(str, mistakes))

    def _add_story(self, name: str, source: Source, page: type) -> list[TagError]:
        sandbox = _sandbox()
        try:
            tree = sandbox.parse_metered(source.text)
            if found := list(misspellings(tree, page, sandbox.filters)):
                return [TagError(reason, source.near(line)) for line, reason in sorted(found)]
            program = sandbox.from_string(tree)
        except jinja2.TemplateSyntaxError as error:
            return [broken(error, source.near(error.lineno))]
        self._stories[name] = _Story(source, tree, program, any(tree.find_all(_CAPTURES)))
        return []

    def _run(self, story: _Story, variables: dict[str, Any]) -> str:
        try:
            xml = story.program.render(variables)
        except Exception as error:  # a template's expression can raise anything
            near = story.source.near(_line(error, story.program))
            raise TagError(_reason(error), near) from None
        try:
            if story.captures:
                etree.fromstring(xml.encode(), etree.XMLParser(resolve_entities=False))
            return mended(xml, story.source.reshapes_tables)
        except etree.XMLSyntaxError:
            raise TagError("a macro, filter or set block breaks the document's XML") from None


@cache
def _sandbox() -> Sandbox:
    return Sandbox(
        {
            "as_text": values.as_text,
            "as_paragraphs": values.as_paragraphs,
            "as_colour": values.as_colour,
            "sentence": values.sentence,
            "plural": _plural,
            **dict.fromkeys(("e", "escape", "safe"), _unchanged),
        }
    )


def _plural(count: Any, *forms: str) -> str:
    """Two forms are English, and three Russian."""
    if len(forms) not in (2, 3):
        raise jinja2.TemplateRuntimeError("plural takes two forms, or three in Russian")
    return WORDINGS["ru" if len(forms) == 3 else "en"].plural(int(count), *forms)


def _unchanged(value: Any) -> Any:
    return value


def _line(error: Exception, program: jinja2.Template) -> int | None:
    """Jinja rewrites a traceback so that its frames have the template's line numbers."""
    frames = walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == program.filename]
    return lines[-1] if lines else None


def _reason(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "a macro or a loop calls itself without end"
    return str(error).replace("'dict object' has no attribute", "no value was given for")
