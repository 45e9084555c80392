"""Opening a meeting's drafts and templates to find what is wrong, as `minutary check` does."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.agendas.revision import Revision
from minutary.backend import Backend
from minutary.concurrently import concurrently
from minutary.errors import ErrorCode, Problem
from minutary.meeting import Folder, Meeting, Reading
from minutary.meeting.checks import contradictions, doubts
from minutary.meeting.faults import MAX_FAULTS
from minutary.sources import owner_name, owners
from minutary_gateway.operations.changes import compare

FILES_AT_ONCE = 8

Findings = tuple[list[Problem], list[Problem]]
"""Problems, and warnings."""


@dataclass(frozen=True)
class Checking:
    backend: Backend
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def upload(self, folder: Folder, reading: Reading) -> Findings:
        # It is as much work as generating, and in threads two would be no quicker than one.
        async with self._turn:
            return await asyncio.to_thread(self._check, folder, reading)

    async def amendment(self, before: Revision, after: Revision) -> Findings:
        """Only the questions that changed are opened. The others keep what was found in them."""
        changes, meeting = compare(before, after), after.meeting
        numbers = {change.number for change in changes.questions}
        if changes.particulars - {"correction"}:
            numbers |= {question.number for question in meeting.questions}
        changed = tuple(question for question in meeting.questions if question.number in numbers)
        if not changed:
            return list(before.problems), list(before.warnings)
        problems, warnings = await self._stored(
            after, meeting.model_copy(update={"questions": changed})
        )
        untouched = {question.number for question in meeting.questions} - numbers
        return (
            problems + [found for found in before.problems if found.question in untouched],
            warnings + [found for found in before.warnings if found.question in untouched],
        )

    async def _stored(self, revision: Revision, meeting: Meeting) -> Findings:
        others = revision.files.keys() - set(meeting.file_ids)
        keys = {path: file.key for path, file in revision.by_path.items() if path not in others}
        with TemporaryDirectory(prefix="minutary-amendment-") as scratch:
            copies = {path: Path(scratch, str(place)) for place, path in enumerate(keys)}

            async def fetch(path: str) -> None:
                content = await self.backend.files.load(keys[path])
                await asyncio.to_thread(copies[path].write_bytes, content)

            await concurrently(fetch, list(keys), FILES_AT_ONCE)
            reading = await asyncio.to_thread(_reading_of, meeting, revision)
            return await self.upload(_Copies(copies), reading)

    def _check(self, folder: Folder, reading: Reading) -> Findings:
        from minutary.documents.checking import check_reading
        from minutary.documents.settings import DocumentSettings

        return check_reading(folder, reading, DocumentSettings().templates_dir, self.backend.limits)


@dataclass(frozen=True)
class _Copies:
    """Stored files as a `Folder`. Their sizes were checked when they were stored."""

    copies: dict[str, Path]

    def read(self, path: str, limit: int) -> bytes:
        return self.copies[path].read_bytes()

    def exists(self, path: str) -> bool:
        return path in self.copies

    def names(self, under: str = "") -> list[str]:
        return sorted(path for path in self.copies if path.startswith(under))


def _reading_of(meeting: Meeting, revision: Revision) -> Reading:
    numbers = [question.number for question in meeting.questions]
    faults = islice(contradictions(meeting, rules_are_final=False), MAX_FAULTS)
    problems = [*(fault.problem(numbers) for fault in faults), *_lacking(meeting, revision)]
    warnings = [fault.problem(numbers) for fault in doubts(meeting)]
    return Reading(meeting, problems, warnings, legible=meeting)


def _lacking(meeting: Meeting, revision: Revision) -> Iterator[Problem]:
    for file_id, question in owners(meeting).items():
        if file_id not in revision.files:
            message = f'{owner_name(question)}: "{file_id}" was not in the upload.'
            yield Problem(code=ErrorCode.SOURCE_NOT_FOUND, message=message, question=question)
