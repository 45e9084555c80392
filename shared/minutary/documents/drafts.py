"""The Word files that one question, or the narrative, brings into the record."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from minutary.documents import draft_conversion
from minutary.documents.cutting import phrases
from minutary.documents.cutting.cut import Cut, described
from minutary.documents.cutting.lines import lines_of
from minutary.documents.cutting.trimming import trimmed
from minutary.documents.labels import prints_label
from minutary.documents.template_set import TypeSettings
from minutary.documents.templating.template import Template
from minutary.documents.templating.values import Insert
from minutary.errors import ErrorCode, Omission, Problem, Refusal
from minutary.limits import Limits
from minutary.meeting import Narrative, NarrativeFile, source_files
from minutary.word import BODY, Draft, Fragment, sniff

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
    self_labelled: set[str] = field(default_factory=set)
    """The fragments that begin "RESOLVED, that", and so need no label above them."""

    def narrative(self, name: str, narrative: Narrative | None) -> str | Insert:
        if not isinstance(narrative, NarrativeFile):
            return narrative or ""
        with self.opened(narrative.file_id) as (draft, _):
            return self.insert(name, draft)

    def decision(self, file_id: str) -> Insert:
        with self.opened(file_id) as (draft, _):
            cut = self._trim(draft)
            kept = cut.kept()
            if cut.reasons and not kept:
                text = (
                    "the part that trimming leaves is empty. "
                    f"Mark the decision with a bookmark named {DECISION}."
                )
                raise Refusal(ErrorCode.SOURCE_UNREADABLE, text)
            self.apply(cut, draft, file_id, "DRAFT_TRIMMED")
            if kept and phrases.RESOLVING_CLAUSE.match(kept[0].words) and not cut.label:
                self.self_labelled.add(DECISION)
            return self.insert(DECISION, draft)

    def apply(self, cut: Cut, draft: Draft, file_id: str, code: str) -> None:
        """Cut the draft, and report what went in a warning with this code."""
        if cut.label:
            draft.remove_start(cut.kept()[0].index, len(cut.label))
        if cut.reasons:
            draft.keep(cut.kept_items())
        if omissions := cut.omissions():
            self._warn(file_id, code, described(omissions), omissions)
        for doubt in cut.doubts:
            self._warn(file_id, *doubt)

    @contextmanager
    def opened(self, file_id: str) -> Iterator[tuple[Draft, bytes]]:
        """The draft, and its file as OOXML. A refusal inside is made to name the file."""
        with source_files.reading(file_id, self.question):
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
        if kind not in draft_conversion.OLDER_KINDS or len(content) > self.limits.max_word_bytes:
            return content
        converted = draft_conversion.to_docx(content, kind)
        self._warn(
            file_id, "DRAFT_CONVERTED", f"LibreOffice converted it from .{kind}; check its look."
        )
        return converted

    def _trim(self, draft: Draft) -> Cut:
        settings, marked = self.settings, draft.marked(DECISION)
        labelled = prints_label(self.template.frame.stories[BODY])
        if marked is None and not (settings.draft_start or settings.draft_end):
            # Most drafts have nothing to trim, which their bare text shows at less cost.
            cut = trimmed(lines_of(draft.outline(styled=False)), None, settings, labelled)
            if not (cut.reasons or cut.label or cut.doubts):
                return cut
        return trimmed(lines_of(draft.outline()), marked, settings, labelled)

    def _warn(
        self, file_id: str, code: str, clause: str, left_out: tuple[Omission, ...] = ()
    ) -> None:
        message = f"{source_files.owner_name(self.question)}, file {file_id}: {clause}"
        self.warnings.append(
            Problem(
                code=code, message=message, question=self.question, file=file_id, left_out=left_out
            )
        )
