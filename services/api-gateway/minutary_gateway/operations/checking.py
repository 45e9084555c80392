"""Reads a meeting and checks its drafts and templates, as `minutary check` does."""

import re
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import structlog

from minutary.documents import jobs
from minutary.documents.file_copies import Copies
from minutary.documents.findings import Findings, FindingsByQuestion
from minutary.documents.settings import DocumentSettings
from minutary.errors import ErrorCode, Problem, WorkerExhausted, WorkerLost
from minutary.files import verified
from minutary.locales.messages import located, message
from minutary.meeting import Meeting, Reading, source_files
from minutary.meeting.plain_data import (
    Document,
    as_document,
    assign_refs,
    with_attendance_kept,
    without_refs,
)
from minutary.meeting.readers.unfinished import Storable, parse_document, read_document
from minutary.runtime.concurrency import concurrently
from minutary.store.backend import Backend
from minutary.store.revision import TEMPLATES, QuestionFindings, Revision, is_template
from minutary.store.uploads import FILES_AT_ONCE, advising_upload
from minutary.stored_file import StoredFile
from minutary_gateway.access import Caller
from minutary_gateway.operations.receiving import UnusableUpload, rejecting_bad_uploads
from minutary_gateway.operations.workers import Workers

log = structlog.get_logger()

QUESTIONS_PER_TIME_LIMIT = 50
_READING = message("api.while_reading", "Reading the meeting")
_CHECKING = message("api.while_checking", "Checking the drafts and templates")


@dataclass(frozen=True)
class Checking:
    """Opens users' files only in worker processes, which are limited in time and memory."""

    backend: Backend
    workers: Workers

    async def read(self, upload: Path, unfinished: bool) -> Storable:
        """Reads the meeting in a zip, without opening its drafts and templates."""
        return await self._read(jobs.read_upload, upload, unfinished)

    async def parse(self, content: bytes) -> Document:
        """Parses a meeting that is sent as JSON."""
        with rejecting_bad_uploads():
            return await self.workers.uploads.run(parse_document, content, self.backend.limits)

    async def read_document(
        self,
        caller: Caller,
        document: Document,
        files: Mapping[str, StoredFile],
        base: Revision | None,
    ) -> Revision:
        """Makes a revision of a document and of stored files. No draft is opened."""
        earlier = base.contents.document if base else None
        document, refs = without_refs(with_attendance_kept(document, earlier))
        catalogues = {path: file for path, file in files.items() if path.lower().endswith(".po")}
        async with self.copies(catalogues) as copies:
            read = await self._read(read_document, document, list(files), copies)
        if read.meeting is None:
            raise UnusableUpload(read.reading.problems, read.reading.legible)
        caller.require(read.meeting.committee.type)
        return revision_of(read, read.meeting, files, base, refs)

    async def upload(self, caller: Caller, upload: Path, reading: Reading) -> FindingsByQuestion:
        count = len(reading.legible.questions) if reading.legible else 0
        return await self._check(caller, reading, range(count), jobs.check_upload, upload)

    async def recheck(
        self, caller: Caller, before: Revision | None, after: Revision, new_files: Collection[str]
    ) -> Revision:
        """Checks the meeting, and the drafts of the questions that changed since `before`.

        `after` has only the findings of reading it. It is refused if a new file can't be used.
        """
        kept = _still_true(before, after) if before else {}
        found = await self._check_others(caller, after, kept)
        if before and found.numbers_matter:
            unmoved = _still_true(before, after, numbers_matter=True)
            if unmoved.keys() != kept.keys():
                kept, found = unmoved, await self._check_others(caller, after, unmoved)
        if unusable := [each for each in found.whole.problems if _is_about(each, new_files)]:
            raise UnusableUpload(unusable)
        return with_findings(after, found, kept)

    async def _check_others(
        self, caller: Caller, after: Revision, kept: Collection[int]
    ) -> FindingsByQuestion:
        """Checks the meeting, and the drafts of all questions but those at the `kept` positions."""
        meeting = after.meeting
        changed = [index for index in range(len(meeting.questions)) if index not in kept]
        named = {name for index in changed for name in meeting.questions[index].file_ids}
        unneeded = after.files.keys() - named - set(meeting.narrative_file_ids)
        reading = Reading(
            None if after.unfinished else meeting,
            list(after.problems),
            list(after.warnings),
            legible=meeting,
        )
        needed = {path: file for path, file in after.by_path.items() if path not in unneeded}
        async with self.copies(needed) as copies:
            job = jobs.check_reading, copies, reading, changed
            return await self._check(caller, reading, changed, *job)

    async def _read(self, job: Callable[..., Storable], *args: object) -> Storable:
        try:
            return await self.workers.uploads.run(job, *args, self.backend.limits)
        except WorkerExhausted as lost:
            text = located(_READING, lost.message)
            return Storable(Reading(None, [Problem(code=ErrorCode.LIMIT_EXCEEDED, message=text)]))
        except WorkerLost as lost:
            lost.message = located(_READING, lost.message)
            raise

    async def _check(
        self,
        caller: Caller,
        reading: Reading,
        positions: Collection[int],
        job: Callable[..., FindingsByQuestion],
        *args: object,
    ) -> FindingsByQuestion:
        """Runs a check in a worker. If the worker is lost, that is one more problem."""
        time_factor = max(1, len(positions) / QUESTIONS_PER_TIME_LIMIT)
        args = (*args, DocumentSettings().templates_dir, self.backend.limits)
        try:
            return await self.workers.check(caller, job, *args, time_factor=time_factor)
        except WorkerLost as lost:
            log.warning("a check was not finished", code=lost.code.value)
            unfinished = Problem(code=lost.code, message=located(_CHECKING, lost.message))
            whole = Findings([*reading.problems, unfinished], reading.warnings)
            return FindingsByQuestion(whole, dict.fromkeys(positions, Findings([unfinished], [])))

    @asynccontextmanager
    async def copies(self, files: Mapping[str, StoredFile]) -> AsyncIterator[Copies]:
        """Fetches stored files for a worker to read."""
        with TemporaryDirectory(prefix="minutary-amendment-") as scratch:
            copies = {path: Path(scratch, str(place)) for place, path in enumerate(files)}

            async def fetch(path: str) -> None:
                with advising_upload():
                    await verified.download(self.backend.files, files[path], copies[path])

            await concurrently(fetch, list(files), FILES_AT_ONCE)
            yield Copies(copies)


def revision_of(
    read: Storable,
    meeting: Meeting,
    files: Mapping[str, StoredFile],
    base: Revision | None,
    refs: list[str | None] | None = None,
) -> Revision:
    """The revision of a meeting that was read, with its questions recognised from `base`."""
    document = read.unfinished or as_document(meeting)
    named = set(meeting.file_ids)
    return Revision(
        format=2 if read.unfinished else 1,
        meeting=meeting,
        files={
            path: file for path, file in files.items() if path in named or not is_template(path)
        },
        templates={
            path.removeprefix(f"{TEMPLATES}/"): file
            for path, file in files.items()
            if is_template(path)
        },
        problems=tuple(read.reading.problems),
        warnings=tuple(read.reading.warnings),
        unfinished=read.unfinished,
        question_refs=assign_refs(document, refs or [], base.contents.document if base else None),
    )


def with_findings(
    revision: Revision, found: FindingsByQuestion, kept: Mapping[int, QuestionFindings]
) -> Revision:
    by_question = dict(kept) | {
        index: QuestionFindings(problems=tuple(problems), warnings=tuple(warnings))
        for index, (problems, warnings) in found.questions.items()
    }
    earlier = (warning for each in kept.values() for warning in each.warnings)
    return revision.changed(
        problems=tuple(found.whole.problems),
        warnings=tuple(dict.fromkeys([*found.whole.warnings, *earlier])),
        by_question={
            at: each for at, each in by_question.items() if each.problems or each.warnings
        },
    )


def _still_true(
    before: Revision, after: Revision, numbers_matter: bool = False
) -> dict[int, QuestionFindings]:
    """The findings of each question that needs no new check, by its position in `after`.

    A problem is always looked for again.
    """
    if _setting(before) != _setting(after):
        return {}
    positions = {ref: index for index, ref in enumerate(before.refs)}
    remarked = {each.question for each in (*before.problems, *before.warnings)}
    kept = {}
    for index, (ref, new) in enumerate(zip(after.refs, after.meeting.questions, strict=True)):
        if (was_at := positions.get(ref)) is None:
            continue
        old = before.meeting.questions[was_at]
        if before.by_question is None and old.number in remarked:
            continue
        found = (before.by_question or {}).get(was_at, QuestionFindings())
        same = old.model_copy(update={"number": new.number}) == new and all(
            before.files.get(file_id) == after.files.get(file_id) for file_id in new.file_ids
        )
        if not same or found.problems or (numbers_matter and old.number != new.number):
            continue
        if (was_at, old.number) == (index, new.number):
            kept[index] = found
        elif all(warnings := [_moved(each, index, new.number) for each in found.warnings]):
            kept[index] = QuestionFindings(warnings=tuple(filter(None, warnings)))
    return kept


def _moved(warning: Problem, index: int, number: str) -> Problem | None:
    path = warning.path and re.sub(r"^questions\[\d+]", f"questions[{index}]", warning.path)
    return source_files.renumbered(warning.model_copy(update={"path": path}), number)


def _setting(revision: Revision) -> tuple[object, ...]:
    """What every question's draft is read under."""
    meeting = revision.meeting
    templates = {name: file.sha256 for name, file in revision.templates.items()}
    return meeting.language, meeting.committee.type, templates


def _is_about(problem: Problem, file_ids: Collection[str]) -> bool:
    return problem.file in file_ids and problem.code != ErrorCode.TEMPLATE_ERROR
