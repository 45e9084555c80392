"""Tracks which questions each correction changed, and so which extracts print it."""

from collections.abc import Callable, Hashable, Sequence, Set
from typing import NamedTuple

from minutary.meeting.model import Correction


class RecordedCorrection(Correction):
    """A correction, with the questions that it changed, added or removed."""

    questions: tuple[str, ...] = ()
    """Their numbers when it was made."""


class StoredCorrection(RecordedCorrection):
    question_keys: tuple[str, ...] = ()
    """The keys that those questions have in this version, if they are still on its agenda."""
    of_one_question: bool = False
    all_on_agenda: bool = False
    """Whether `question_keys` is sure to have every question that it was about."""


class Heading(NamedTuple):
    """The fields that identify a question from one version to the next."""

    key: str
    number: str
    title: str


def match_questions(before: Sequence[Heading], after: Sequence[Heading]) -> dict[str, str]:
    """Maps the key of each question in `before` to its key in `after`, unless it was removed.

    A title outranks a number: when a question is removed, its number goes to the next one.
    """
    marks: tuple[Callable[[Heading], Hashable], ...] = (
        lambda question: question.key != question.number and question.key,
        lambda question: (question.key, question.title),
        lambda question: question.title,
        lambda question: question.key,
    )
    matches: dict[str, str] = {}
    for mark in marks:
        taken = set(matches.values())
        free = {mark(new): new.key for new in reversed(after) if mark(new) and new.key not in taken}
        for old in before:
            if old.key not in matches and mark(old) in free:
                matches[old.key] = free.pop(mark(old))
    return matches


def with_correction(
    earlier: Sequence[StoredCorrection],
    correction: Correction,
    before: Sequence[Heading],
    after: Sequence[Heading],
    unchanged: Callable[[str, str], bool],
) -> tuple[StoredCorrection, ...]:
    """Returns `earlier` with its keys updated to the new agenda, followed by `correction`.

    `unchanged` is given a question's old key and its new one.
    """
    matches = match_questions(before, after)
    kept = {new for old, new in matches.items() if unchanged(old, new)}
    changed = [question for question in after if question.key not in kept]
    affected = changed + [question for question in before if question.key not in matches]
    new = {question.key: question for question in after}
    replaced = {
        old.key for old in before if old.key in matches and _may_differ(old, new[matches[old.key]])
    }
    latest = StoredCorrection(
        date=correction.date,
        reason=correction.reason,
        questions=tuple(dict.fromkeys(question.number for question in affected)),
        question_keys=tuple(question.key for question in changed),
        of_one_question=len(affected) == 1,
        all_on_agenda=bool(before) and affected == changed and not replaced,
    )
    return (*(_carried_over(each, matches, replaced) for each in earlier), latest)


def printed_on_extract(corrections: Sequence[StoredCorrection], key: str) -> list[Correction]:
    """The corrections that changed a question. A reason that may be about another is empty."""
    return [
        Correction(date=each.date, reason=each.reason if each.of_one_question else "")
        for each in corrections
        if key in each.question_keys
    ]


def printed_in_public(
    corrections: Sequence[StoredCorrection], restricted: Set[str]
) -> list[Correction]:
    """All corrections. A reason that may be about one of the `restricted` keys is empty."""

    def is_open(correction: StoredCorrection) -> bool:
        return correction.all_on_agenda and restricted.isdisjoint(correction.question_keys)

    return [Correction(date=c.date, reason=c.reason if is_open(c) else "") for c in corrections]


def _may_differ(old: Heading, new: Heading) -> bool:
    """With only a number in common, a retitled question can't be told from a replaced one."""
    return old.title != new.title and (old.key == old.number or new.key == new.number)


def _carried_over(
    correction: StoredCorrection, matches: dict[str, str], replaced: set[str]
) -> StoredCorrection:
    """Follows the questions to their new keys. A reason is withheld from a possible replacement."""
    keys = tuple(matches[key] for key in correction.question_keys if key in matches)
    same = replaced.isdisjoint(correction.question_keys)
    none_removed = len(keys) == len(correction.question_keys)
    changes = {
        "question_keys": keys,
        "of_one_question": correction.of_one_question and same,
        "all_on_agenda": correction.all_on_agenda and same and none_removed,
    }
    return correction.model_copy(update=changes)
