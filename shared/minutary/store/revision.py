"""One stored state of a meeting: its data, its files, and what checking them found."""

import json
from collections.abc import Collection
from functools import cached_property
from itertools import count
from pathlib import PurePosixPath
from typing import Any, Literal

from pydantic import JsonValue

from minutary.errors import ErrorCode, Problem
from minutary.meeting import file_name
from minutary.meeting.merging import Contents
from minutary.meeting.packed_votes import PackedVotes
from minutary.meeting.plain_data import Document, as_document, plain, with_refs
from minutary.meeting.stored_meeting import StoredMeeting
from minutary.serialization.base_model import Model, optional
from minutary.stored_file import StoredFile, digest

TEMPLATES = "templates"
TEMPLATE_SUFFIXES = (".docx", ".dotx", ".docm", ".yaml", ".yml", ".po")


class QuestionFindings(Model):
    """What came of making one question's documents."""

    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()


class Revision(Model):
    format: Literal[1, 2] = 1
    """2 if it is unfinished. Release 1.0.0 then refuses it, and can't print its stand-ins."""
    meeting: StoredMeeting
    files: dict[str, StoredFile]
    """By file id. A file that the upload lacked has no entry, and fails the task."""
    templates: dict[str, StoredFile]
    """By path under the meeting's templates folder."""
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()
    """Both as the uploader was told them. A task checks for itself."""
    unfinished: dict[str, JsonValue] | None = optional()
    """The meeting as typed, if the model can't hold it. `meeting` then has stand-ins."""
    question_refs: tuple[str, ...] | None = optional()
    by_question: dict[int, QuestionFindings] | None = optional()
    """The findings of the questions that have any, by position. None if no draft was opened."""
    correction_for: str | None = optional()
    """The content that the correction's reason was given for, if it was given in the console."""

    @property
    def stored(self) -> list[StoredFile]:
        return [*self.files.values(), *self.templates.values()]

    @property
    def by_path(self) -> dict[str, StoredFile]:
        """Each file under its path in the meeting's folder."""
        return self.files | {f"{TEMPLATES}/{name}": file for name, file in self.templates.items()}

    @property
    def in_use(self) -> dict[str, StoredFile]:
        """As `by_path`, less the files that the meeting doesn't name."""
        unnamed = self.files.keys() - set(self.meeting.file_ids)
        return {path: file for path, file in self.by_path.items() if path not in unnamed}

    @property
    def obstacles(self) -> list[Problem]:
        """The problems that a task can't find for itself."""
        unconfirmed = ErrorCode.PROTOCOL_FINALIZED
        return [each for each in self.problems if self.unfinished or each.code == unconfirmed]

    @cached_property
    def refs(self) -> tuple[str, ...]:
        """Each question's identity. Where none was stored, its place and heading stand for one."""
        marks = (f"{at} {q.key} {q.title}" for at, q in enumerate(self.meeting.questions))
        return self.question_refs or tuple(digest(mark.encode())[:12] for mark in marks)

    @cached_property
    def contents(self) -> Contents:
        hashes = {path: file.sha256 for path, file in self.by_path.items()}
        return Contents(with_refs(self._document, self.refs), hashes)

    @cached_property
    def content_digest(self) -> str:
        """Changes with anything here that a protocol is made from."""
        hashes = {path: file.sha256 for path, file in self.in_use.items()}
        text = json.dumps([self._document, hashes], sort_keys=True, default=_letters)
        return digest(text.encode())

    def document(self) -> Document:
        """A copy of the meeting to edit."""
        document: Document = plain(self.contents.document)
        return document

    def changed(self, **fields: Any) -> "Revision":
        """A copy with other values. `model_copy` would keep what was cached from the old ones."""
        kept = {name: getattr(self, name) for name in type(self).model_fields}
        return self.model_construct(**kept | fields)

    @cached_property
    def _document(self) -> Document:
        return self.unfinished or as_document(self.meeting)


def free_file_id(name: str, taken: Collection[str]) -> str:
    """An unused id for a new file, as near to its own name as can be."""
    own = PurePosixPath(file_name(PurePosixPath(name.replace("\\", "/")).name))
    used = {each.casefold() for each in taken}
    stems = (f"{own.stem}-{attempt}" if attempt > 1 else own.stem for attempt in count(1))
    file_ids = (f"drafts/{stem}{own.suffix}" for stem in stems)
    return next(file_id for file_id in file_ids if file_id.casefold() not in used)


def is_template(path: str) -> bool:
    return path.startswith(f"{TEMPLATES}/") and path.lower().endswith(TEMPLATE_SUFFIXES)


def _letters(votes: PackedVotes) -> list[object]:
    return [votes.letters, votes.non_members]
