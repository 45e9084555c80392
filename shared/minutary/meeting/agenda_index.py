"""Finding the question that a cell of a vote sheet names: 3, Вопрос № 3, its title or its id."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from minutary.meeting.model import Question
from minutary.meeting.words import fold

QUESTION_WORD = r"вопрос|пункт|решение|question|item|resolution|number|no|п|в|q|№|#"
_NUMBERED = re.compile(
    rf"(?:(?:{QUESTION_WORD})[\s.]*){{0,2}}(\d\w*(?:[.,/+-]\w+)*)(?:[\s.):—–-]+(.*))?",
    re.IGNORECASE | re.DOTALL,
)


class AgendaIndex:
    def __init__(self, questions: Sequence[Question]) -> None:
        self._exact = {q.id: i for i, q in enumerate(questions) if q.id}
        self._exact |= {q.number: i for i, q in enumerate(questions)}
        self._by_number: dict[str, set[int]] = defaultdict(set)
        self._by_title: dict[str, set[int]] = defaultdict(set)
        for index, question in enumerate(questions):
            self._by_number[_plain_number(question.number)].add(index)
            self._by_title[fold(question.title)].add(index)

    def matches(self, cell: str) -> list[set[int]]:
        """The questions that fit each thing the cell says: a number, a title, or both."""
        if cell in self._exact:
            return [{self._exact[cell]}]
        if by_title := self._by_title.get(fold(cell)):
            return [by_title]
        number, title = found.groups("") if (found := _NUMBERED.fullmatch(cell)) else (cell, "")
        exact = {self._exact[number]} if number in self._exact else None
        by_number = exact or self._by_number.get(_plain_number(number))
        return list(filter(None, [by_number, self._by_title.get(fold(title))]))


def _plain_number(number: str) -> str:
    """A spreadsheet drops leading zeros, and may add ".0" or show a decimal comma."""
    text = unicodedata.normalize("NFKC", number).lower().replace(",", ".")
    return re.sub(r"^0+(?=\d)|(?:\.0*)?e\+00$|\.0*$", "", text)
