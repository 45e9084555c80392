"""The Word files that one question, or the narrative, brings into the record."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from minutary import sources
from minutary.documents import office
from minutary.documents.cutting.lines import lines_of, span
from minutary.documents.cutting.trimming import trimmed
from minutary.documents.kit import TypeSettings
from minutary.documents.templating.template import Template
from minutary.documents.templating.values import Insert
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.limits import Limits
from minutary.meeting import Narrative, NarrativeFile
from minutary.word import Draft, Fragment, sniff

DECISION = "decision"
"""The name of the bookmark or content control that marks the part to keep."""


@dataclass
class Drafts:
    """Reads files into fragments for a template's slots, and gathers the warnings."""

    files: Mapping[str, bytes]
    settings: TypeSettings
    template: Template
    limits: Limits
    question: str | None = None
    fragments: dict[str, Fragment] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)

    def narrative(self, name: str, narrative: Narrative | None) -> str | Insert:
        if not isinstance(narrative, NarrativeFile):
            return narrative or ""
        with self.opened(narrative.file_id) as (draft, _):
            return self.insert(name, draft)

    def decision(self, file_id: str) -> Insert:
        with self.opened(file_id) as (draft, _):
            if how := self._trim(draft):
                self._warn(file_id, "DRAFT_TRIMMED", f"only the part {how} was taken.")
            return self.insert(DECISION, draft)

    @contextmanager
    def opened(self, file_id: str) -> Iterator[tuple[Draft, bytes]]:
        """The draft, and its file as OOXML. A refusal inside is made to name the file."""
        with sources.reading(file_id, self.question):
            content = self._ooxml(file_id)
            draft = Draft.open(content, self.limits, revisions=self.settings.revisions)
            yield draft, content
        for warning in draft.warnings:
            self._warn(file_id, warning.code, warning.message)

    def insert(self, name: str, draft: Draft) -> Insert:
        restyled = self.settings.formatting == "template"
        self.fragments[name] = draft.fragment(self.template.frame.body_look if restyled else None)
        return Insert(name)

    def _ooxml(self, file_id: str) -> bytes:
        if file_id not in self.files:
            raise Refusal(ErrorCode.SOURCE_NOT_FOUND, "it was not found.")
        content = self.files[file_id]
        kind = sniff(content)
        if kind not in office.OLDER_KINDS or len(content) > self.limits.max_word_bytes:
            return content
        converted = office.to_docx(content, kind)
        self._warn(
            file_id, "DRAFT_CONVERTED", f"LibreOffice converted it from .{kind}; check its look."
        )
        return converted

    def _trim(self, draft: Draft) -> str | None:
        """How the draft was trimmed, if it was."""
        marked = draft.marked(DECISION)
        start, end = self.settings.draft_start, self.settings.draft_end
        if marked is None and not (start or end):
            return None
        lines = lines_of(draft.outline())
        if marked is None:
            kept, how = trimmed(lines, start, end), "between draftStart and draftEnd"
        else:
            kept, how = [line for line in lines if line.index in marked], f'marked "{DECISION}"'
        if len(kept) == len(lines):
            return None
        if not kept:
            text = f"the part {how} is empty. Mark the decision with a bookmark named {DECISION}."
            raise Refusal(ErrorCode.SOURCE_UNREADABLE, text)
        draft.keep(span(kept))
        return how

    def _warn(self, file_id: str, code: str, clause: str) -> None:
        message = f"{sources.owner_name(self.question)}, file {file_id}: {clause}"
        self.warnings.append(
            Problem(code=code, message=message, question=self.question, file=file_id)
        )
