"""Validates a parsed meeting, then resolves its names, shorthand votes and file paths."""

import re
from collections.abc import Mapping
from typing import Any

from minutary.errors import Refusal
from minutary.limits import Limits
from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import FieldError, FieldPath
from minutary.meeting.filenames import store_key, typed_path
from minutary.meeting.model import Meeting, Narrative, NarrativeFile, Person, Question, Vote
from minutary.meeting.readers.validation import Validator
from minutary.meeting.readers.values import clean_text
from minutary.meeting.readers.vote_shorthand import ALL, with_votes_by_member
from minutary.meeting.roster import Roster
from minutary.meeting.sizes import count_errors
from minutary.meeting.synonyms import EVERYONE, fold

VOTES_FILE = "votesFile"


def validate_meeting(
    data: Any, limits: Limits, *, typed: bool
) -> tuple[Meeting | None, list[FieldError]]:
    """Builds the model from parsed data. `typed` is false for an agenda service's reply."""
    if not isinstance(data, dict):
        text = message(
            "meeting.keys_expected",
            "A meeting is a set of keys: number, date, committee, members, questions and so on.",
        )
        return None, [
            FieldError(
                (),
                text
                if data
                else followed_by(message("meeting.empty", "the meeting is empty."), text),
            )
        ]
    questions, members = (_as_list(data.get(key)) for key in ("questions", "members"))
    if excess := list(count_errors(len(questions), len(members), limits)):
        return None, excess
    validator = Validator(ignore_unknown_keys=not typed, also=(VOTES_FILE,), limits=limits)
    if questions:
        data = data | {"questions": [with_votes_by_member(question) for question in questions]}
    meeting = validator.validate(Meeting, data)
    if meeting and not data.get("language"):
        meeting = meeting.model_copy(update={"language": _language_of(meeting)})
    return meeting, validator.errors


class Resolver:
    """Replaces members' names with ids, expands `all` in votes, and normalises file ids."""

    def __init__(self, meeting: Meeting, *, typed: bool) -> None:
        self.roster = Roster(meeting.members, by_short_name=typed)
        self.errors: list[FieldError] = []
        self._meeting, self._typed = meeting, typed
        self._names = {member.id: member.name for member in meeting.members}

    def meeting(self, sheet: Mapping[int, dict[str, Vote]]) -> Meeting:
        """Returns the resolved meeting. `sheet` has further votes, by question index and id."""
        meeting = self._meeting
        questions = tuple(
            self._question(question, sheet.get(index, {}), ("questions", index))
            for index, question in enumerate(meeting.questions)
        )
        resolved = {
            "questions": questions,
            "opening": self._narrative(meeting.opening, ("opening",)),
            "closing": self._narrative(meeting.closing, ("closing",)),
            "secretary": meeting.secretary and self._person(meeting.secretary),
            "certifier": meeting.certifier and self._person(meeting.certifier),
            "counters": tuple(map(self._person, meeting.counters)),
        }
        return meeting.model_copy(update=resolved)

    def _question(self, question: Question, sheet: dict[str, Vote], at: FieldPath) -> Question:
        dissents = tuple(
            dissent.model_copy(update={"member": self._id(dissent.member, (*at, "dissents", i))})
            for i, dissent in enumerate(question.dissents)
        )
        actions = tuple(
            action.model_copy(update={"owner": self._name(action.owner)})
            for action in question.actions
        )
        draft, extract = question.source_file_id, question.prkk_extract_file_id
        resolved = {
            "votes": self._votes(question.votes, sheet, (*at, "votes")),
            "chair": question.chair and self._id(question.chair, (*at, "chair")),
            "speaker": self._name(question.speaker),
            "dissents": dissents,
            "actions": actions,
            "invited": tuple(map(self._person, question.invited)),
            "discussion": self._narrative(question.discussion, (*at, "discussion")),
            "source_file_id": draft and self._file(draft, (*at, "sourceFileId")),
            "prkk_extract_file_id": extract and self._file(extract, (*at, "prkkExtractFileId")),
        }
        return question.model_copy(update=resolved)

    def _votes(
        self, typed: Mapping[str, Vote], sheet: dict[str, Vote], at: FieldPath
    ) -> dict[str, Vote]:
        votes: dict[str, Vote] = {}
        for voter, vote in typed.items():
            for member_id in [voter] if voter in self._names else self._voters(voter, (*at, voter)):
                if member_id in votes:
                    text = message("votes.two_for_member", "this member has two votes. Keep one.")
                    self.errors.append(FieldError((*at, voter), text))
                votes[member_id] = vote
        for member_id, vote in sheet.items():
            if (here := votes.setdefault(member_id, vote)) is not vote:
                name = self._names.get(member_id) or message("votes.everyone_else", "everyone else")
                text = message(
                    "votes.contradict_sheet",
                    '{name} has "{vote}" here and "{sheet_vote}" in the vote sheet. Keep one.',
                    name=name,
                    vote=here,
                    sheet_vote=vote,
                )
                self.errors.append(FieldError((*at, member_id), text))
        if rest := votes.pop(ALL, None):
            votes = {m.id: rest for m in self._meeting.members if m.attended} | votes
        return {
            member_id: votes[member_id] for member_id in self._names if member_id in votes
        } | votes

    def _voters(self, typed: str, at: FieldPath) -> list[str]:
        """One voter, or several with commas between them."""
        if fold(typed) in EVERYONE:
            return [ALL]
        text = clean_text(str(typed))
        several = [part.strip() for part in re.split("[,;]", text)]
        if self.roster.matches(text) or not all(map(self.roster.matches, several)):
            several = [text]
        return [self._id(voter, at) for voter in several]

    def _id(self, typed: str, at: FieldPath) -> str:
        try:
            return self.roster.id_of(typed)
        except ValueError as error:
            self.errors.append(FieldError(at, str(error)))
            return typed

    def _name(self, person: str | None) -> str | None:
        return person and self._names.get(person, person)

    def _person(self, person: Person) -> Person:
        member = self._meeting.member(person.name)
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


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _language_of(meeting: Meeting) -> str:
    texts = [
        meeting.organization,
        meeting.committee.name,
        *(q.title for q in meeting.questions[:20]),
    ]
    text = " ".join(texts).lower()
    return "ru" if 2 * len(re.findall("[а-я]", text)) >= len(re.findall("[a-z]", text)) else "en"
