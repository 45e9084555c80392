"""Assembles the protocol from the meeting's details, its agenda and the questions' blocks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from minutary.documents import variables
from minutary.documents.compiled_templates import compiled_template, unprinted_corrections
from minutary.documents.context.attendance import has_long_roll
from minutary.documents.drafts import Drafts
from minutary.documents.render import write_document
from minutary.documents.stored_block import StoredBlock
from minutary.documents.subjects import unprinted_roll_calls
from minutary.documents.template_context import ContextBuilder, roll_calls
from minutary.documents.template_set import TEMPLATES, TemplateSet
from minutary.documents.templating.template import Template
from minutary.documents.templating.values import Insert, KeepWithPrevious
from minutary.documents.withheld import Withheld
from minutary.errors import Problem
from minutary.limits import Limits
from minutary.meeting import Correction, Meeting
from minutary.word import Fragment

NOT_TOLD = variables.Quorum(False, variables.Number(0, ""), variables.Number(0, ""), "")
"""A restricted question's quorum in the public edition."""


def assemble_protocol(
    meeting: Meeting,
    templates: TemplateSet,
    blocks: Sequence[Path],
    files: Mapping[str, bytes],
    out: Path,
    limits: Limits,
    earlier_corrections: Sequence[Correction] = (),
    form_as_stated: bool = False,
    public: bool = False,
) -> tuple[Problem, ...]:
    """Write the protocol to `out`, and return the warnings about its narrative and templates.

    `blocks` are in the agenda's order, and are read one at a time. `files` holds the narrative.
    `public` is for `assemble_public_edition`, which has emptied the restricted questions.
    """
    template = compiled_template(templates, "protocol", limits)
    roll_call = templates.settings.roll_call
    builder = ContextBuilder(meeting, templates.catalogue, roll_call, form_as_stated)
    narrative = Drafts(files, templates.settings, template, limits)
    # Word hides a bookmark whose name starts with an underscore.
    inserts = [Insert(str(at), bookmark=f"_Question{at + 1}") for at in range(len(blocks))]
    stored = [StoredBlock(path) for path in blocks]
    readers = {insert.slot: block.block for insert, block in zip(inserts, stored, strict=True)}
    required, annexes = set(readers), {}
    for at, (question, block) in enumerate(zip(meeting.questions, stored, strict=True)):
        for slot, read in block.annexes(str(at)).items():
            readers[slot], annexes[slot] = read, question.number
    items = list(map(builder.agenda_item, meeting.questions, inserts))
    annexed = _annexes_roll_calls(meeting, templates, template, limits)
    listed = _lists_holders(meeting, templates, template)
    context = variables.ProtocolContext(
        meeting=builder.particulars(meeting.questions, earlier_corrections),
        questions=tuple(
            replace(item, outcome="", quorum=NOT_TOLD, extra=Withheld())
            if public and question.restricted
            else item
            for question, item in zip(meeting.questions, items, strict=True)
        ),
        actions=tuple(action for q in meeting.questions for action in builder.actions(q)),
        opening=narrative.narrative("opening", meeting.opening),
        closing=narrative.narrative("closing", meeting.closing),
        holders=tuple(builder.attendance.holders()) if listed else (),
        roll_calls=tuple(roll_calls(items)) if annexed else (),
        public=public,
        keep_with_previous=KeepWithPrevious(),
    )

    def fragment(name: str) -> Fragment:
        if name in readers:
            return Fragment.from_bytes(readers[name]())
        return narrative.fragments[name]

    title = builder.catalogue.say("Minutes No. {number}", number=meeting.number)
    warnings = write_document(
        template, context, fragment, out, title=title, required=required, annexes=annexes
    )
    return (
        *narrative.warnings,
        *warnings,
        *unprinted_corrections(template, context.meeting),
        *unprinted_roll_calls(template, context),
        *_template_warnings(templates, limits),
    )


def _lists_holders(meeting: Meeting, templates: TemplateSet, protocol: Template) -> bool:
    is_built_in = "protocol" not in templates.origins
    return has_long_roll(meeting) if is_built_in else protocol.mentions("holders")


def _annexes_roll_calls(
    meeting: Meeting, templates: TemplateSet, protocol: Template, limits: Limits
) -> bool:
    """A block that knows of long rolls leaves its voters' names to the annex."""
    return has_long_roll(meeting) and (
        protocol.mentions("roll_calls")
        or compiled_template(templates, "block", limits).mentions("long_roll")
    )


def _template_warnings(templates: TemplateSet, limits: Limits) -> Iterator[Problem]:
    """Warns of the conditions in a committee's own templates that never vary."""
    for name in TEMPLATES:
        if name in templates.origins:
            yield from compiled_template(templates, name, limits).warnings()
