"""Finds the contradictions that stop a meeting's protocol. It reads no file."""

from collections.abc import Iterable, Iterator
from itertools import islice

from minutary.errors import Problem
from minutary.limits import Limits
from minutary.locales.messages import followed_by, message, plural
from minutary.meeting.field_errors import (
    MAX_FIELD_ERRORS,
    FieldError,
    FieldPath,
    quoted,
    suggestion,
)
from minutary.meeting.filenames import file_name
from minutary.meeting.model import Kind, Meeting, Question, Vote
from minutary.meeting.roster import not_a_member
from minutary.meeting.sizes import count_errors, identifier_errors, size_errors
from minutary.meeting.voting import count_votes
from minutary.meeting.warning_checks import meeting_warnings, outcome_warnings

_MAX_SUGGESTIONS = 50
_DECIDED = ("adopted", "rejected")


def check_meeting(meeting: Meeting, limits: Limits) -> tuple[list[Problem], list[Problem]]:
    """Returns the problems, which stop a protocol, and the warnings, which don't.

    Give it the meeting `with_default_rules` of its committee type.
    """
    numbers = [question.number for question in meeting.questions]
    counts = len(meeting.questions), len(meeting.members)
    if excess := [*count_errors(*counts, limits), *size_errors(meeting, limits)]:
        return [error.problem() for error in excess], []
    problems = [
        error.problem(numbers) for error in islice(contradictions(meeting), MAX_FIELD_ERRORS)
    ]
    warnings = [*meeting_warnings(meeting), *outcome_warnings(meeting)]
    return problems, [error.problem(numbers) for error in warnings]


def contradictions(meeting: Meeting, *, rules_are_final: bool = True) -> Iterator[FieldError]:
    """Finds where the meeting contradicts itself.

    Without `rules_are_final`, it skips what depends on the committee type's voting rules.
    """
    yield from identifier_errors(meeting)
    yield from _check_committee(meeting)
    yield from _check_agenda(meeting)
    members = _MemberChecks(meeting)
    for index, question in enumerate(meeting.questions):
        at = ("questions", index)
        yield from _check_files(question, at)
        if question.outcome not in _DECIDED:
            yield from _check_outcome(meeting, question, at)
        if meeting.members:
            yield from members.check_question(question, at)
    if rules_are_final:
        yield from final_contradictions(meeting)


def final_contradictions(meeting: Meeting) -> Iterator[FieldError]:
    """Finds the problems that are checked when a protocol is made, not when a meeting is read.

    Only the task knows the committee type's rules, and whether the meeting is one that was
    finalized already. A new check belongs here, so that it can't bar the way to a signed version.
    """
    if meeting.correction and meeting.correction.date < meeting.date:
        text = message(
            "correction.before_meeting",
            "the correction is dated {date}, before the meeting of {meeting_date}. Correct "
            "its date, or remove it if it belongs to another meeting.",
            date=meeting.correction.date,
            meeting_date=meeting.date,
        )
        yield FieldError(("correction", "date"), text)
    for index, question in enumerate(meeting.questions):
        at = ("questions", index)
        if invalid := list(_check_casting_vote(meeting, question, at)):
            yield from invalid
        elif question.outcome in _DECIDED:
            yield from _check_outcome(meeting, question, at)


def _check_casting_vote(
    meeting: Meeting, question: Question, at: FieldPath
) -> Iterator[FieldError]:
    if not question.casting_vote:
        return
    verdict = count_votes(meeting, question)
    if not (verdict.tied and verdict.quorum) or verdict.casting_vote:
        return
    if verdict.chair:
        text = plural(
            "casting_vote.short_of_majority",
            "a casting vote makes {count} vote for, which is still short of this question's "
            "majority. Remove it, or correct the votes or the majority.",
            "a casting vote makes {count} votes for, which is still short of this question's "
            "majority. Remove it, or correct the votes or the majority.",
            len(verdict.members[Vote.FOR]) + 1,
        )
    else:
        text = message(
            "casting_vote.no_chair",
            "this question has no chair to give it: a chair who is recused or absent has "
            'no casting vote. Name whoever presided in the question\'s "chair".',
        )
    yield FieldError((*at, "castingVote"), text)


def _check_committee(meeting: Meeting) -> Iterator[FieldError]:
    if not meeting.members:
        yield FieldError(
            ("members",),
            message("committee.no_members", "the committee has no members. List them."),
        )
    if meeting.seats < len(meeting.members):
        text = message(
            "committee.too_few_seats",
            "there are {members} members but only {seats} seats.",
            members=len(meeting.members),
            seats=meeting.seats,
        )
        yield FieldError(("committee", "seats"), text)
    for index, first in _repeats(member.id for member in meeting.members):
        text = message(
            "member.id_repeated",
            "entry {entry} is also {id}. Give each member an id of their own.",
            entry=first + 1,
            id=quoted(meeting.members[index].id),
        )
        yield FieldError(("members", index, "id"), text)
    chairs = [index for index, member in enumerate(meeting.members) if member.role == "chair"]
    for index in chairs[1:]:
        text = message(
            "member.second_chair",
            '{name} is the chair already. A question may name its own "chair".',
            name=meeting.members[chairs[0]].name,
        )
        yield FieldError(("members", index, "role"), text)


def _check_agenda(meeting: Meeting) -> Iterator[FieldError]:
    questions = meeting.questions
    if not questions:
        yield FieldError(
            ("questions",), message("agenda.no_questions", "the agenda has no questions. Add one.")
        )
    same_file = dict(_repeats(file_name(question.number).casefold() for question in questions))
    for index, first in same_file.items():
        title, number = quoted(questions[first].title), questions[first].number
        if number == questions[index].number:
            text = message(
                "question.number_repeated",
                "{title} has the same number. Give each question a number of its own.",
                title=title,
            )
        else:
            text = message(
                "question.extract_file_shared",
                "{title} ({number}) would share its extract's file. Give each question a "
                "number of its own.",
                title=title,
                number=number,
            )
        yield FieldError(("questions", index, "number"), text)
    for index, first in _repeats(question.key for question in questions):
        if index not in same_file:
            text = message(
                "question.id_repeated",
                "{id} identifies question {number} too. Give each an id of its own.",
                id=quoted(questions[index].key),
                number=questions[first].number,
            )
            yield FieldError(("questions", index, "id"), text)


def _check_files(question: Question, at: FieldPath) -> Iterator[FieldError]:
    drafts = {"sourceFileId": question.source_file_id, "decision": question.decision}
    given = [key for key, value in drafts.items() if value]
    if question.kind is Kind.PRKK:
        if not question.prkk_extract_file_id:
            text = message(
                "question.prkk_extract_missing",
                "a PRKK question needs prkkExtractFileId. Name its finished extract.",
            )
            yield FieldError(at, text)
        return
    decided = question.outcome in _DECIDED or (question.votes and not question.outcome)
    if question.prkk_extract_file_id:
        text = message(
            "question.not_prkk",
            'only a PRKK question has one. Add "kind: prkk", or name a draft in sourceFileId.',
        )
        yield FieldError((*at, "prkkExtractFileId"), text)
    elif len(given) > 1:
        text = message(
            "question.two_drafts", "the draft is already in sourceFileId. Keep one of the two."
        )
        yield FieldError((*at, "decision"), text)
    elif decided and not given:
        text = message(
            "question.draft_missing",
            "it was decided but has no draft. Name a Word file in sourceFileId, or type a "
            "decision.",
        )
        yield FieldError(at, text)


def _check_outcome(meeting: Meeting, question: Question, at: FieldPath) -> Iterator[FieldError]:
    if question.kind is Kind.REGULAR and not (question.votes or question.outcome):
        text = message(
            "question.no_votes_or_outcome",
            "it has neither votes nor an outcome. Add votes, or an outcome: adopted, rejected, "
            "deferred, withdrawn or noted.",
        )
        yield FieldError(at, text)
    if question.outcome and question.counted:
        counted = count_votes(meeting, question).outcome
        if counted != question.outcome:
            text = message(
                "question.outcome_contradicts_votes",
                'it says "{stated}", but the votes give "{counted}". Keep one.',
                stated=question.outcome,
                counted=counted,
            )
            yield FieldError((*at, "outcome"), text)


class _MemberChecks:
    """Checks that those who vote, preside or dissent are members who could do so."""

    def __init__(self, meeting: Meeting) -> None:
        self._by_id = {member.id: member for member in meeting.members}
        self._attending = {member.id for member in meeting.members if member.attended}
        self._suggestions: dict[str, str] = {}

    def check_question(self, question: Question, at: FieldPath) -> Iterator[FieldError]:
        for voter, vote in question.votes.items():
            if voter not in self._attending and (
                vote is not Vote.ABSENT or voter not in self._by_id
            ):
                yield FieldError((*at, "votes", voter), self._cannot_vote(voter))
        if question.chair and question.chair not in self._attending:
            yield FieldError((*at, "chair"), self._cannot_preside(question.chair))
        for index, dissent in enumerate(question.dissents):
            if dissent.member not in self._by_id:
                yield FieldError((*at, "dissents", index), self._unknown(dissent.member))

    def _cannot_vote(self, member_id: str) -> str:
        if not (member := self._by_id.get(member_id)):
            return self._unknown(member_id)
        return message(
            "member.absent_but_voted",
            '{name} has "attended: false" and could not vote. Correct one of the two.',
            name=member.name,
        )

    def _cannot_preside(self, member_id: str) -> str:
        if not (member := self._by_id.get(member_id)):
            return self._unknown(member_id)
        return message(
            "member.absent_but_presided",
            '{name} has "attended: false" and could not preside. Correct one of the two.',
            name=member.name,
        )

    def _unknown(self, member_id: str) -> str:
        if member_id not in self._suggestions and len(self._suggestions) < _MAX_SUGGESTIONS:
            names = (member.name for member in self._by_id.values())
            self._suggestions[member_id] = suggestion(member_id, [*self._by_id, *names])
        advice = self._suggestions.get(member_id) or message(
            "member.give_id_or_name", "Give a member's id or name."
        )
        return followed_by(not_a_member(member_id), advice)


def _repeats(values: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The index of each repeated value, with that of its first appearance."""
    seen: dict[str, int] = {}
    for index, value in enumerate(values):
        if (first := seen.setdefault(value, index)) != index:
            yield index, first
