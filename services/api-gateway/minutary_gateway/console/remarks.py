"""Problems and warnings, sorted to stand beside their questions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from minutary.errors import Problem
from minutary.meeting import Question
from minutary.record import RecordedQuestion

# A problem names the key at fault only in its message.
_ON_VOTES = re.compile(r"Question [^:]*(, (votes|outcome)[.:]|: it has neither votes)")


@dataclass(frozen=True)
class Remark:
    problem: Problem
    stops: bool
    """A problem stops the protocol; a warning doesn't."""

    @property
    def on_votes(self) -> bool:
        return bool(_ON_VOTES.match(self.problem.message))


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
        for stops, found in ((True, problems), (False, warnings)):
            for problem in found:
                number = problem.question if problem.question in known else None
                self._by_number[number].append(Remark(problem, stops))

    @property
    def general(self) -> list[Remark]:
        """Those about no one question."""
        return self.about(None)

    def about(self, number: str | None) -> list[Remark]:
        return self._by_number.get(number, [])

    def stop(self, number: str) -> bool:
        return any(remark.stops for remark in self.about(number))
