"""Cuts a PRKK question's text out of the extract that another body issued."""

from minutary.documents.cutting.cut import Cut
from minutary.documents.cutting.lines import AmbiguousLayout, lines_of
from minutary.documents.cutting.prkk_block import cut_by_wording, cut_marked
from minutary.documents.drafts import Drafts
from minutary.documents.slots import DECISION
from minutary.documents.template_set import TypeSettings
from minutary.documents.templating.values import Insert
from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import followed_by, located, message
from minutary.meeting import Question
from minutary.word import Draft

HOW_TO_MARK = message(
    "prkk.how_to_mark",
    "In Word, select the question's text and add a bookmark named decision (Insert "
    "> Bookmark), or set prkkStart and prkkEnd in the committee type's "
    "settings.yaml.",
)


def prkk_decision(question: Question, drafts: Drafts) -> tuple[Insert, bytes]:
    """Returns the slot of the text that was cut out, and the whole file as OOXML."""
    if not question.prkk_extract_file_id:
        text = message(
            "prkk.no_file",
            "Question {question}: a PRKK question needs prkkExtractFileId.",
            question=question.number,
        )
        raise Refusal(ErrorCode.CONTRACT_MISMATCH, text, question.number)
    with drafts.opened(question.prkk_extract_file_id) as (draft, content):
        draft.ignore_headers()
        cut = _cut(draft, drafts.settings)
        drafts.apply(cut, draft, question.prkk_extract_file_id, "PRKK_TRIMMED")
        return drafts.insert(DECISION, draft), content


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
