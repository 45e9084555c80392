"""Checks an uploaded meeting's drafts and templates, as `minutary check` does."""

import asyncio
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import structlog

from minutary.documents import jobs
from minutary.documents.file_copies import Copies
from minutary.documents.findings import Findings
from minutary.documents.settings import DocumentSettings
from minutary.errors import ErrorCode, Problem, WorkerExhausted, WorkerLost
from minutary.files import verified
from minutary.locales.messages import located, message
from minutary.meeting import Meeting, Reading
from minutary.meeting.checks import contradictions
from minutary.meeting.field_errors import MAX_FIELD_ERRORS
from minutary.meeting.model import file_of
from minutary.meeting.source_files import owner_name, owners
from minutary.meeting.warning_checks import meeting_warnings
from minutary.runtime.concurrency import concurrently
from minutary.store.backend import Backend
from minutary.store.uploads import Revision, advising_upload
from minutary_gateway.access import Caller
from minutary_gateway.operations.changes import compare
from minutary_gateway.operations.workers import Workers

log = structlog.get_logger()

FILES_AT_ONCE = 8
QUESTIONS_PER_TIME_LIMIT = 50
_READING = message("api.while_reading", "Reading the meeting")
_CHECKING = message("api.while_checking", "Checking the drafts and templates")


@dataclass(frozen=True)
class Checking:
    """Opens users' files only in worker processes, which are limited in time and memory."""

    backend: Backend
    workers: Workers

    async def read(self, upload: Path) -> Reading:
        """Reads the meeting in a zip, without opening its drafts and templates."""
        try:
            return await self.workers.uploads.run(jobs.read_upload, upload, self.backend.limits)
        except WorkerExhausted as lost:
            text = located(_READING, lost.message)
            return Reading(None, [Problem(code=ErrorCode.LIMIT_EXCEEDED, message=text)])
        except WorkerLost as lost:
            lost.message = located(_READING, lost.message)
            raise

    async def upload(self, caller: Caller, upload: Path, reading: Reading) -> Findings:
        return await self._check(caller, reading, jobs.check_upload, upload)

    async def amendment(self, caller: Caller, before: Revision, after: Revision) -> Findings:
        """Checks the questions that changed. The others keep their earlier findings."""
        changes, meeting = compare(before, after), after.meeting
        numbers = {change.number for change in changes.questions}
        if changes.particulars - {"correction"}:
            numbers |= {question.number for question in meeting.questions}
        elif changes.particulars:
            # The correction is checked with the meeting, and a meeting needs a question.
            numbers |= {question.number for question in meeting.questions[:1]}
        changed = tuple(question for question in meeting.questions if question.number in numbers)
        if not changed:
            return Findings(list(before.problems), list(before.warnings))
        problems, warnings = await self._check_stored(caller, after, meeting.with_only(changed))
        indexes = {question.number: index for index, question in enumerate(meeting.questions)}
        untouched = indexes.keys() - numbers

        def merged(new: Iterable[Problem], old: Iterable[Problem]) -> list[Problem]:
            kept = (problem for problem in old if problem.question in untouched)
            return [*(_reindexed(problem, indexes) for problem in new), *kept]

        return Findings(merged(problems, before.problems), merged(warnings, before.warnings))

    async def _check_stored(self, caller: Caller, revision: Revision, meeting: Meeting) -> Findings:
        others = revision.files.keys() - set(meeting.file_ids)
        files = {path: file for path, file in revision.by_path.items() if path not in others}
        with TemporaryDirectory(prefix="minutary-amendment-") as scratch:
            copies = {path: Path(scratch, str(place)) for place, path in enumerate(files)}

            async def fetch(path: str) -> None:
                with advising_upload():
                    await verified.download(self.backend.files, files[path], copies[path])

            await concurrently(fetch, list(files), FILES_AT_ONCE)
            reading = await asyncio.to_thread(_reading_of, meeting, revision)
            return await self._check(caller, reading, jobs.check_reading, Copies(copies), reading)

    async def _check(
        self, caller: Caller, reading: Reading, job: Callable[..., Findings], *args: object
    ) -> Findings:
        """Runs a check in a worker. If the worker is lost, that is one more problem."""
        questions = len(reading.legible.questions) if reading.legible else 0
        time_factor = max(1, questions / QUESTIONS_PER_TIME_LIMIT)
        args = (*args, DocumentSettings().templates_dir, self.backend.limits)
        try:
            return await self.workers.check(caller, job, *args, time_factor=time_factor)
        except WorkerLost as lost:
            log.warning("a check was not finished", code=lost.code.value)
            text = located(_CHECKING, lost.message)
            unfinished = Problem(code=lost.code, message=text)
            return Findings([*reading.problems, unfinished], reading.warnings)


def file_paths(meeting: Meeting) -> Iterator[tuple[str, str]]:
    """Yields each use of a Word file: its id, and the `Problem.path` of the field that names it."""
    fields = {"opening": file_of(meeting.opening), "closing": file_of(meeting.closing)}
    for index, question in enumerate(meeting.questions):
        fields[f"questions[{index}].sourceFileId"] = question.source_file_id
        fields[f"questions[{index}].prkkExtractFileId"] = question.prkk_extract_file_id
        fields[f"questions[{index}].discussion"] = file_of(question.discussion)
    return ((file_id, path) for path, file_id in fields.items() if file_id)


def _reindexed(problem: Problem, indexes: dict[str, int]) -> Problem:
    """Makes the path count all the meeting's questions, and not only those that were checked."""
    if not problem.path or problem.question not in indexes:
        return problem
    path = re.sub(r"^questions\[\d+]", f"questions[{indexes[problem.question]}]", problem.path)
    return problem.model_copy(update={"path": path})


def _reading_of(meeting: Meeting, revision: Revision) -> Reading:
    numbers = [question.number for question in meeting.questions]
    errors = islice(contradictions(meeting, rules_are_final=False), MAX_FIELD_ERRORS)
    problems = [*(error.problem(numbers) for error in errors), *_missing_files(meeting, revision)]
    warnings = [error.problem(numbers) for error in meeting_warnings(meeting)]
    return Reading(meeting, problems, warnings, legible=meeting)


def _missing_files(meeting: Meeting, revision: Revision) -> Iterator[Problem]:
    first_paths = dict(reversed(list(file_paths(meeting))))
    for file_id, question in owners(meeting).items():
        if file_id not in revision.files:
            text = message("api.file_not_uploaded", '"{file}" was not in the upload.', file=file_id)
            yield Problem(
                code=ErrorCode.SOURCE_NOT_FOUND,
                message=located(owner_name(question), text),
                question=question,
                path=first_paths[file_id],
            )
