"""Makes a PRKK question's block by cutting it out of an extract that another body issued."""

from collections.abc import Mapping

from minutary.documents.block import make_block
from minutary.documents.brief import QuestionBrief
from minutary.documents.compiled_templates import compiled_template
from minutary.documents.cutting.cut import Cut
from minutary.documents.cutting.lines import AmbiguousLayout, lines_of
from minutary.documents.cutting.prkk_block import cut_by_wording, cut_marked
from minutary.documents.drafts import DECISION, Drafts
from minutary.documents.made_extract import MadeExtract
from minutary.documents.repacking import as_plain_docx
from minutary.documents.template_context import ContextBuilder
from minutary.documents.template_set import TemplateSet, TypeSettings
from minutary.errors import ErrorCode, Refusal
from minutary.limits import Limits
from minutary.locales.messages import followed_by, located, message
from minutary.word import Draft

HOW_TO_MARK = message(
    "prkk.how_to_mark",
    "In Word, select the question's text and add a bookmark named decision (Insert "
    "> Bookmark), or set prkkStart and prkkEnd in the committee type's "
    "settings.yaml.",
)


def cut_block(
    brief: QuestionBrief, templates: TemplateSet, files: Mapping[str, bytes], limits: Limits
) -> MadeExtract:
    """The extract that it returns is the PRKK file itself, as a .docx."""
    question = brief.question
    builder = ContextBuilder(brief.meeting, templates.catalogue, templates.settings.roll_call)
    if not question.prkk_extract_file_id:
        text = message(
            "prkk.no_file",
            "Question {question}: a PRKK question needs prkkExtractFileId.",
            question=question.number,
        )
        raise Refusal(ErrorCode.CONTRACT_MISMATCH, text, question.number)
    drafts = Drafts(
        files,
        templates.settings,
        compiled_template(templates, "block", limits),
        limits,
        question.number,
    )
    with drafts.opened(question.prkk_extract_file_id) as (draft, content):
        draft.ignore_headers()
        cut = _cut(draft, templates.settings)
        drafts.apply(cut, draft, question.prkk_extract_file_id, "PRKK_TRIMMED")
        decision = drafts.insert(DECISION, draft)
        extract = as_plain_docx(content)
    discussion = drafts.narrative("discussion", question.discussion)
    described = builder.question(question, decision, discussion)
    block = make_block(builder.particulars([question]), described, templates, drafts)
    return MadeExtract(extract, block.to_bytes(), tuple(drafts.warnings))


def _cut(draft: Draft, settings: TypeSettings) -> Cut:
    lines, marked = lines_of(draft.outline()), draft.marked(DECISION)
    try:
        if marked is not None:
            return cut_marked(lines, marked)
        return cut_by_wording(lines, settings.prkk_start, settings.prkk_end)
    except AmbiguousLayout as ambiguity:
        failed = message("prkk.not_cut", "the question's block can't be cut out")
        text = followed_by(located(failed, str(ambiguity)), HOW_TO_MARK)
        raise Refusal(ErrorCode.SOURCE_UNREADABLE, text) from None
