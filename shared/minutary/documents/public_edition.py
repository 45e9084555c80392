"""Assembles the public edition: the protocol without what was taken in closed session.

Restricted questions are taken out of the meeting before any template sees it, and their stored
blocks are never opened, so no template can print anything of them.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from minutary.documents.captions import Captions
from minutary.documents.protocol import assemble_protocol
from minutary.documents.template_context import label
from minutary.documents.template_set import TemplateSet
from minutary.limits import Limits
from minutary.meeting import Correction, Meeting, Question
from minutary.meeting.corrections import StoredCorrection, printed_in_public
from minutary.meeting.readers.language_catalogue import Catalogue, load_catalogue


def assemble_public_edition(
    meeting: Meeting,
    templates: TemplateSet,
    blocks: Sequence[Path],
    files: Mapping[str, bytes],
    out: Path,
    limits: Limits,
    corrections: Sequence[StoredCorrection] = (),
    form_as_stated: bool = False,
) -> None:
    """Takes what `assemble_protocol` does, but with the meeting's own correction as the last."""
    words = load_catalogue(meeting.language, templates.catalogue)
    printed = _public_corrections(meeting, corrections, words)
    public = meeting.with_only(tuple(_public_agenda(meeting.questions, words)))
    public = public.model_copy(update={"correction": printed[-1] if printed else None})
    captions, blocks = Captions(meeting.language, templates.catalogue, limits), list(blocks)
    for at, question in enumerate(public.questions):
        if question.restricted:
            line = words.say("This item was part of the closed session.")
            closed = captions.make("closed", f"{label(question)} {question.title}", line)
            blocks[at] = out.with_name(f"closed-{at}")
            blocks[at].write_bytes(closed.to_bytes())
    assemble_protocol(
        public, templates, blocks, files, out, limits, printed[:-1], form_as_stated, public=True
    )


def public_sections(questions: Sequence[Question], words: Catalogue) -> Iterator[str | None]:
    """The heading that begins at each question. It is hidden unless an open one is under it."""
    section_of, section = [], None
    for at, question in enumerate(questions):
        section = at if question.section else section
        section_of.append(section)
    shown = {at for at, each in zip(section_of, questions, strict=True) if not each.restricted}
    for at, question in enumerate(questions):
        hidden = question.section and at not in shown
        yield words.say("Closed session") if hidden else question.section


def _public_agenda(questions: Sequence[Question], words: Catalogue) -> Iterator[Question]:
    for question, section in zip(questions, public_sections(questions, words), strict=True):
        if not question.restricted:
            yield question
            continue
        yield Question(
            number=question.number,
            title=question.public_title or words.say("Closed item"),
            section=section,
            restricted=True,
            # Any other outcome would have its votes counted. No template is given this one.
            outcome="noted",
        )


def _public_corrections(
    meeting: Meeting, corrections: Sequence[StoredCorrection], words: Catalogue
) -> list[Correction]:
    restricted = {question.key for question in meeting.questions if question.restricted}
    return [
        Correction(date=each.date, reason=each.reason or words.say("stated in the full minutes"))
        for each in printed_in_public(corrections, restricted)
    ]
