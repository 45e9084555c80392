"""Groups problems and warnings by question, for a page to show beside each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from minutary.errors import ErrorCode, Problem
from minutary.locales.messages import WHERE, capitalized, message, without_places
from minutary.meeting import Question
from minutary.meeting.vote_checks import NOT_YET_VOTED
from minutary.record import RecordedQuestion
from minutary.store.revision import Revision

_VOTING_PATH = re.compile(r"questions\[\d+](\.motions\[\d+])?\.(votes|outcome)\b")
_ENTRY = re.compile(r"(questions|members)(?:\[(\d+)])?")
_WORDED_FOR_FORMS: dict[str | None, str] = {
    "question.draft_missing": message(
        "editor.problem.draft_missing",
        "it was decided but has no draft. Choose a Word file, or type the decision.",
    ),
    "motion.text_missing": message(
        "editor.problem.motion_text_missing",
        "it does not say what was moved. Choose a Word file, or type a decision or a title.",
    ),
    "question.two_drafts": message(
        "editor.problem.two_drafts", "the draft is already in a Word file. Keep one of the two."
    ),
}
"""By id, what stands for a message whose advice names the meeting file's keys."""


@dataclass(frozen=True)
class Remark:
    """A problem or a warning."""

    problem: Problem
    is_problem: bool
    """False for a warning, which doesn't stop the protocol."""

    @property
    def is_about_votes(self) -> bool:
        """Whether it belongs in the grid of votes."""
        problem = self.problem
        if not (problem.id or problem.path):  # Release 1.0.0 stored only the code to go by.
            return problem.code in (ErrorCode.CONTRACT_MISMATCH, "VOTE_MISSING")
        return self.is_unvoted or bool(_VOTING_PATH.match(problem.path or ""))

    @property
    def is_unvoted(self) -> bool:
        """Whether it only says that the votes are not entered yet."""
        return self.problem.id in NOT_YET_VOTED

    @property
    def page(self) -> str:
        """The part of the meeting in which it is put right."""
        problem = self.problem
        if problem.code == ErrorCode.TEMPLATE_ERROR or "templates/" in (problem.file or ""):
            return "templates"
        if entry := _ENTRY.match(problem.path or ""):
            return entry[1]
        return "particulars" if problem.path and not self.is_under("correction") else "questions"

    @property
    def position(self) -> int | None:
        """The position of its question or its member, from 1."""
        entry = _ENTRY.match(self.problem.path or "")
        return int(entry[2]) + 1 if entry and entry[2] else None

    @property
    def address(self) -> str | None:
        """The field that puts it right, from the meeting's own address on."""
        path, page, position = self.problem.path, self.page, self.position
        if page == "questions" and self.is_about_votes and position:
            return f"/votes?question={position}#row-{position}"
        if page == "questions":
            ballots = (
                "/ballots"
                if self.is_under(f"questions[{(position or 0) - 1}].election.ballots")
                else ""
            )
            return f"/questions/{position}{ballots}#{path}" if position else None
        member = f"?member={position}" if position else ""
        return f"/{page}{member}#{path or ''}"

    @property
    def names_keys(self) -> bool:
        """Whether its message gives its place, or its advice, in the meeting file's keys."""
        if self.problem.id in _WORDED_FOR_FORMS:
            return True
        match self.problem.params.get(WHERE):
            case [{"id": place}]:
                return bool(place == "field.steps")
            case [place]:
                return bool(place == self.problem.path)
        return False

    @property
    def clause(self) -> str:
        """The message without the name of its place."""
        return _WORDED_FOR_FORMS.get(self.problem.id) or without_places(self.problem.message)

    @property
    def sentence(self) -> str:
        """The clause, to stand alone beside its place."""
        return capitalized(self.clause)

    def is_under(self, path: str) -> bool:
        own = self.problem.path or ""
        return own.startswith(path) and own[len(path) : len(path) + 1] in ("", ".", "[")


class Remarks:
    def __init__(
        self,
        questions: Iterable[Question | RecordedQuestion],
        problems: Sequence[Problem],
        warnings: Sequence[Problem],
    ) -> None:
        self.problems, self.warnings = len(problems), len(warnings)
        self._numbers = [question.number for question in questions]
        known = set(self._numbers)
        self._by_number: dict[str | None, list[Remark]] = defaultdict(list)
        for is_problem, found in ((True, problems), (False, warnings)):
            for problem in found:
                number = problem.question if problem.question in known else None
                self._by_number[number].append(Remark(problem, is_problem))

    @classmethod
    def of(cls, revision: Revision) -> Self:
        """Leaves out a correction's outdated reason, of which the correction's own form tells."""
        problems = [p for p in revision.problems if p.code != ErrorCode.PROTOCOL_FINALIZED]
        return cls(revision.meeting.questions, problems, revision.warnings)

    @property
    def general(self) -> list[Remark]:
        """The remarks about the whole meeting."""
        return self.about(None)

    def about(self, number: str | None) -> list[Remark]:
        return self._by_number.get(number, [])

    def at(self, position: int) -> list[Remark]:
        """The remarks about the question at this position, which may share its number."""
        found = self.about(self._numbers[position - 1])
        return [
            each for each in found if each.page != "questions" or each.position in (None, position)
        ]

    def on_page(self, page: str) -> list[Remark]:
        return [each for found in self._by_number.values() for each in found if each.page == page]
