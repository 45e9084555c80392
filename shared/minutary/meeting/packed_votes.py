"""Packs a large meeting's votes into one letter each, in memory and in stored JSON.

Written out, a vote repeats its member's id, so votes are nearly all of a large meeting. A small
meeting is stored as release 1.0.0 stored it. That release refuses packed votes: it can't take them
for a question with none.
"""

from collections.abc import ItemsView, Iterator, Mapping, Sequence, ValuesView
from dataclasses import dataclass
from typing import Any

from pydantic import SerializerFunctionWrapHandler, ValidatorFunctionWrapHandler

from minutary.meeting.model import Meeting, Vote

LARGE = 250_000
"""Characters that a vote of every member on every question would take, written out."""
_BESIDE_THE_ID = len('"":"for",')

# These letters are a stored format.
_NO_VOTE = "-"
_VOTES = {
    "f": Vote.FOR,
    "n": Vote.AGAINST,
    "a": Vote.ABSTAIN,
    "r": Vote.RECUSED,
    "x": Vote.ABSENT,
    "p": Vote.NOT_VOTING,
}
_LETTERS: dict[Vote | None, str] = {vote: letter for letter, vote in _VOTES.items()}
_LETTERS[None] = _NO_VOTE


@dataclass(frozen=True, slots=True, eq=False)
class PackedVotes(Mapping[str, Vote]):
    """One question's votes, by member id."""

    seats: dict[str, int]
    """Each member's position in `letters`. A meeting's questions share it."""
    letters: str
    non_members: dict[str, Vote]
    """Votes under ids that are no member's. They are kept to be reported."""

    def get(self, voter: str, default: Any = None) -> Any:
        if (seat := self.seats.get(voter)) is None:
            return self.non_members.get(voter, default)
        return _VOTES.get(self.letters[seat], default)

    def __getitem__(self, voter: str) -> Vote:
        vote: Vote | None = self.get(voter)
        if vote is None:
            raise KeyError(voter)
        return vote

    def __contains__(self, voter: Any) -> bool:
        return self.get(voter) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._unpacked())

    def items(self) -> ItemsView[str, Vote]:
        return self._unpacked().items()

    def values(self) -> ValuesView[Vote]:
        return self._unpacked().values()

    def _unpacked(self) -> dict[str, Vote]:
        pairs = zip(self.seats, self.letters, strict=True)
        return {voter: _VOTES[mark] for voter, mark in pairs if mark != _NO_VOTE} | self.non_members

    def __len__(self) -> int:
        return len(self.letters) - self.letters.count(_NO_VOTE) + len(self.non_members)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PackedVotes) and self.seats == other.seats:
            return (self.letters, self.non_members) == (other.letters, other.non_members)
        return Mapping.__eq__(self, other)


def is_large(meeting: Meeting) -> bool:
    roll_call = sum(len(member.id) + _BESIDE_THE_ID for member in meeting.members)
    return roll_call * len(meeting.questions) > LARGE


def packed(meeting: Meeting) -> Meeting:
    """An equal meeting, whose votes are packed if it is large."""
    if not is_large(meeting):
        return meeting
    seats = _seats(meeting)
    return with_votes(meeting, [_pack(question.votes, seats) for question in meeting.questions])


def with_votes(meeting: Meeting, votes: Sequence[Mapping[str, Vote]]) -> Meeting:
    """The meeting with these votes, a mapping for each question, in place of its own."""
    pairs = zip(meeting.questions, votes, strict=True)
    questions = tuple(question.model_copy(update={"votes": given}) for question, given in pairs)
    return meeting.model_copy(update={"questions": questions})


def non_member_votes(votes: Mapping[str, Vote], members: Mapping[str, object]) -> dict[str, Vote]:
    """The votes whose ids are not among the keys of `members`."""
    if isinstance(votes, PackedVotes) and votes.seats.keys() == members.keys():
        return votes.non_members
    return {voter: vote for voter, vote in votes.items() if voter not in members}


def _seats(meeting: Meeting) -> dict[str, int]:
    distinct = dict.fromkeys(member.id for member in meeting.members)
    return {member_id: seat for seat, member_id in enumerate(distinct)}


def _pack(votes: Mapping[str, Vote], seats: dict[str, int]) -> PackedVotes:
    if isinstance(votes, PackedVotes) and votes.seats == seats:
        return PackedVotes(seats, votes.letters, votes.non_members)
    letters = "".join([_LETTERS[vote] for vote in map(votes.get, seats)])
    return PackedVotes(seats, letters, non_member_votes(votes, seats))


def dump_packed(meeting: Meeting, dump: SerializerFunctionWrapHandler) -> Any:
    if not is_large(meeting):
        return dump(meeting)
    seats, data = _seats(meeting), dump(with_votes(meeting, [{}] * len(meeting.questions)))
    for stored, question in zip(data["questions"], meeting.questions, strict=True):
        votes = _pack(question.votes, seats)
        stored["votes"] = [votes.letters, votes.non_members]
    return data


def load_packed(data: Any, validate: ValidatorFunctionWrapHandler) -> Meeting:
    match data:
        case {"questions": [{"votes": [str(), dict()]}, *_] as questions}:
            # Non-members' votes are validated as the question's own.
            unpacked = [question | {"votes": question["votes"][1]} for question in questions]
            meeting: Meeting = validate(data | {"questions": unpacked})
            seats, pairs = _seats(meeting), zip(questions, meeting.questions, strict=True)
            votes = [_unpack(stored["votes"][0], seats, read.votes) for stored, read in pairs]
            return with_votes(meeting, votes)
    return packed(validate(data))


def _unpack(letters: str, seats: dict[str, int], non_members: Mapping[str, Vote]) -> PackedVotes:
    if len(letters) != len(seats) or not set(letters) <= {*_VOTES, _NO_VOTE}:
        raise ValueError("packed votes must be one known letter for each member")
    return PackedVotes(seats, letters, dict(non_members))
