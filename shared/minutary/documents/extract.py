"""Makes a regular question's extract, and its block for the protocol."""

from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO

from minutary.documents import variables
from minutary.documents.block import make_block
from minutary.documents.brief import QuestionBrief
from minutary.documents.compiled_templates import compiled_template, unprinted_corrections
from minutary.documents.drafts import DECISION, Drafts
from minutary.documents.made_extract import MadeExtract
from minutary.documents.render import write_document
from minutary.documents.template_context import ContextBuilder
from minutary.documents.template_set import TemplateSet
from minutary.documents.templating.values import Insert, KeepWithPrevious
from minutary.limits import Limits
from minutary.meeting import Outcome, count_votes

__all__ = ["MadeExtract", "make_extract"]

BLOCK = Insert("block", bookmark=DECISION)


def make_extract(
    brief: QuestionBrief, kit: TemplateSet, files: Mapping[str, bytes], limits: Limits
) -> MadeExtract:
    """Fills the extract and block templates. `files` holds the question's Word files, by id."""
    question = brief.question
    builder = ContextBuilder(brief.meeting, kit.catalogue, kit.settings.roll_call)
    drafts = Drafts(
        files, kit.settings, compiled_template(kit, "block", limits), limits, question.number
    )
    adopted = count_votes(brief.meeting, question).outcome is Outcome.ADOPTED
    decision = drafts.decision(question, adopted)
    discussion = drafts.narrative("discussion", question.discussion)

    meeting = builder.particulars([question], brief.earlier_corrections)
    described = builder.question(question, decision, discussion)
    block = excerpt = make_block(meeting, described, kit, drafts)
    if discussion and not kit.settings.discussion_in_extract:
        described = replace(described, discussion="")
        excerpt = make_block(meeting, described, kit, drafts)

    extract, template = BytesIO(), compiled_template(kit, "extract", limits)
    shortfalls = write_document(
        template,
        variables.ExtractContext(meeting, described, BLOCK, KeepWithPrevious()),
        (drafts.fragments | {BLOCK.slot: excerpt}).__getitem__,
        extract,
        title=builder.catalogue.say("Extract from minutes No. {number}", number=meeting.number),
        required={BLOCK.slot},
    )
    unprinted = unprinted_corrections(template, meeting, question.number)
    warnings = (*drafts.warnings, *shortfalls, *unprinted)
    return MadeExtract(extract.getvalue(), block.to_bytes(), warnings)
