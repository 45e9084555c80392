"""Groups problems and warnings by question, for a page to show beside each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from minutary.errors import ErrorCode, Problem
from minutary.meeting import Question
from minutary.record import RecordedQuestion

_VOTING_PATH = re.compile(r"questions\[\d+\]\.(votes|outcome)\b")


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
        unvoted = problem.id == "question.no_votes_or_outcome"  # Its path is the whole question.
        return unvoted or bool(_VOTING_PATH.match(problem.path or ""))


class Remarks:
    def __init__(
        self,
        questions: Iterable[Question | RecordedQuestion],
        problems: Sequence[Problem],
        warnings: Sequence[Problem],
    ) -> None:
        self.problems, self.warnings = len(problems), len(warnings)
        known = {question.number for question in questions}
        self._by_number: dict[str | None, list[Remark]] = defaultdict(list)
        for is_problem, found in ((True, problems), (False, warnings)):
            for problem in found:
                number = problem.question if problem.question in known else None
                self._by_number[number].append(Remark(problem, is_problem))

    @property
    def general(self) -> list[Remark]:
        """The remarks about the whole meeting."""
        return self.about(None)

    def about(self, number: str | None) -> list[Remark]:
        return self._by_number.get(number, [])

    def has_problem(self, number: str) -> bool:
        return any(remark.is_problem for remark in self.about(number))
