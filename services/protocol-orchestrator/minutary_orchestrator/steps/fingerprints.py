"""Computes the hashes that tell whether a document has to be made again.

A *content* fingerprint covers what the secretary supplied: the meeting, its files and its own
templates. It decides whether a finalized protocol has been changed, so it must come out the same
in every release. A full fingerprint adds the server's templates and the engine's version.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from minutary.documents.brief import as_printed, brief_for
from minutary.documents.template_set import TemplateSet
from minutary.meeting import Correction, Meeting, Question
from minutary.record import Edition
from minutary.serialization.base_model import Model
from minutary.stored_file import StoredFile, digest


@dataclass(frozen=True)
class Fingerprints:
    meeting: Meeting
    files: Mapping[str, StoredFile]
    templates: TemplateSet
    own_templates: Mapping[str, bytes]

    @cached_property
    def question_contents(self) -> list[str]:
        """Each question's content fingerprint, in the agenda's order."""
        unseen = dict.fromkeys(("id", "opening", "closing", "correction"))
        particulars = self.meeting.model_copy(update=unseen | {"questions": ()})
        return self._questions(particulars, self.meeting.questions)

    @cached_property
    def extract_contents(self) -> dict[str, str]:
        """Like `question_contents`, but by question key, and of only what an extract shows."""
        meeting, questions = self.meeting, self.meeting.questions
        # Extracts share their particulars, unless they differ in who was in the room.
        alike = [(each,) for each in questions] if meeting.has_comings_and_goings else [questions]
        contents = (
            content
            for group in alike
            for content in self._questions(brief_for(meeting, group[0]).meeting, group)
        )
        return dict(zip((question.key for question in questions), contents, strict=True))

    @cached_property
    def protocol_content(self) -> str:
        return self.protocol_content_with(self.meeting.correction)

    def protocol_content_with(self, correction: Correction | None) -> str:
        unseen = {"id": None, "questions": ()}
        frame = self.meeting.model_copy(update=unseen | {"correction": correction})
        narrative = self._files(self.meeting.narrative_file_ids)
        return _hash(
            _json(frame), *narrative, *self._own_digests("protocol"), *self.question_contents
        )

    def match(self, edition: Edition) -> bool:
        """Whether the edition has this meeting's content fingerprint."""
        return edition.content_fingerprint == self.protocol_content

    def extract(self, key: str, corrections: Iterable[Correction]) -> str:
        return _hash(
            self.extract_contents[key], self.templates.extract_digest, *map(_json, corrections)
        )

    def protocol(self, extracts: Iterable[str], corrections: Iterable[Correction]) -> str:
        return _hash(
            self.protocol_content,
            self.templates.protocol_digest,
            *extracts,
            *map(_json, corrections),
        )

    def _questions(self, particulars: Meeting, questions: Iterable[Question]) -> list[str]:
        # A catalogue counts only where there is one, since release 1.0.0 knew of none.
        catalogue = ["catalogue"] if "catalogue" in self.own_templates else []
        own = self._own_digests("extract", "block", "settings", *catalogue)
        shared = _hash(_json(particulars), *own)
        return [
            _hash(shared, _json(as_printed(question)), *self._files(question.file_ids))
            for question in questions
        ]

    def _files(self, file_ids: Iterable[str]) -> list[str]:
        return [self.files[file_id].sha256 for file_id in file_ids]

    def _own_digests(self, *names: str) -> list[str]:
        return [digest(self.own_templates.get(name, b"")) for name in names]


def _json(model: Model) -> str:
    # Without defaults, a field that a later release adds changes no hash.
    return model.model_dump_json(exclude_defaults=True)


def _hash(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()
