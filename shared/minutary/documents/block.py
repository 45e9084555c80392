"""One question's block. The extract and the protocol both print it, so they read the same."""

from minutary.documents import variables as shown
from minutary.documents.drafts import DECISION, Drafts
from minutary.documents.templates import left_out
from minutary.documents.templating.tags import TagError
from minutary.word import BODY, Fragment, slot

BINDING = ("adopted", "external")


def make_block(meeting: shown.Meeting, question: shown.Question, drafts: Drafts) -> Fragment:
    template = drafts.template
    with template.blamed(question.number):
        stories = template.fill(shown.BlockPage(meeting, question))
        binding = DECISION in drafts.fragments and question.outcome in BINDING
        if binding and slot(DECISION) not in stories[BODY]:
            raise TagError(left_out("block"))
        return template.frame.fragment(stories, drafts.fragments)
