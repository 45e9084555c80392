"""Fills a template, inserts the drafts or blocks, and writes the Word file."""

from collections.abc import Callable, Mapping, Set
from itertools import dropwhile
from pathlib import Path
from typing import BinaryIO

from minutary.documents import subjects, variables
from minutary.documents.compiled_templates import content_left_out
from minutary.documents.coverage import require_printed
from minutary.documents.keep_with_next import keep_before_marks
from minutary.documents.output_warnings import shortfall_warning
from minutary.documents.templating.renumbering import with_unnumbered_heading
from minutary.documents.templating.template import Template
from minutary.errors import Problem
from minutary.word import BODY, Fragment, slot
from minutary.word.headings import one_level_down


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
    items = context.questions if isinstance(context, variables.ProtocolContext) else ()
    in_sections = {item.block.slot for item in dropwhile(lambda item: not item.section, items)}
    unprinted = set(required)
    with template.naming_errors(question):
        frame, stories, properties = template.fill(context, _contents(context, in_sections))
        require_printed(template, subjects.of_document(context), question, stories[BODY])
        stories[BODY], kept = keep_before_marks(stories[BODY], inserts)
        if annexes:
            text, last_section, end = stories[BODY].rpartition("<w:sectPr")
            stories[BODY] = "".join((text, *map(slot, annexes), last_section, end))

        def insert(name: str) -> Fragment:
            unprinted.discard(name)
            found = with_unnumbered_heading(kept(name)) if template.numbers_headings else kept(name)
            return one_level_down(found) if name in in_sections else found

        shortfalls = frame.write(stories, insert, out, title, properties)
        if unprinted:
            raise template.refusal(
                content_left_out("extract" if question else "protocol"), question
            )
    numbers = {item.block.slot: item.number for item in items} | dict(annexes)
    return [shortfall_warning(kind, numbers.get(at, question)) for kind, at in shortfalls.items()]


def _contents(
    context: variables.ExtractContext | variables.ProtocolContext, in_sections: Set[str]
) -> dict[str, tuple[str, str, int]]:
    """Each question's label, title and level, by the bookmark around its block."""
    if isinstance(context, variables.ExtractContext):
        return {context.block.bookmark: (context.question.label, context.question.title, 1)}
    return {
        item.block.bookmark: (item.label, item.title, 2 if item.block.slot in in_sections else 1)
        for item in context.questions
    }
