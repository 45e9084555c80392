"""Prepares what a version puts in the register."""

import asyncio
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

import structlog

from minutary.documents import jobs, wording
from minutary.documents.extract_builder import ExtractBuilder
from minutary.documents.slots import DECISION, motion_slot
from minutary.errors import Refusal, WorkerLost
from minutary.meeting import Meeting, Outcome, Question, count_votes
from minutary.meeting.action_ids import action_ids
from minutary.meeting.model import MotionKind, file_of
from minutary.meeting.readers.language_catalogue import Catalogue, load_catalogue
from minutary.register.entries import ActionEntry, DecisionSource, Entry, Wording
from minutary.register.passages import Passage
from minutary_orchestrator.steps.merging import QUESTIONS_PER_TIME_LIMIT

log = structlog.get_logger()


async def make_entry(
    builder: ExtractBuilder, agenda_id: UUID, blocks: Sequence[Path | None]
) -> Entry:
    """`blocks` are on disk, in the agenda's order; None for one that is lost.

    Text that can't be read stops no protocol: the entry is then partial, and is tried again later.
    """
    meeting, is_partial = builder.snapshot.meeting, None in blocks
    sources = await asyncio.to_thread(_sources, meeting, blocks, builder.templates.catalogue)
    try:
        wordings = await _read(builder, sources)
    except (Refusal, WorkerLost) as error:
        log.warning("the drafts' text can't be read for the register", code=error.code.value)
        wordings, is_partial = tuple(source.wording([]) for source in sources), True
    for question, each in zip(meeting.questions, wordings, strict=True):
        if each.is_cut:
            log.warning("a decision has too many words to index them all", question=question.number)
    actions = tuple(
        ActionEntry(action_id, action.id, question.number, action.text, action.owners, action.due)
        for question, ids in zip(meeting.questions, action_ids(meeting, agenda_id), strict=True)
        for action, action_id in zip(question.actions, ids, strict=True)
    )
    committee = meeting.committee.name
    return Entry(committee, meeting.number, meeting.date, wordings, actions, is_partial)


async def _read(builder: ExtractBuilder, sources: Sequence[DecisionSource]) -> tuple[Wording, ...]:
    snapshot = builder.snapshot
    of_first_release = (
        q for q in snapshot.meeting.questions if q.key not in snapshot.extract_contents
    )
    file_ids = sorted({file_of(question.discussion) or "" for question in of_first_release} - {""})
    with TemporaryDirectory(prefix="minutary-register-") as scratch:
        discussions = await builder.word_files(file_ids, None, Path(scratch))
        return await builder.pool.run(
            jobs.read_wordings,
            *(sources, builder.templates, discussions, builder.limits),
            time_factor=max(1, len(sources) / QUESTIONS_PER_TIME_LIMIT),
        )


def _sources(
    meeting: Meeting, blocks: Sequence[Path | None], own_catalogue: bytes | None
) -> list[DecisionSource]:
    catalogue = load_catalogue(meeting.language, own_catalogue)
    return [
        DecisionSource(q.title, q.kind, _typed(meeting, q, catalogue), block, file_of(q.discussion))
        for q, block in zip(meeting.questions, blocks, strict=True)
    ]


def _typed(meeting: Meeting, question: Question, catalogue: Catalogue) -> dict[str, Passage]:
    """What the meeting's own file says of each proposal, the question's own first."""
    if not (question.motions or question.election):
        return {DECISION: Passage(question.decision or "")}
    verdict = count_votes(meeting, question)

    def passage(
        texts: Iterable[str | None], outcome: Outcome | None, kind: MotionKind | None = None
    ) -> Passage:
        remarks = [wording.PARTLY_ADOPTED] if verdict.partly and question.motions else []
        if outcome and (remarks or outcome is not verdict.outcome):
            remarks.append(wording.outcome(outcome, kind, unanimous=False))
        return Passage("\n".join(filter(None, texts)), " ".join(map(catalogue.say, remarks)))

    elected = verdict.election.elected if verdict.election else ()
    taken = enumerate(zip(question.motions, verdict.motions, strict=True))
    return {DECISION: passage([question.decision, *elected], verdict.own_outcome)} | {
        motion_slot(at): passage([motion.title, motion.decision], result.outcome, motion.kind)
        for at, (motion, result) in taken
    }
