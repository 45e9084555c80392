"""Finds the question that a cell of a vote sheet names: 3, Вопрос № 3, its title or its id.

A motion is voted on as a question is. The second under question 3 is 3.2, or 3/2.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from minutary.meeting.model import Question
from minutary.meeting.synonyms import fold, spellings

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


_LONGEST_TITLE = 200


class Item(NamedTuple):
    """A question, or one of its motions."""

    place: int
    """The question's index on the agenda."""
    motion: int | None
    label: str
    put: Question
    """A motion stands here as a question of its own."""

    def heading(self, words: str | None = None) -> str:
        """The label with the title, or with other `words`, as a blank sheet has them."""
        text = " ".join((words or self.put.title[:_LONGEST_TITLE]).split())
        return f"{self.label}{'.' if self.label[-1:].isalnum() else ''} {text}".strip()


def items_of(questions: Sequence[Question]) -> list[Item]:
    """The questions, so that each keeps its index, and then all their motions."""
    items = [Item(at, None, question.number, question) for at, question in enumerate(questions)]
    taken = {_plain_number(question.number) for question in questions}
    for place, question in enumerate(questions):
        stem, count = question.number.rstrip("."), len(question.motions)
        clashes = any(_plain_number(f"{stem}.{i + 1}") in taken for i in range(count))
        for i, motion in enumerate(question.motions):
            put = question.as_put(motion).model_copy(
                update={"title": motion.title or question.title}
            )
            items.append(Item(place, i, f"{stem}{'/' if clashes else '.'}{i + 1}", put))
    return items


class AgendaIndex:
    """Answers with indexes of `items`."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._questions, self.items = questions, items_of(questions)
        self._headings = {item.heading(): i for i, item in enumerate(self.items)}
        self._exact = {q.id: i for i, q in enumerate(questions) if q.id} | self._headings
        self._exact |= {item.label: i for i, item in enumerate(self.items)}
        self._by_number: dict[str, set[int]] = defaultdict(set)
        self._by_title: dict[str, set[int]] = defaultdict(set)
        self._by_motion: dict[tuple[str, str], set[int]] = defaultdict(set)
        for index, item in enumerate(self.items):
            self._by_number[_plain_number(item.label)].add(index)
            if item.motion is None:
                self._by_title[fold(item.put.title)].add(index)
                continue
            number, motion = item.put.number, questions[item.place].motions[item.motion]
            self._exact.setdefault(f"{number.rstrip('.')}/{item.motion + 1}", index)
            if motion.title:
                self._by_title[fold(motion.title)].add(index)
            for words in filter(None, (motion.title, *spellings(motion.kind))):
                self._by_motion[_plain_number(number), fold(words)].add(index)

    def __len__(self) -> int:
        return len(self.items)

    def matches(self, cell: str) -> list[set[int]]:
        """The questions that fit each thing the cell says: a number, a title, or both."""
        if not cell:
            return []
        if cell in self._exact:
            return [{self._exact[cell]}]
        if by_title := self._by_title.get(fold(cell)):
            return [by_title]
        number, title = found.groups("") if (found := _NUMBERED.fullmatch(cell)) else (cell, "")
        if by_motion := self._by_motion.get((_plain_number(number), fold(title))):
            return [by_motion]
        exact = {self._exact[number]} if number in self._exact else None
        by_number = exact or self._by_number.get(_plain_number(number))
        return list(filter(None, [by_number, self._by_title.get(fold(title))]))

    def looks_like_one(self, cell: str) -> bool:
        """Whether the cell names a question, if perhaps one that the agenda lacks."""
        return bool(self.matches(cell) or _NUMBERED.fullmatch(cell))

    def is_whole_title(self, cell: str) -> bool:
        """Whether the cell is a question's title, with or without a number before it."""
        titles = (fold(cell), fold(without_number(cell)))
        return cell in self._headings or any(title in self._by_title for title in titles)

    def fits(self, index: int, cell: str) -> bool:
        """Whether each word beside the cell's number is, in some form, in the question's title."""
        item = self.items[index]
        question = self._questions[item.place]
        if cell in self._exact or fold(cell) == fold(question.title):
            return True
        known = _words(f"{question.title} {question.id or ''} {question.speaker or ''}")
        if item.motion is not None:
            known |= _words(
                " ".join([item.put.title, *spellings(question.motions[item.motion].kind)])
            )
        return all(any(_same_stem(a, b) for b in known) for a in _words(without_number(cell)))

    def fits_any(self, cell: str) -> bool:
        return any(self.fits(index, cell) for index in range(len(self)))


def without_number(cell: str) -> str:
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
