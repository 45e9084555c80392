"""Finds the question that a cell of a vote sheet names: 3, Вопрос № 3, its title or its id."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from minutary.meeting.model import Question
from minutary.meeting.synonyms import fold

QUESTION_WORD = r"вопрос|пункт|решение|question|item|resolution|number|no|п|в|q|№|#"
_BEFORE_NUMBER = (
    rf"{QUESTION_WORD}|(?:голосование )?по вопросу|вопр|повестки(?: дня)?"
    r"|agenda|motion|proposal|res|vote|n"
)
_ORDINAL_ENDING = r"(?<=\d)(?:-?[ыои]?й|st|nd|rd|th)$"
_NUMBERED = re.compile(
    rf"(?:(?:{_BEFORE_NUMBER})[\s.]*){{0,3}}(\d\w*(?:[.,/+-]\w+)*)(?:[\s.):—–-]+(.*))?",
    re.IGNORECASE | re.DOTALL,
)
_FILLER = {
    *QUESTION_WORD.split("|"),
    *("о", "об", "по", "на", "и", "с", "для", "вопросу", "повестки", "дня", "голосование"),
    *("a", "an", "the", "of", "on", "to", "for", "in", "and", "re", "agenda", "vote"),
}


class AgendaIndex:
    def __init__(self, questions: Sequence[Question]) -> None:
        self._questions = questions
        self._exact = {q.id: i for i, q in enumerate(questions) if q.id}
        self._exact |= {q.number: i for i, q in enumerate(questions)}
        self._by_number: dict[str, set[int]] = defaultdict(set)
        self._by_title: dict[str, set[int]] = defaultdict(set)
        for index, question in enumerate(questions):
            self._by_number[_plain_number(question.number)].add(index)
            self._by_title[fold(question.title)].add(index)

    def __len__(self) -> int:
        return len(self._questions)

    def matches(self, cell: str) -> list[set[int]]:
        """The questions that fit each thing the cell says: a number, a title, or both."""
        if not cell:
            return []
        if cell in self._exact:
            return [{self._exact[cell]}]
        if by_title := self._by_title.get(fold(cell)):
            return [by_title]
        number, title = found.groups("") if (found := _NUMBERED.fullmatch(cell)) else (cell, "")
        exact = {self._exact[number]} if number in self._exact else None
        by_number = exact or self._by_number.get(_plain_number(number))
        return list(filter(None, [by_number, self._by_title.get(fold(title))]))

    def looks_like_one(self, cell: str) -> bool:
        """Whether the cell names a question, if perhaps one that the agenda lacks."""
        return bool(self.matches(cell) or _NUMBERED.fullmatch(cell))

    def is_whole_title(self, cell: str) -> bool:
        """Whether the cell is a question's title, with or without a number before it."""
        return fold(cell) in self._by_title or fold(_without_number(cell)) in self._by_title

    def fits(self, index: int, cell: str) -> bool:
        """Whether each word beside the cell's number is, in some form, in the question's title."""
        question = self._questions[index]
        if cell in self._exact or fold(cell) == fold(question.title):
            return True
        known = _words(f"{question.title} {question.id or ''} {question.speaker or ''}")
        return all(any(_same_stem(a, b) for b in known) for a in _words(_without_number(cell)))

    def fits_any(self, cell: str) -> bool:
        return any(self.fits(index, cell) for index in range(len(self)))


def _without_number(cell: str) -> str:
    found = _NUMBERED.fullmatch(unicodedata.normalize("NFKC", cell))
    return found.groups("")[1] if found else cell


def _words(text: str) -> set[str]:
    return set(fold(text[:1000]).split()) - _FILLER


def _same_stem(one: str, other: str) -> bool:
    """Words may differ in an ending of two letters, or one may be cut short. Numbers may not."""
    shorter = min(one, other, key=len)
    if len(shorter) < 2 or not shorter.isalpha():
        return one == other
    stem = shorter[: max(len(shorter) - 2, 3)]
    return one.startswith(stem) and other.startswith(stem)


def _plain_number(number: str) -> str:
    """A spreadsheet drops leading zeros, and may add ".0" or show a decimal comma."""
    text = unicodedata.normalize("NFKC", number).lower().replace(",", ".")
    return re.sub(rf"^0+(?=\d)|(?:\.0*)?e\+00$|\.0*$|{_ORDINAL_ENDING}", "", text)
