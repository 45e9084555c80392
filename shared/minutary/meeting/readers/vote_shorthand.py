"""Expands short ways to give votes: `unanimous`, `all: for`, `against: [belov, kim]`."""

from collections.abc import Callable, Collection
from typing import Any

from pydantic.alias_generators import to_camel

from minutary.meeting.model import Vote
from minutary.meeting.synonyms import ALL_FOR, fold, vocabulary

VOTES = tuple(vote.value for vote in Vote)
ALL = "\0all"
"""Stands for everyone not listed. No id can hold a NUL."""
COUNTS = ("for", "against", "abstain", "not_voting", "invalid")


def without_shorthand(question: Any) -> Any:
    """The question as typed, with its votes and counts, and its motions', spelled out."""
    return for_each_vote(question, lambda put: _with_plain_counts(with_votes_by_member(put)))


def for_each_vote(question: Any, change: Callable[[Any], Any]) -> Any:
    """The question as typed, with `change` applied to it and to each of its motions."""
    if isinstance(question, dict) and isinstance(motions := question.get("motions"), list | dict):
        listed = motions if isinstance(motions, list) else [motions]
        question = question | {"motions": list(map(change, listed))}
    return change(question)


def _with_plain_counts(question: Any) -> Any:
    """Puts the keys of `counts` into English, and moves a `secret` among them to the question."""
    counts = question.get("counts") if isinstance(question, dict) else None
    if not isinstance(counts, dict):
        return question
    plain, lifted = {}, {}
    for key, value in counts.items():
        english = to_camel(vocabulary(COUNTS).get(fold(key), ""))
        if key == "secret" and key not in question:
            lifted[key] = value
        else:
            # A second word for one count stays as typed, and is reported.
            plain[key if not english or english in counts or english in plain else english] = value
    return question | lifted | {"counts": plain}


def with_votes_by_member(question: Any, more_words: Collection[str] = ()) -> Any:
    """The question or motion as typed, with its votes as pairs of a voter and a vote."""
    votes = question.get("votes") if isinstance(question, dict) else None
    if isinstance(votes, str) and fold(votes) in ALL_FOR:
        return question | {"votes": {"all": "for"}}
    known = {*vocabulary(VOTES), *more_words}
    if not isinstance(votes, dict) or not any(
        _lists_voters(*pair, known) for pair in votes.items()
    ):
        return question
    by_member: dict[str, Any] = {}
    for key, value in votes.items():
        voters, vote = (_listed(value), key) if _lists_voters(key, value, known) else ([key], value)
        for voter in voters:
            # A trailing space keeps a repeat apart, to be reported as a member with two votes.
            by_member[f"{voter} " if str(voter) in by_member else str(voter)] = vote
    return question | {"votes": by_member}


def _lists_voters(key: Any, value: Any, known: Collection[str]) -> bool:
    """`no: for` is the vote of a member called No, and `for: 3` is a count, not member 3."""
    if fold(str(key)) not in known:
        return False
    if isinstance(value, list):
        return all(isinstance(voter, str | int) for voter in value)
    return isinstance(value, str) and fold(value) not in known and not value.strip().isdigit()


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value.strip() else []
