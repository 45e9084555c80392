"""Whether a meeting contradicts itself. Pure: it looks at no file."""

from collections.abc import Iterable, Iterator
from itertools import islice

from minutary.errors import ErrorCode, Problem
from minutary.limits import Limits
from minutary.meeting.field_errors import (
    MAX_FIELD_ERRORS,
    FieldError,
    FieldPath,
    quoted,
    suggestion,
)
from minutary.meeting.filenames import file_name
from minutary.meeting.identifiers import overlong_identifiers
from minutary.meeting.model import Kind, Meeting, Question, Vote
from minutary.meeting.sizes import overgrown
from minutary.meeting.voting import count_votes
from minutary.meeting.warning_checks import doubts, doubts_under_rules

_MAX_SUGGESTIONS = 50
_DECIDED = ("adopted", "rejected")


def check_meeting(meeting: Meeting, limits: Limits) -> tuple[list[Problem], list[Problem]]:
    """The problems, which stop a protocol, and the warnings, which don't.

    Give it the meeting `with_default_rules` of its committee type.
    """
    numbers = [question.number for question in meeting.questions]
    counts = len(meeting.questions), len(meeting.members)
    if excess := [*over_limits(*counts, limits), *overgrown(meeting, limits)]:
        return [fault.problem() for fault in excess], []
    problems = [
        fault.problem(numbers) for fault in islice(contradictions(meeting), MAX_FIELD_ERRORS)
    ]
    warnings = [*doubts(meeting), *doubts_under_rules(meeting)]
    return problems, [fault.problem(numbers) for fault in warnings]


def over_limits(questions: int, members: int, limits: Limits) -> Iterator[FieldError]:
    for key, count in (("questions", questions), ("members", members)):
        if count > (limit := getattr(limits, f"max_{key}")):
            text = f"there are more than the limit of {limit:,} ({limits.variable(f'max_{key}')})."
            yield FieldError((key,), text, ErrorCode.LIMIT_EXCEEDED)


def contradictions(meeting: Meeting, *, rules_are_final: bool = True) -> Iterator[FieldError]:
    """Until the committee type's rules are known, a count may yet adopt or reject."""
    yield from overlong_identifiers(meeting)
    yield from _in_the_committee(meeting)
    yield from _in_the_agenda(meeting)
    members = _Members(meeting)
    for index, question in enumerate(meeting.questions):
        at = ("questions", index)
        yield from _in_the_files(question, at)
        if question.outcome not in _DECIDED:
            yield from _in_the_outcome(meeting, question, at)
        if meeting.members:
            yield from members.in_question(question, at)
    if rules_are_final:
        yield from final_contradictions(meeting)


def final_contradictions(meeting: Meeting) -> Iterator[FieldError]:
    """The problems that reading a meeting leaves to the task that makes its protocol.

    Only the task knows the committee type's rules, and whether the meeting is one that was
    finalized already. A new check belongs here, so that it can't bar the way to a signed version.
    """
    if meeting.correction and meeting.correction.date < meeting.date:
        text = (
            f"the correction is dated {meeting.correction.date}, before the meeting of "
            f"{meeting.date}. Correct its date, or remove it if it belongs to another meeting."
        )
        yield FieldError(("correction", "date"), text)
    for index, question in enumerate(meeting.questions):
        at = ("questions", index)
        if invalid := list(_in_the_casting_vote(meeting, question, at)):
            yield from invalid
        elif question.outcome in _DECIDED:
            yield from _in_the_outcome(meeting, question, at)


def _in_the_casting_vote(
    meeting: Meeting, question: Question, at: FieldPath
) -> Iterator[FieldError]:
    if not question.casting_vote:
        return
    verdict = count_votes(meeting, question)
    if not (verdict.tied and verdict.quorum) or verdict.casting_vote:
        return
    if verdict.chair:
        text = (
            f"a casting vote makes {len(verdict.members[Vote.FOR]) + 1} votes for, which is still "
            "short of this question's majority. Remove it, or correct the votes or the majority."
        )
    else:
        text = (
            "this question has no chair to give it: a chair who is recused or absent has no "
            'casting vote. Name whoever presided in the question\'s "chair".'
        )
    yield FieldError((*at, "castingVote"), text)


def _in_the_committee(meeting: Meeting) -> Iterator[FieldError]:
    if not meeting.members:
        yield FieldError(("members",), "the committee has no members. List them.")
    if meeting.seats < len(meeting.members):
        text = f"there are {len(meeting.members)} members but only {meeting.seats} seats."
        yield FieldError(("committee", "seats"), text)
    for index, first in _repeats(member.id for member in meeting.members):
        text = f"entry {first + 1} is also {quoted(meeting.members[index].id)}."
        yield FieldError(("members", index, "id"), f"{text} Give each member an id of their own.")
    chairs = [index for index, member in enumerate(meeting.members) if member.role == "chair"]
    for index in chairs[1:]:
        text = f"{meeting.members[chairs[0]].name} is the chair already."
        yield FieldError(("members", index, "role"), f'{text} A question may name its own "chair".')


def _in_the_agenda(meeting: Meeting) -> Iterator[FieldError]:
    questions = meeting.questions
    if not questions:
        yield FieldError(("questions",), "the agenda has no questions. Add one.")
    same_file = dict(_repeats(file_name(question.number).casefold() for question in questions))
    for index, first in same_file.items():
        other, same = questions[first], questions[first].number == questions[index].number
        clash = (
            "has the same number" if same else f"({other.number}) would share its extract's file"
        )
        text = f"{quoted(other.title)} {clash}. Give each question a number of its own."
        yield FieldError(("questions", index, "number"), text)
    for index, first in _repeats(question.key for question in questions):
        if index not in same_file:
            text = f"{quoted(questions[index].key)} identifies question {questions[first].number}"
            yield FieldError(("questions", index, "id"), f"{text} too. Give each an id of its own.")


def _in_the_files(question: Question, at: FieldPath) -> Iterator[FieldError]:
    drafts = {"sourceFileId": question.source_file_id, "decision": question.decision}
    given = [key for key, value in drafts.items() if value]
    if question.kind is Kind.PRKK:
        if not question.prkk_extract_file_id:
            yield FieldError(
                at, "a PRKK question needs prkkExtractFileId. Name its finished extract."
            )
        return
    decided = question.outcome in _DECIDED or (question.votes and not question.outcome)
    if question.prkk_extract_file_id:
        text = 'only a PRKK question has one. Add "kind: prkk", or name a draft in sourceFileId.'
        yield FieldError((*at, "prkkExtractFileId"), text)
    elif len(given) > 1:
        yield FieldError(
            (*at, "decision"), "the draft is already in sourceFileId. Keep one of the two."
        )
    elif decided and not given:
        text = (
            "it was decided but has no draft. Name a Word file in sourceFileId, or type a decision."
        )
        yield FieldError(at, text)


def _in_the_outcome(meeting: Meeting, question: Question, at: FieldPath) -> Iterator[FieldError]:
    if question.kind is Kind.REGULAR and not (question.votes or question.outcome):
        outcomes = "adopted, rejected, deferred, withdrawn or noted"
        yield FieldError(
            at, f"it has neither votes nor an outcome. Add votes, or an outcome: {outcomes}."
        )
    if question.outcome and question.counted:
        counted = count_votes(meeting, question).outcome
        if counted != question.outcome:
            text = f'it says "{question.outcome}", but the votes give "{counted}". Keep one.'
            yield FieldError((*at, "outcome"), text)


class _Members:
    def __init__(self, meeting: Meeting) -> None:
        self._by_id = {member.id: member for member in meeting.members}
        self._attending = {member.id for member in meeting.members if member.attended}
        self._suggestions: dict[str, str] = {}

    def in_question(self, question: Question, at: FieldPath) -> Iterator[FieldError]:
        for voter, vote in question.votes.items():
            if voter not in self._attending and (
                vote is not Vote.ABSENT or voter not in self._by_id
            ):
                yield FieldError((*at, "votes", voter), self._why_not(voter, "vote"))
        if question.chair and question.chair not in self._attending:
            yield FieldError((*at, "chair"), self._why_not(question.chair, "preside"))
        for index, dissent in enumerate(question.dissents):
            if dissent.member not in self._by_id:
                yield FieldError((*at, "dissents", index), self._why_not(dissent.member, "dissent"))

    def _why_not(self, member_id: str, deed: str) -> str:
        if member := self._by_id.get(member_id):
            return (
                f'{member.name} has "attended: false" and could not {deed}. Correct one of the two.'
            )
        if member_id not in self._suggestions and len(self._suggestions) < _MAX_SUGGESTIONS:
            names = (member.name for member in self._by_id.values())
            self._suggestions[member_id] = suggestion(member_id, [*self._by_id, *names])
        advice = self._suggestions.get(member_id) or "Give a member's id or name."
        return f"{quoted(member_id)} is not among the members. {advice}"


def _repeats(values: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The index of each repeated value, with that of its first appearance."""
    seen: dict[str, int] = {}
    for index, value in enumerate(values):
        if (first := seen.setdefault(value, index)) != index:
            yield index, first
