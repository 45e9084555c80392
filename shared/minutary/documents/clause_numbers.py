"""Numbers a draft's points under their question, and warns of the numbers that can't follow."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from minutary.documents.cutting.annexes import begins_an_attachment
from minutary.documents.cutting.lines import Line, lines_of
from minutary.locales.messages import message
from minutary.word import Draft
from minutary.word.notices import first_words

Warnings = Iterator[tuple[str, str]]
"""Each is a code, and a clause to follow the file's name."""

_REFERENCE = re.compile(
    r"(?<!\w)(?:(?:под)?пункт[а-я]*|п\.\s?п\.|пп?\.|(?:sub-?)?(?:clause|point|paragraph|item)s?"
    r"|paras?\.?|sections?|ziffern?|punkte?n?|nr\.|§)\s*(?:№\s*)?"
    r"(?P<numbers>(?>\d+(?:\.\d+)*(?:\.?\s*(?:[,–—-]|и|или|and|or|to|und)\s*\d+(?:\.\d+)*)*))"
    r"(?!\.?\s*(?:ст\.|стать|ч\.|част|of\s+(?:article|section)))",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+(?:\.\d+)*")


def renumber_points(draft: Draft, question: str, taken: set[str]) -> Warnings:
    """Makes 1 and 1.1 read 3.1 and 3.1.1. `taken` gathers the numbers of a question's drafts."""
    lines = lines_of(draft.outline())
    annex = next((line.index for line in lines[1:] if begins_an_attachment(line)), None)
    renumbered = draft.prefix_clauses(question.rstrip(". "), annex)
    yield from typed_numbers(lines, question)
    for opening in renumbered.passed_over:
        text = message(
            "clauses.list_kept",
            "the list that begins «{line}» keeps its own numbers. If these are the decision's "
            "points, make them one list that counts in figures, outside any table.",
            line=first_words(opening),
        )
        yield "CLAUSE_NUMBERS_KEPT", text
    for typed, old in dict(_references(renumbered.typed, renumbered.numbers.keys())).items():
        text = message(
            "clauses.typed_reference",
            "«{reference}» is typed as text, and point {old} is now {new}. If it means that point, "
            "correct it, or insert it as a cross-reference.",
            reference=typed,
            old=old,
            new=renumbered.numbers[old],
        )
        yield "CLAUSE_REFERENCE_TYPED", text
    if repeated := next((each for each in renumbered.numbers.values() if each in taken), None):
        text = message(
            "clauses.number_repeated",
            "another text of this question also has a point {number}. In Word, set this list to "
            "start where that one ends.",
            number=repeated,
        )
        yield "CLAUSE_NUMBERS_REPEATED", text
    taken.update(renumbered.numbers.values())


def typed_numbers(lines: Sequence[Line], question: str) -> Warnings:
    """Warns of the first point whose number is typed and is not under the question's."""
    points = [*lines[:1], *takewhile(lambda line: not begins_an_attachment(line), lines[1:])]
    for line in points:
        is_typed = line.number and not line.item.number and not line.in_table
        if is_typed and not line.number.startswith(f"{question.rstrip('. ')}."):
            text = message(
                "clauses.typed_number",
                "the number of {line} is typed as text, so it was not changed to follow the "
                "question's. Retype it, or use Word's numbered list.",
                line=line.quoted,
            )
            yield "CLAUSE_NUMBERS_TYPED", text
            return


def _references(paragraphs: Iterable[str], numbers: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each typed reference to one of these numbers, with that number."""
    known = set(numbers)
    for found in (each for text in paragraphs for each in _REFERENCE.finditer(text)):
        if old := next((n for n in _NUMBER.findall(found["numbers"]) if n in known), None):
            yield first_words(found[0]), old
