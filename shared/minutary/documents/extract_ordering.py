"""Has an extract on request made from a stored version: fetches its files, and runs the job."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from minutary.documents import jobs
from minutary.documents.audience import Audience
from minutary.documents.brief import brief_for
from minutary.documents.extract_builder import ExtractBuilder, open_snapshot
from minutary.documents.extract_order import ExtractOrder, OrderedQuestion
from minutary.documents.stored_block import StoredBlock
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.files.journalled import JournalledFiles
from minutary.files.port import FileStore
from minutary.journal import Journal
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting import Kind, source_files
from minutary.record import Edition, Part
from minutary.runtime.concurrency import concurrently
from minutary.workers.pool import Pool

QUESTIONS_AT_ONCE = 8
QUESTIONS_PER_TIME_LIMIT = 50


@dataclass(frozen=True)
class ExtractOrdering:
    files: FileStore
    pool: Pool
    limits: Limits

    async def write(
        self, edition: Edition, numbers: Collection[str], audience: Audience, out: Path
    ) -> list[Problem]:
        """Writes the extract to `out`, with its sources beside it. Returns its warnings.

        The questions go in the agenda's order. One question's whole extract is the stored one.
        """
        places, files = places_of(edition, numbers), JournalledFiles(self.files, Journal())
        if audience is Audience.MEMBER and len(places) == 1:
            part = edition.parts[places[0]]
            if not await _lacks_attachments(files, part, out):
                await files.download(part.piece.extract, out)
                return []
        snapshot, templates = await open_snapshot(files, edition.snapshot)
        questions = [snapshot.meeting.questions[place] for place in places]
        prkk = [question for question in questions if question.kind is Kind.PRKK]
        if audience is Audience.OUTSIDER and prkk:
            raise _prkk_for_outsider(prkk[0].number)
        builder = ExtractBuilder(snapshot, templates, files, self.pool, self.limits)

        async def fetch(place: int) -> OrderedQuestion:
            question, folder = snapshot.meeting.questions[place], out.with_name(f"question-{place}")
            folder.mkdir()
            await files.download(edition.parts[place].piece.block, folder / "block")
            return OrderedQuestion(
                key=question.key,
                brief=brief_for(snapshot.meeting, question),
                files=await builder.word_files(question.file_ids, question.number, folder),
                block=folder / "block",
                recorded=edition.questions[place],
            )

        ordered = tuple(await concurrently(fetch, places, QUESTIONS_AT_ONCE))
        as_stated = snapshot.keeps_first_release_extracts
        order = ExtractOrder(ordered, audience, edition.corrections, as_stated)
        with source_files.working_on(", ".join(each.number for each in questions), ()):
            return await self.pool.run(
                jobs.make_ordered_extract,
                *(order, templates, out, self.limits),
                time_factor=max(1, len(places) / QUESTIONS_PER_TIME_LIMIT),
            )


def places_of(edition: Edition, numbers: Collection[str]) -> list[int]:
    """Where these questions are on the agenda, in its order. Refuses a number that is not on it."""
    places = {part.number: place for place, part in enumerate(edition.parts)}
    if (unknown := next((number for number in numbers if number not in places), None)) is not None:
        text = message(
            "api.question_not_found", 'This protocol has no question "{number}".', number=unknown
        )
        raise Refusal(ErrorCode.NOT_FOUND, text)
    if not numbers:
        text = message("extract.no_questions", "Name at least one question.")
        raise Refusal(ErrorCode.INVALID_REQUEST, text)
    return sorted({places[number] for number in numbers})


async def _lacks_attachments(files: JournalledFiles, part: Part, scratch: Path) -> bool:
    """A PRKK question's stored extract is another body's file, which knows nothing of ours."""
    if part.extract_id is not None:
        return False
    await files.download(part.piece.block, scratch)
    return StoredBlock(scratch).has_attachments


def _prkk_for_outsider(number: str) -> Refusal:
    text = message(
        "extract.prkk_for_outsider",
        "Question {question} is a PRKK question. Its text is another body's, and may name that "
        "body's members, so no outsider's extract can be made of it.",
        question=number,
    )
    return Refusal(ErrorCode.CONFLICT, text, number)
