"""Makes one question's block. The extract and the protocol both print it, so they agree."""

from minutary.documents import subjects, variables
from minutary.documents.builtin import is_builtin_block
from minutary.documents.compiled_templates import content_left_out
from minutary.documents.coverage import require_printed
from minutary.documents.decision_label import without_repeated_label
from minutary.documents.drafts import Drafts
from minutary.documents.keep_with_next import keep_before_marks
from minutary.documents.template_set import TemplateSet
from minutary.documents.templating.values import Insert, KeepWithPrevious
from minutary.word import BODY, Fragment

BINDING = ("adopted", "external")


def make_block(
    meeting: variables.Meeting, question: variables.Question, templates: TemplateSet, drafts: Drafts
) -> Fragment:
    template = drafts.template
    # Whoever restyles only the protocol expects the questions in it to follow.
    unedited = is_builtin_block(templates.block, meeting.language, templates.catalogue)
    with template.naming_errors(question.number):
        frame, stories, _ = template.fill(
            variables.BlockContext(meeting, question, KeepWithPrevious())
        )
        needed = subjects.of_block(meeting, question)
        require_printed(template, needed, question.number, stories[BODY])
        puts: tuple[variables.Question | variables.Motion, ...] = (question, *question.motions)
        binding = (put.decision for put in puts if put.outcome in BINDING)
        if any(isinstance(text, Insert) and text.xml() not in stories[BODY] for text in binding):
            raise template.refusal(content_left_out("block"), question.number)
        stories[BODY] = without_repeated_label(stories[BODY], drafts.self_labelled)
        stories[BODY], inserts = keep_before_marks(stories[BODY], drafts.fragments.__getitem__)
        return frame.fragment(stories, inserts, borrow_styles=unedited)
