"""Assembles the protocol from the meeting's details, its agenda and the questions' blocks."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from minutary.documents import variables
from minutary.documents.compiled_templates import compiled_template, unprinted_corrections
from minutary.documents.drafts import Drafts
from minutary.documents.render import write_document
from minutary.documents.template_context import ContextBuilder
from minutary.documents.template_set import TEMPLATES, TemplateSet
from minutary.documents.templating.values import Insert, KeepWithPrevious
from minutary.errors import Problem
from minutary.limits import Limits
from minutary.meeting import Correction, Meeting
from minutary.word import Fragment


def assemble_protocol(
    meeting: Meeting,
    templates: TemplateSet,
    blocks: Sequence[Path],
    files: Mapping[str, bytes],
    out: Path,
    limits: Limits,
    earlier_corrections: Sequence[Correction] = (),
    form_as_stated: bool = False,
) -> tuple[Problem, ...]:
    """Write the protocol to `out`, and return the warnings about its narrative and templates.

    `blocks` are in the agenda's order, and are read one at a time. `files` holds the narrative.
    """
    template = compiled_template(templates, "protocol", limits)
    builder = ContextBuilder(meeting, templates.catalogue, form_as_stated=form_as_stated)
    narrative = Drafts(files, templates.settings, template, limits)
    # Word hides a bookmark whose name starts with an underscore.
    inserts = [Insert(str(at), bookmark=f"_Question{at + 1}") for at in range(len(blocks))]
    paths = {insert.slot: path for insert, path in zip(inserts, blocks, strict=True)}
    context = variables.ProtocolContext(
        meeting=builder.particulars(meeting.questions, earlier_corrections),
        questions=tuple(
            builder.agenda_item(question, insert)
            for question, insert in zip(meeting.questions, inserts, strict=True)
        ),
        actions=tuple(action for q in meeting.questions for action in builder.actions(q)),
        opening=narrative.narrative("opening", meeting.opening),
        closing=narrative.narrative("closing", meeting.closing),
        keep_with_previous=KeepWithPrevious(),
    )

    def fragment(name: str) -> Fragment:
        if name in paths:
            return Fragment.from_bytes(paths[name].read_bytes())
        return narrative.fragments[name]

    title = builder.catalogue.say("Minutes No. {number}", number=meeting.number)
    warnings = write_document(template, context, fragment, out, title=title, required=paths.keys())
    own = (
        compiled_template(templates, name, limits)
        for name in TEMPLATES
        if name in templates.origins
    )
    conditions = (warning for each in own for warning in each.warnings())
    return (
        *narrative.warnings,
        *warnings,
        *unprinted_corrections(template, context.meeting),
        *conditions,
    )
