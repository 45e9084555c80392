"""One question's block. The extract and the protocol both print it, so they read the same."""

from minutary.documents import variables as shown
from minutary.documents.builtin import is_builtin_block
from minutary.documents.compiled_templates import content_left_out
from minutary.documents.drafts import DECISION, Drafts
from minutary.documents.keep_with_next import keep_before_marks
from minutary.documents.labels import without_repeated_label
from minutary.documents.template_set import TemplateSet
from minutary.documents.templating.values import KeepWithPrevious
from minutary.word import BODY, Fragment, slot

BINDING = ("adopted", "external")


def make_block(
    meeting: shown.Meeting, question: shown.Question, kit: TemplateSet, drafts: Drafts
) -> Fragment:
    template = drafts.template
    # Whoever restyles only the protocol expects the questions in it to follow.
    unedited = is_builtin_block(kit.block, meeting.language, kit.catalogue)
    with template.blamed(question.number):
        frame, stories, _ = template.fill(shown.BlockPage(meeting, question, KeepWithPrevious()))
        binding = DECISION in drafts.fragments and question.outcome in BINDING
        if binding and slot(DECISION) not in stories[BODY]:
            raise template.refusal(content_left_out("block"), question.number)
        stories[BODY] = without_repeated_label(stories[BODY], drafts.self_labelled)
        stories[BODY], inserts = keep_before_marks(stories[BODY], drafts.fragments.__getitem__)
        return frame.fragment(stories, inserts, borrow_styles=unedited)
