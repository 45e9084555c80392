"""Checks the votes that an agenda service lists, and adds each to its question."""

from collections.abc import Iterator
from typing import Any

from pydantic import ConfigDict, PositiveInt

from minutary.locales.messages import message
from minutary.meeting import Vote
from minutary.meeting.field_errors import FieldError, FieldPath, quoted
from minutary.serialization.base_model import Model


class CastVote(Model):
    """One member's vote on one question, or on one of its motions."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    question_id: str
    """The question's `id` or, where it has none, its `number`."""
    member_id: str
    """The member's `id`."""
    vote: Vote
    """How the member voted."""
    motion: PositiveInt | None = None
    """Which of the question's `motions` it was on, from 1. Left out for the question itself."""


def scalar_text(value: Any) -> str:
    """A JSON string or number as text, such as an id. Empty for any other value."""
    return (
        str(value).strip()
        if isinstance(value, str | int | float) and not isinstance(value, bool)
        else ""
    )


class VotesByQuestion:
    def __init__(self, questions: list[dict[str, Any]]) -> None:
        self._questions = questions
        self.numbers = [scalar_text(q.get("number")) or str(i) for i, q in enumerate(questions, 1)]
        self.keys = [
            scalar_text(question.get("id")) or number
            for question, number in zip(questions, self.numbers, strict=True)
        ]
        self._index_of = {key: index for index, key in enumerate(self.keys)}

    def add(
        self, vote: dict[str, Any], place: FieldPath, index: int | None
    ) -> Iterator[FieldError]:
        """Adds a vote, or yields its errors. `index` is given for a question's own list."""
        key, member = scalar_text(vote.get("questionId")), scalar_text(vote.get("memberId"))
        given = {"questionId": key or index is not None, "memberId": member}
        given["vote"] = vote.get("vote") not in (None, "")
        if missing := [name for name, value in given.items() if not value]:
            text = message("cast_vote.field_required", "this is required.")
            yield from (FieldError((*place, name), text) for name in missing)
        elif index is None and key not in self._index_of:
            text = message(
                "cast_vote.unknown_question",
                "the agenda has no question {question}.",
                question=quoted(key),
            )
            yield FieldError((*place, "questionId"), text)
        elif index is not None and key not in ("", self.keys[index]):
            text = message(
                "cast_vote.other_question", "{question} is another question.", question=quoted(key)
            )
            yield FieldError((*place, "questionId"), text)
        else:
            yield from self._put(self._index_of[key] if index is None else index, member, vote)

    def _put(self, index: int, member: str, vote: dict[str, Any]) -> Iterator[FieldError]:
        question = self._questions[index]
        place: FieldPath = ("questions", index, "votes")
        if (position := vote.get("motion")) not in (None, ""):
            motions = question.get("motions")
            numbered = {
                str(at + 1): at for at in range(len(motions) if isinstance(motions, list) else 0)
            }
            at = numbered.get(scalar_text(position))
            if at is None or not isinstance(question["motions"][at], dict):
                text = message(
                    "cast_vote.unknown_motion",
                    "a vote is on motion {motion}, which the question does not have.",
                    motion=quoted(position),
                )
                yield FieldError(("questions", index, "motions"), text)
                return
            question, place = question["motions"][at], ("questions", index, "motions", at, "votes")
        given = question.get("votes")  # A list here is the one that is being read.
        votes = question["votes"] = given if given and not isinstance(given, list) else {}
        if not isinstance(votes, dict):
            text = message(
                "cast_vote.given_in_both",
                "a question has its votes here or in the list of votes, not both.",
            )
            yield FieldError(place, text)
        elif member in votes:
            text = message("cast_vote.repeated", "this member has two votes.")
            yield FieldError((*place, member), text)
        else:
            votes[member] = vote["vote"]
