"""Fills a template, inserts the drafts or blocks, and writes the Word file."""

from collections.abc import Callable, Mapping, Set
from pathlib import Path
from typing import BinaryIO

from minutary.documents import variables
from minutary.documents.compiled_templates import content_left_out
from minutary.documents.keep_with_next import keep_before_marks
from minutary.documents.output_warnings import shortfall_warning
from minutary.documents.templating.renumbering import with_unnumbered_heading
from minutary.documents.templating.template import Template
from minutary.errors import Problem
from minutary.word import BODY, Fragment, slot


def write_document(
    template: Template,
    context: variables.ExtractContext | variables.ProtocolContext,
    inserts: Callable[[str], Fragment],
    out: Path | BinaryIO,
    *,
    title: str,
    required: Set[str],
    annexes: Mapping[str, str],
) -> list[Problem]:
    """Returns warnings. Refuses a template that does not print each of the `required` slots.

    `annexes` has the slots that follow the template's own text, each with its question's number.
    """
    question = context.question.number if isinstance(context, variables.ExtractContext) else None
    unprinted = set(required)
    with template.naming_errors(question):
        frame, stories, properties = template.fill(context, _contents(context))
        stories[BODY], kept = keep_before_marks(stories[BODY], inserts)
        if annexes:
            text, last_section, end = stories[BODY].rpartition("<w:sectPr")
            stories[BODY] = "".join((text, *map(slot, annexes), last_section, end))

        def insert(name: str) -> Fragment:
            unprinted.discard(name)
            return with_unnumbered_heading(kept(name)) if template.numbers_headings else kept(name)

        shortfalls = frame.write(stories, insert, out, title, properties)
        if unprinted:
            raise template.refusal(
                content_left_out("extract" if question else "protocol"), question
            )
    items = context.questions if isinstance(context, variables.ProtocolContext) else ()
    numbers = {item.block.slot: item.number for item in items} | dict(annexes)
    return [shortfall_warning(kind, numbers.get(at, question)) for kind, at in shortfalls.items()]


def _contents(
    context: variables.ExtractContext | variables.ProtocolContext,
) -> dict[str, tuple[str, str]]:
    """Each question's label and title, by the bookmark around its block."""
    if isinstance(context, variables.ExtractContext):
        return {context.block.bookmark: (context.question.label, context.question.title)}
    return {item.block.bookmark: (item.label, item.title) for item in context.questions}
