"""Hashes that change when a document would.

A *content* fingerprint covers what the secretary supplied: the meeting, its files and its own
templates. It decides whether a finalized protocol has been changed, so it must come out the same
in every release. A full fingerprint adds the server's templates and the engine's version.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from minutary.documents.brief import brief_for
from minutary.documents.kit import Kit
from minutary.meeting import Meeting, Question
from minutary.model import Model
from minutary.stored_file import StoredFile, digest


@dataclass(frozen=True)
class Fingerprints:
    meeting: Meeting
    files: Mapping[str, StoredFile]
    kit: Kit
    own_templates: Mapping[str, bytes]

    @cached_property
    def question_contents(self) -> list[str]:
        """In the agenda's order."""
        briefs = [brief_for(self.meeting, question, None) for question in self.meeting.questions]
        shared = [_json(brief.meeting) for brief in briefs[:1]]
        particulars = _hash(*shared, *self._templates("extract", "block", "settings"))
        return [self._question(particulars, brief.question) for brief in briefs]

    @cached_property
    def protocol_content(self) -> str:
        frame = self.meeting.model_copy(update={"id": None, "questions": ()})
        narrative = self._files(self.meeting.narrative_file_ids)
        return _hash(
            _json(frame), *narrative, *self._templates("protocol"), *self.question_contents
        )

    def extract(self, content: str, corrected: bool) -> str:
        correction = self.meeting.correction if corrected else None
        return _hash(content, self.kit.extract_digest, _json(correction) if correction else "")

    def protocol(self, extracts: Iterable[str]) -> str:
        return _hash(self.protocol_content, self.kit.protocol_digest, *extracts)

    def _question(self, particulars: str, question: Question) -> str:
        return _hash(particulars, _json(question), *self._files(question.file_ids))

    def _files(self, file_ids: Iterable[str]) -> list[str]:
        return [self.files[file_id].sha256 for file_id in file_ids]

    def _templates(self, *names: str) -> list[str]:
        return [digest(self.own_templates.get(name, b"")) for name in names]


def _json(model: Model) -> str:
    # Without defaults, a field that a later release adds changes no hash.
    return model.model_dump_json(exclude_defaults=True)


def _hash(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()
