"""Describes the agenda for the notice, which may be posted up and so hides closed items."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from minutary.documents.papers.variables import NoticeItem
from minutary.documents.public_edition import public_sections
from minutary.documents.template_context import ContextBuilder, label
from minutary.meeting import Question


def notice_items(questions: Sequence[Question], builder: ContextBuilder) -> Iterator[NoticeItem]:
    for question, section in zip(
        questions, public_sections(questions, builder.catalogue), strict=True
    ):
        yield _item(question, section or "", builder)


def _item(question: Question, section: str, builder: ContextBuilder) -> NoticeItem:
    number = question.number
    if question.restricted:
        title = question.public_title or builder.catalogue.say("Closed item")
        return NoticeItem(number, label(question), title, section, True, "", (), (), {})
    candidates = question.election.candidates if question.election else ()
    return NoticeItem(
        number=number,
        label=label(question),
        title=question.title,
        section=section,
        restricted=False,
        speaker=builder.names.named(question.speaker),
        candidates=tuple(candidate.name for candidate in candidates),
        attachments=tuple(
            each.title or PurePosixPath(each.file_id).name for each in question.attachments
        ),
        extra=question.extra,
    )
