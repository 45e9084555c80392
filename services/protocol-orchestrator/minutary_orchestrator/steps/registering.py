"""Prepares what a version puts in the register."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

import structlog

from minutary.documents import jobs
from minutary.documents.extract_builder import ExtractBuilder
from minutary.errors import Refusal, WorkerLost
from minutary.meeting import Meeting, Question, count_votes
from minutary.meeting.action_ids import action_ids
from minutary.meeting.model import file_of
from minutary.register.entries import ActionEntry, DecisionSource, Entry, Wording
from minutary_orchestrator.steps.merging import QUESTIONS_PER_TIME_LIMIT

log = structlog.get_logger()


async def make_entry(
    builder: ExtractBuilder, agenda_id: UUID, blocks: Sequence[Path | None]
) -> Entry:
    """`blocks` are on disk, in the agenda's order; None for one that is lost.

    Text that can't be read stops no protocol: the entry is then partial, and is tried again later.
    """
    meeting, is_partial = builder.snapshot.meeting, None in blocks
    sources = await asyncio.to_thread(_sources, meeting, blocks)
    try:
        wordings = await _read(builder, sources)
    except (Refusal, WorkerLost) as error:
        log.warning("the drafts' text can't be read for the register", code=error.code.value)
        wordings, is_partial = tuple(source.wording([]) for source in sources), True
    for question, wording in zip(meeting.questions, wordings, strict=True):
        if wording.is_cut:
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


def _sources(meeting: Meeting, blocks: Sequence[Path | None]) -> list[DecisionSource]:
    return [
        DecisionSource(q.title, q.kind, _typed(meeting, q), block, file_of(q.discussion))
        for q, block in zip(meeting.questions, blocks, strict=True)
    ]


def _typed(meeting: Meeting, question: Question) -> list[str]:
    """What the meeting's own file says was decided."""
    of_motions = (text for motion in question.motions for text in (motion.title, motion.decision))
    election = question.election and count_votes(meeting, question).election
    return list(
        filter(None, [question.decision, *of_motions, *(election.elected if election else ())])
    )
