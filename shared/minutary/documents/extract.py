"""Makes a regular question's extract, and its block for the protocol."""

from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from minutary.documents import variables
from minutary.documents.brief import QuestionBrief
from minutary.documents.compiled_templates import compiled_template, unprinted_corrections
from minutary.documents.description import Description
from minutary.documents.made_extract import MadeExtract
from minutary.documents.render import write_document
from minutary.documents.slots import DECISION
from minutary.documents.template_set import TemplateSet
from minutary.documents.templating.values import Insert, KeepWithPrevious
from minutary.errors import Problem
from minutary.limits import Limits
from minutary.meeting.readers.language_catalogue import load_catalogue
from minutary.word import Fragment
from minutary.word.first_format import in_first_format

__all__ = ["MadeExtract", "make_extract"]

BLOCK = Insert("block", bookmark=DECISION)


def make_extract(
    brief: QuestionBrief, kit: TemplateSet, files: Mapping[str, bytes], limits: Limits
) -> MadeExtract:
    """Fills the extract and block templates. `files` holds the question's files, by id."""
    whole = Description.of(brief, kit, files, limits)
    shown, block, extract = whole.in_extract(), whole.block(), BytesIO()
    annexes = {f"annex-{at}": each for at, each in enumerate(whole.attachments.annexes)}
    excerpt = block if shown is whole else shown.block()
    warnings = write_extract(
        variables.ExtractContext(shown.meeting, shown.question, BLOCK, KeepWithPrevious()),
        (whole.drafts.fragments | annexes | {BLOCK.slot: excerpt}).__getitem__,
        list(annexes),
        kit,
        extract,
        limits,
    )
    stored = (
        in_first_format(block) if kit.of_first_release else whole.attachments.stored_with(block)
    )
    return MadeExtract(extract.getvalue(), stored, (*whole.drafts.warnings, *warnings))


def write_extract(
    context: variables.ExtractContext,
    inserts: Callable[[str], Fragment],
    annexes: Sequence[str],
    templates: TemplateSet,
    out: Path | BinaryIO,
    limits: Limits,
) -> list[Problem]:
    """Fills the extract's template, with the slots named in `annexes` after it."""
    template, meeting = compiled_template(templates, "extract", limits), context.meeting
    words, number = load_catalogue(meeting.language, templates.catalogue), context.question.number
    shortfalls = write_document(
        template,
        context,
        inserts,
        out,
        title=words.say("Extract from minutes No. {number}", number=meeting.number),
        required={context.block.slot},
        annexes=dict.fromkeys(annexes, number),
    )
    return [*shortfalls, *unprinted_corrections(template, meeting, number)]
