"""A Word file's paragraphs and table rows, as the lines that a reader sees."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from minutary.documents.cutting import phrases
from minutary.word import Item

QUOTED_LENGTH = 60
SPACED_OUT = re.compile(r"\b(?:[^\W\d_] ){3,}[^\W\d_]\b")


class Unclear(Exception):
    """Why the block can't be found without guessing."""


@dataclass(frozen=True)
class Line:
    index: int
    """Its place in the file's outline."""
    item: Item
    text: str
    """With each run of spaces, tabs and line breaks as one space."""
    number: str
    """Typed or automatic, without its full stop: `3.1`."""
    words: str
    """The text after the number, with «Р Е Ш И Л И» as one word."""

    @property
    def heading(self) -> bool:
        return self.item.heading is not None

    @property
    def in_table(self) -> bool:
        return self.item.table is not None

    @property
    def padded(self) -> bool:
        """Laid out in columns, by tabs, cells or spaces."""
        return bool(re.search(r"\t|\s{3}", self.item.text.strip()))

    @property
    def quoted(self) -> str:
        return f"«{self.text[:QUOTED_LENGTH]}{'…' if len(self.text) > QUOTED_LENGTH else ''}»"

    def follows(self, other: "Line") -> bool:
        """Whether this line's number is the next after the other's, at the same level."""
        stem, _, last = other.number.rpartition(".")
        return last.isdecimal() and self.number == f"{stem}.{int(last) + 1}".removeprefix(".")

    def shares_a_table_with(self, other: "Line") -> bool:
        return self.in_table and self.item.table == other.item.table


def lines_of(outline: Sequence[Item]) -> list[Line]:
    """Without the blank ones."""
    lines = (line_of(item, index) for index, item in enumerate(outline))
    return [line for line in lines if line.text or line.item.has_objects]


def line_of(item: Item, index: int = 0) -> Line:
    text = " ".join(item.text.split())
    words = " ".join(SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), item.text).split())
    if item.number:
        return Line(index, item, text, item.number.strip(".() "), words)
    if len(item.cells) > 1 and re.fullmatch(r"\d{1,4}", first := item.cells[0].strip()):
        return Line(index, item, text, first, words.removeprefix(first).lstrip())
    typed = phrases.NUMBER.match(words)
    return Line(index, item, text, typed[1] if typed else "", words[typed.end() if typed else 0 :])


def span(lines: Sequence[Line]) -> range:
    """The part of the outline from the first of these lines to the last."""
    return range(lines[0].index, lines[-1].index + 1)


def matched(pattern: str, line: Line) -> re.Match[str] | None:
    """A committee type's pattern may or may not take in the line's number."""
    spellings = (line.text, line.words, f"{line.item.number} {line.text}".lstrip())
    return next(filter(None, (re.match(pattern, text, re.IGNORECASE) for text in spellings)), None)


def first_match(pattern: str, lines: Sequence[Line], start: int = 0) -> int | None:
    return next((at for at in range(start, len(lines)) if matched(pattern, lines[at])), None)
