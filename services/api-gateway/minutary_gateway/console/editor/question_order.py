"""Adds, removes and moves questions, and keeps their numbers and sections right."""

import re

from minutary.meeting.plain_data import Document


def with_added(questions: list[Document], added: list[Document]) -> list[Document]:
    """Where questions have numbers of their own, new ones go on from the last: 3 follows 2a."""
    last = re.match(r"[0-9]{1,9}", str(questions[-1].get("number") or "")) if questions else None
    if last:
        numbers = [str(int(last[0]) + step) for step in range(1, len(added) + 1)]
        if {str(each.get("number")) for each in questions}.isdisjoint(numbers):
            added = [each | {"number": n} for each, n in zip(added, numbers, strict=True)]
    return questions + added


def take_out(questions: list[Document], index: int) -> Document:
    """Takes a question off the agenda. Its section's heading passes to the next one there."""
    question = questions.pop(index)
    if index < len(questions) and not questions[index].get("section"):
        questions[index]["section"] = question.pop("section", None)
    return question


def move(questions: list[Document], index: int, to: int) -> None:
    """A question that goes above the first of a section begins that section."""
    if to != index:
        question = take_out(questions, index)
        if to < index and not question.get("section"):
            question["section"] = questions[to].pop("section", None)
        questions.insert(to, question)
