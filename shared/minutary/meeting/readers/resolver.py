"""Replaces members' names with ids, expands `all`, and normalises file ids."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from minutary.errors import Refusal
from minutary.locales.messages import followed_by, message
from minutary.meeting.ballots import Ballot, Election
from minutary.meeting.field_errors import FieldError, FieldPath, suggestion
from minutary.meeting.filenames import store_key, typed_path
from minutary.meeting.model import (
    Action,
    Attachment,
    Dissent,
    Meeting,
    Member,
    Motion,
    Narrative,
    NarrativeFile,
    Person,
    Question,
    Vote,
)
from minutary.meeting.readers.candidates import Candidates
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.values import clean_text
from minutary.meeting.readers.vote_shorthand import ALL
from minutary.meeting.roster import Roster, not_a_member
from minutary.meeting.synonyms import EVERYONE, fold

Choice = TypeVar("Choice", Vote, Ballot)
_MAX_SUGGESTIONS = 50


class Resolver:
    """`typed` is false for an agenda service's reply, where a name must be given whole."""

    def __init__(self, meeting: Meeting, *, typed: bool) -> None:
        self.errors: list[FieldError] = []
        self._roster, self._typed = Roster(meeting.members, by_short_name=typed), typed
        self._members = {member.id: member for member in meeting.members}
        self._numbers = {q.id: q.number for q in meeting.questions if q.id}
        self._numbers |= {q.number: q.number for q in meeting.questions}
        self._suggestions = 0
        members = (self._member(m, ("members", index)) for index, m in enumerate(meeting.members))
        self.members = tuple(members)
        self._meeting = meeting.model_copy(update={"members": self.members})

    def meeting(self, sheet: SheetVotes | None = None) -> Meeting:
        """Returns the resolved meeting, with the votes of the `sheet` added to its own."""
        meeting, sheet = self._meeting, sheet or SheetVotes()
        resolved = {
            "questions": tuple(self._question(*at, sheet) for at in enumerate(meeting.questions)),
            "opening": self._narrative(meeting.opening, ("opening",)),
            "closing": self._narrative(meeting.closing, ("closing",)),
            "outside_chair": meeting.outside_chair and self._person(meeting.outside_chair),
            "secretary": meeting.secretary and self._person(meeting.secretary),
            "certifier": meeting.certifier and self._person(meeting.certifier),
            "counters": tuple(map(self._person, meeting.counters)),
        }
        return meeting.model_copy(update=resolved)

    def _member(self, member: Member, at: FieldPath) -> Member:
        stay = {"joined_at": member.joined_at, "left_after": member.left_after}
        changes: dict[str, Any] = {k: self._numbers.get(v, v) for k, v in stay.items() if v}
        if isinstance(member.proxy, str):
            changes["proxy"] = self._holder(member.proxy, (*at, "proxy"))
        return member.model_copy(update=changes) if changes else member

    def _holder(self, typed: str, at: FieldPath) -> str:
        """A member's id, or an outsider's name. A mistyped id must not pass for an outsider."""
        holder = self._id(typed, at)
        is_doubtful = self._typed and " " not in typed and not self._roster.matches(typed)
        if is_doubtful and self._suggestions < _MAX_SUGGESTIONS:
            self._suggestions += 1
            if near := suggestion(typed, self._members, 0.8):
                advice = message(
                    "proxy.name_an_outsider", "For someone who is no member, give the full name."
                )
                self.errors.append(FieldError(at, followed_by(not_a_member(typed), near, advice)))
        return holder

    def _question(self, index: int, question: Question, sheet: SheetVotes) -> Question:
        at = ("questions", index)
        votes = self._votes(question.votes, sheet.votes.get(index, {}), (*at, "votes"))
        question = question.model_copy(update={"votes": self._with_all(votes, question)})
        extract = question.prkk_extract_file_id
        resolved = self._proposal(question, at) | {
            "chair": question.chair and self._id(question.chair, (*at, "chair")),
            "speaker": self._name(question.speaker),
            "dissents": tuple(
                self._dissent(dissent, (*at, "dissents", i))
                for i, dissent in enumerate(question.dissents)
            ),
            "actions": tuple(map(self._action, question.actions)),
            "invited": tuple(map(self._person, question.invited)),
            "discussion": self._narrative(question.discussion, (*at, "discussion")),
            "prkk_extract_file_id": extract and self._file(extract, (*at, "prkkExtractFileId")),
            "attachments": tuple(
                self._attachment(attachment, (*at, "attachments", i))
                for i, attachment in enumerate(question.attachments)
            ),
            "motions": tuple(
                self._motion(
                    question, motion, sheet.motions.get((index, i), {}), (*at, "motions", i)
                )
                for i, motion in enumerate(question.motions)
            ),
            "election": question.election
            and self._election(question, question.election, sheet.ballots.get(index, {}), at),
        }
        # What stays unset is not counted toward the meeting's size.
        return question.model_copy(update={key: value for key, value in resolved.items() if value})

    def _proposal(self, put: Question | Motion, at: FieldPath) -> dict[str, Any]:
        draft = put.source_file_id
        return {
            "source_file_id": draft and self._file(draft, (*at, "sourceFileId")),
            "moved_by": put.moved_by and self._mover(put.moved_by, (*at, "movedBy")),
            "seconded_by": put.seconded_by and self._mover(put.seconded_by, (*at, "secondedBy")),
        }

    def _motion(
        self, question: Question, motion: Motion, sheet: Mapping[str, Vote], at: FieldPath
    ) -> Motion:
        votes = self._with_all(self._votes(motion.votes, sheet, (*at, "votes")), question, motion)
        return motion.model_copy(update=self._proposal(motion, at) | {"votes": votes})

    def _election(
        self, question: Question, election: Election, sheet: Mapping[str, Ballot], at: FieldPath
    ) -> Election:
        at, candidates = (
            (*at, "election", "ballots"),
            Candidates(election, by_short_name=self._typed),
        )
        typed = {}
        for voter, ballot in election.ballots.items():
            try:
                typed[voter] = candidates.with_full_names(ballot)
            except ValueError as error:
                self.errors.append(FieldError((*at, voter), str(error)))
        ballots = self._by_member(typed, at)
        for voter, ballot in sheet.items():
            if ballots.setdefault(voter, ballot) != ballot:
                text = message(
                    "ballots.contradict_sheet",
                    "the vote sheet has another ballot for this member. Keep one.",
                )
                self.errors.append(FieldError((*at, voter), text))
        if (rest := ballots.pop(ALL, None)) is not None:
            ballots = dict.fromkeys(self._undecided(question), rest) | ballots
        return election.model_copy(update={"ballots": self._in_order(ballots)})

    def _votes(
        self, typed: Mapping[str, Vote], sheet: Mapping[str, Vote], at: FieldPath
    ) -> dict[str, Vote]:
        votes = self._by_member(typed, at)
        for member_id, vote in sheet.items():
            if (here := votes.setdefault(member_id, vote)) is not vote:
                member = self._members.get(member_id)
                text = message(
                    "votes.contradict_sheet",
                    '{name} has "{vote}" here and "{sheet_vote}" in the vote sheet. Keep one.',
                    name=member.name if member else message("votes.everyone_else", "everyone else"),
                    vote=here,
                    sheet_vote=vote,
                )
                self.errors.append(FieldError((*at, member_id), text))
        return votes

    def _by_member(self, typed: Mapping[str, Choice], at: FieldPath) -> dict[str, Choice]:
        chosen: dict[str, Choice] = {}
        for voter, choice in typed.items():
            for each in [voter] if voter in self._members else self._voters(voter, (*at, voter)):
                if each in chosen:
                    text = message("votes.two_for_member", "this member has two votes. Keep one.")
                    self.errors.append(FieldError((*at, voter), text))
                chosen[each] = choice
        return chosen

    def _with_all(
        self, votes: dict[str, Vote], question: Question, motion: Motion | None = None
    ) -> dict[str, Vote]:
        if rest := votes.pop(ALL, None):
            put = (motion or question).model_copy(update={"votes": votes})
            voted = question.as_put(put) if isinstance(put, Motion) else put
            votes = dict.fromkeys(self._undecided(voted), rest) | votes
        return self._in_order(votes)

    def _undecided(self, question: Question) -> Iterator[str]:
        """Those whom `all` stands for: in the room, with a vote to cast, and not listed."""
        there = self._meeting.in_room(question)
        return (member.id for member in there if member.voting and member.id not in question.votes)

    def _in_order(self, chosen: dict[str, Choice]) -> dict[str, Choice]:
        return {each: chosen[each] for each in self._members if each in chosen} | chosen

    def _voters(self, typed: str, at: FieldPath) -> list[str]:
        """One voter, or several with commas between them."""
        if fold(typed) in EVERYONE:
            return [ALL]
        text = clean_text(str(typed))
        several = [part.strip() for part in re.split("[,;]", text)]
        if self._roster.matches(text) or not all(map(self._roster.matches, several)):
            several = [text]
        return [self._id(voter, at) for voter in several]

    def _dissent(self, dissent: Dissent, at: FieldPath) -> Dissent:
        file_id = dissent.file_id and self._file(dissent.file_id, (*at, "fileId"))
        return dissent.model_copy(
            update={"member": self._id(dissent.member, at), "file_id": file_id}
        )

    def _attachment(self, attachment: Attachment, at: FieldPath) -> Attachment:
        file_id = self._file(attachment.file_id, (*at, "fileId"))
        return attachment.model_copy(update={"file_id": file_id})

    def _action(self, action: Action) -> Action:
        owner = action.owner
        named = tuple(map(self._name, owner)) if isinstance(owner, tuple) else self._name(owner)
        return action.model_copy(update={"owner": named})

    def _mover(self, typed: str, at: FieldPath) -> str | None:
        """A member's full name; the id of one who has a namesake; or an outsider's name."""
        if not (member := self._members.get(self._id(typed, at))):
            return typed
        return member.name if len(self._roster.matches(member.name)) == 1 else member.id

    def _id(self, typed: str, at: FieldPath) -> str:
        try:
            return self._roster.id_of(typed)
        except ValueError as error:
            self.errors.append(FieldError(at, str(error)))
            return typed

    def _name(self, person: str | None) -> str | None:
        return member.name if (member := self._members.get(person or "")) else person

    def _person(self, person: Person) -> Person:
        member = self._members.get(person.name)
        if not member or member.id == member.name:
            return person
        return Person(name=member.name, position=person.position or member.position)

    def _narrative(self, narrative: Narrative | None, at: FieldPath) -> Narrative | None:
        if isinstance(narrative, NarrativeFile):
            return NarrativeFile(file_id=self._file(narrative.file_id, (*at, "fileId")))
        return narrative

    def _file(self, file_id: str, at: FieldPath) -> str:
        try:
            return typed_path(file_id) if self._typed else store_key(file_id)
        except Refusal as refusal:
            self.errors.append(FieldError(at, refusal.message, refusal.code))
            return file_id
