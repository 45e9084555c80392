"""Opens, converts and trims the Word files of one question, or of the opening and closing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile

from minutary.documents import draft_conversion
from minutary.documents.clause_numbers import renumber_points, typed_numbers
from minutary.documents.cutting import phrases
from minutary.documents.cutting.annexes import begins_an_annex
from minutary.documents.cutting.cut import Cut, describe_omissions
from minutary.documents.cutting.lines import Line, lines_of
from minutary.documents.cutting.trimming import trim_draft
from minutary.documents.decision_label import prints_label
from minutary.documents.slots import DECISION, motion_slot
from minutary.documents.template_set import TypeSettings
from minutary.documents.templating.template import Template
from minutary.documents.templating.values import Insert
from minutary.errors import ErrorCode, Omission, Problem, Problems, Refusal
from minutary.limits import Limits
from minutary.locales.messages import located, message
from minutary.meeting import Narrative, NarrativeFile, Outcome, Question, Verdict, source_files
from minutary.meeting.model import MotionKind
from minutary.word import BODY, Draft, Fragment, Item, sniff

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
    _point_numbers: set[str] = field(default_factory=set)

    def narrative(self, name: str, narrative: Narrative | None) -> str | Insert:
        if not isinstance(narrative, NarrativeFile):
            return narrative or ""
        with self.opened(narrative.file_id) as (draft, _):
            return self.insert(name, draft)

    def motions(self, question: Question, verdict: Verdict) -> list[str | Insert]:
        return [
            self.decision(
                question.as_put(motion),
                result.outcome is Outcome.ADOPTED,
                name=motion_slot(at),
                has_points=motion.kind is MotionKind.RESOLUTION,
            )
            for at, (motion, result) in enumerate(
                zip(question.motions, verdict.motions, strict=True)
            )
        ]

    def dissents(self, question: Question) -> list[str | Insert]:
        return [
            self.narrative(
                f"dissent-{at}", NarrativeFile(file_id=each.file_id) if each.file_id else each.text
            )
            for at, each in enumerate(question.dissents)
        ]

    def decision(
        self, question: Question, adopted: bool, name: str = DECISION, has_points: bool = True
    ) -> str | Insert:
        """Returns the typed decision, or trims the question's draft and returns its slot.

        An amendment's numbers are not the question's points, so it is without `has_points`.
        """
        under = self._points_under if has_points else None
        if not (file_id := question.source_file_id):
            typed = lines_of([Item(each) for each in (question.decision or "").splitlines()])
            if not adopted:
                self._warn_if_resolved(None, typed)
            if under:
                self._warn_of(None, typed_numbers(typed, under))
            return question.decision or ""
        with self.opened(file_id) as (draft, _):
            cut = self._trim(draft)
            kept = cut.kept()
            if cut.reasons and not kept:
                text = message(
                    "draft.empty_after_trimming",
                    "the part that trimming leaves is empty. Mark the decision with a bookmark "
                    "named decision.",
                )
                raise Refusal(ErrorCode.SOURCE_UNREADABLE, text)
            self.apply(cut, draft, file_id, "DRAFT_TRIMMED")
            if not (adopted or cut.label or "DRAFT_LABEL_KEPT" in dict(cut.warnings)):
                self._warn_if_resolved(file_id, kept)
            if kept and phrases.RESOLVING_CLAUSE.match(kept[0].words) and not cut.label:
                self.self_labelled.add(name)
            if under:
                self._warn_of(file_id, renumber_points(draft, under, self._point_numbers))
            return self.insert(name, draft)

    def apply(self, cut: Cut, draft: Draft, file_id: str, code: str) -> None:
        """Cut the draft, and report what went in a warning with this code."""
        if cut.label:
            draft.remove_start(cut.kept()[0].index, len(cut.label))
        if cut.reasons:
            draft.keep(cut.kept_items())
        if omissions := cut.omissions():
            self._warn(file_id, code, describe_omissions(omissions), omissions)
        self._warn_of(file_id, cut.warnings)

    @contextmanager
    def opened(self, file_id: str) -> Iterator[tuple[Draft, bytes]]:
        """Yields the draft and its file as OOXML. A refusal raised inside names the file."""
        try:
            with source_files.reading(file_id, self.question):
                content = self._ooxml(file_id)
                draft = Draft.open(content, self.limits, revisions=self.settings.revisions)
                yield draft, content
        except Refusal as refusal:
            raise Problems([refusal.problem.model_copy(update={"file": file_id})]) from None
        for warning in draft.warnings:
            self._warn(file_id, warning.code, warning.message)

    def insert(self, name: str, draft: Draft) -> Insert:
        restyled = self.settings.formatting == "template"
        self.fragments[name] = draft.fragment(self.template.frame.body_look if restyled else None)
        return Insert(name)

    @property
    def _points_under(self) -> str | None:
        """The number that the decision's points take as a prefix, if the settings ask for one."""
        return self.question if self.settings.clause_numbers == "question" else None

    def _ooxml(self, file_id: str) -> bytes:
        if file_id not in self.files:
            raise Refusal(
                ErrorCode.SOURCE_NOT_FOUND, message("draft.not_found", "it was not found.")
            )
        content = self.files[file_id]
        kind = sniff(content)
        if kind not in draft_conversion.OLDER_KINDS or len(content) > self.limits.max_word_bytes:
            return content
        converted = draft_conversion.to_docx(content, kind)
        text = message(
            "draft.converted", "LibreOffice converted it from .{kind}; check its look.", kind=kind
        )
        self._warn(file_id, "DRAFT_CONVERTED", text)
        return converted

    def _trim(self, draft: Draft) -> Cut:
        lines = lines_of(draft.outline(with_bold=False))
        labelled = prints_label(self.template.frame.stories[BODY])
        return trim_draft(lines, draft.marked(DECISION), self.settings, labelled)

    def _warn_if_resolved(self, file_id: str | None, proposal: Sequence[Line]) -> None:
        """Warns if a proposal that was not adopted has a «РЕШИЛИ:» of its own."""
        for line in takewhile(lambda line: not begins_an_annex(line), proposal):
            if phrases.LABEL.match(line.words) or phrases.WAS_RESOLVED.match(line.words):
                text = message(
                    "draft.resolved_but_not_adopted",
                    "the proposal was not adopted, but its text says {line}, which reads as a "
                    "decision taken. Word it as a proposal.",
                    line=line.quoted,
                )
                self._warn(file_id, "DRAFT_LABEL_KEPT", text)
                return

    def _warn_of(self, file_id: str | None, warnings: Iterable[tuple[str, str]]) -> None:
        for code, clause in warnings:
            self._warn(file_id, code, clause)

    def _warn(
        self, file_id: str | None, code: str, clause: str, left_out: tuple[Omission, ...] = ()
    ) -> None:
        owner = source_files.owner_name(self.question)
        text = located(source_files.with_file(owner, file_id) if file_id else owner, clause)
        self.warnings.append(
            Problem(
                code=code, message=text, question=self.question, file=file_id, left_out=left_out
            )
        )
