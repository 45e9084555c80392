"""Reads a Word file's paragraphs and table rows as lines of text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from minutary.documents.cutting import phrases
from minutary.word import Item

QUOTED_LENGTH = 60
SPACED_OUT = re.compile(r"\b(?:[^\W\d_] ){3,}[^\W\d_]\b")
# Both begin with a character, which `re` finds many times faster than a boundary or a lookbehind.
MAYBE_SPACED_OUT = re.compile(" . . ")
SENTENCE_BREAK = re.compile(r"[.!](?:(?<=[a-zа-яё]{4}.)|(?<=[\d»)].)) +(?=[А-ЯЁA-Z][a-zа-яё ])")


class AmbiguousLayout(Exception):
    """The block can't be found without guessing. The message says why."""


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
    gap: int = 0
    """How many blank paragraphs stand above it."""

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
    def first_words(self) -> str:
        text = self.text or " ".join(self.item.boxed.split())
        return f"{text[:QUOTED_LENGTH]}…" if len(text) > QUOTED_LENGTH else text

    @property
    def quoted(self) -> str:
        return f"«{self.first_words}»"

    @cached_property
    def sentences(self) -> list[str]:
        """Its words, split at full stops and line breaks, and then those of its text boxes."""
        words = [self.words]
        if "\n" in self.item.text or self.item.boxed:
            pieces = f"{self.item.text}\n{self.item.boxed}".split("\n")
            words = [line_of(Item(piece)).words for piece in pieces]
        return [each for text in words for each in SENTENCE_BREAK.split(text) if each]

    @cached_property
    def must_stay(self) -> bool:
        """Whether it bears on the outcome or has a note, and so must stay whatever it resembles."""
        return self.item.has_notes or bool(
            phrases.OUTCOME.search(f"{self.words} {self.item.boxed}")
        )

    def follows(self, other: "Line") -> bool:
        """Whether this line's number is the next after the other's, at the same level."""
        stem, _, last = other.number.rpartition(".")
        return last.isdecimal() and self.number == f"{stem}.{int(last) + 1}".removeprefix(".")

    def shares_a_table_with(self, other: "Line") -> bool:
        return self.in_table and self.item.table == other.item.table


def lines_of(outline: Sequence[Item]) -> list[Line]:
    """Returns the lines that are not blank."""
    written = [at for at, item in enumerate(outline) if item.text.strip() or item.has_objects]
    return [line_of(outline[at], at, at - above - 1) for above, at in pairwise([-1, *written])]


def line_of(item: Item, index: int = 0, gap: int = 0) -> Line:
    words = text = " ".join(item.text.split())
    if MAYBE_SPACED_OUT.search(item.text):
        words = " ".join(SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), item.text).split())
    number = item.number.strip(".() ")
    if item.number:
        return Line(index, item, text, number, words, gap)
    if len(item.cells) > 1 and re.fullmatch(r"\d{1,4}", first := item.cells[0].strip()):
        number, words = first, words.removeprefix(first).lstrip()
    elif typed := phrases.NUMBER.match(words):
        number, words = typed[1], words[typed.end() :]
    return Line(index, item, text, number, words, gap)


def matched(pattern: str, line: Line) -> re.Match[str] | None:
    """Matches a committee type's pattern against the line, with and without its number."""
    spellings = (line.text, line.words, f"{line.item.number} {line.text}".lstrip())
    return next(filter(None, (re.match(pattern, text, re.IGNORECASE) for text in spellings)), None)


def first_match(pattern: str, lines: Sequence[Line], start: int = 0) -> int | None:
    return next((at for at in range(start, len(lines)) if matched(pattern, lines[at])), None)
