"""Finds the contradictions that stop a meeting's protocol. It reads no file."""

from collections.abc import Iterator
from itertools import islice

from minutary.errors import Problem
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting.election_checks import election_errors, election_rule_errors
from minutary.meeting.field_errors import (
    MAX_FIELD_ERRORS,
    FieldError,
    FieldPath,
    quoted,
    repeats,
)
from minutary.meeting.filenames import file_name
from minutary.meeting.member_checks import member_errors, member_rule_errors
from minutary.meeting.model import Kind, Meeting, MotionKind, Question
from minutary.meeting.outcome_warnings import outcome_warnings
from minutary.meeting.sizes import count_errors, identifier_errors, size_errors
from minutary.meeting.vote_checks import DECIDED, vote_errors, vote_rule_errors
from minutary.meeting.voter_checks import VoterChecks
from minutary.meeting.warning_checks import meeting_warnings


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
    yield from member_errors(meeting)
    yield from _check_agenda(meeting)
    yield from _check_action_ids(meeting)
    voters = VoterChecks(meeting)
    for index, question in enumerate(meeting.questions):
        at = ("questions", index)
        yield from _check_files(question, at)
        yield from _check_motions(question, at)
        yield from _check_dissents(question, at)
        yield from vote_errors(meeting, question, at)
        yield from election_errors(meeting, question, at)
        if meeting.members or meeting.represented:
            yield from voters.check_question(question, at)
    if rules_are_final:
        yield from final_contradictions(meeting)


def final_contradictions(meeting: Meeting) -> Iterator[FieldError]:
    """Finds the problems that are checked when a protocol is made, not when a meeting is read.

    Only the task knows the committee type's rules, and whether the meeting is one that was
    finalized already. A new check of a released key belongs here, so that it can't bar the way to
    a signed version.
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
    yield from member_rule_errors(meeting)
    for index, question in enumerate(meeting.questions):
        at = ("questions", index)
        yield from vote_rule_errors(meeting, question, at)
        yield from election_rule_errors(meeting, question, at)


def _check_agenda(meeting: Meeting) -> Iterator[FieldError]:
    questions = meeting.questions
    if not questions:
        yield FieldError(
            ("questions",), message("agenda.no_questions", "the agenda has no questions. Add one.")
        )
    same_file = dict(repeats(file_name(question.number).casefold() for question in questions))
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
    for index, first in repeats(question.key for question in questions):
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
        for key, value in (("motions", question.motions), ("election", question.election)):
            if value:
                text = message(
                    "question.prkk_has_own_result",
                    'a PRKK question\'s own extract states its result. Remove this, or the "kind".',
                )
                yield FieldError((*at, key), text)
        return
    voted = question.has_votes or (question.votes and not question.motions)
    decided = question.outcome in DECIDED or (voted and not question.outcome)
    if question.prkk_extract_file_id:
        text = message(
            "question.not_prkk",
            'only a PRKK question has one. Add "kind: prkk", or name a draft in sourceFileId.',
        )
        yield FieldError((*at, "prkkExtractFileId"), text)
    elif len(given) > 1:
        yield FieldError((*at, "decision"), _two_drafts())
    elif decided and not given and question.has_own_resolution and not question.election:
        text = message(
            "question.draft_missing",
            "it was decided but has no draft. Name a Word file in sourceFileId, or type a "
            "decision.",
        )
        yield FieldError(at, text)


def _check_motions(question: Question, at: FieldPath) -> Iterator[FieldError]:
    for index, motion in enumerate(question.motions):
        place = (*at, "motions", index)
        if motion.source_file_id and motion.decision:
            yield FieldError((*place, "decision"), _two_drafts())
        has_text = motion.source_file_id or motion.decision or motion.title
        if not has_text and motion.kind is not MotionKind.DEFER:
            text = message(
                "motion.text_missing",
                "it does not say what was moved. Name a Word file in sourceFileId, or type a "
                "decision or a title.",
            )
            yield FieldError(place, text)


def _check_dissents(question: Question, at: FieldPath) -> Iterator[FieldError]:
    for index, dissent in enumerate(question.dissents):
        if bool(dissent.text) == bool(dissent.file_id):
            text = message(
                "dissent.text_or_file", 'give the opinion either as "text" or as a "fileId".'
            )
            yield FieldError((*at, "dissents", index, "text"), text)


def _check_action_ids(meeting: Meeting) -> Iterator[FieldError]:
    named = [
        (action.id, question.number, ("questions", index, "actions", position, "id"))
        for index, question in enumerate(meeting.questions)
        for position, action in enumerate(question.actions)
        if action.id
    ]
    for index, first in repeats(action_id for action_id, *_ in named):
        text = message(
            "action.id_repeated",
            "{id} identifies an action of question {number} too. Give each an id of its own.",
            id=quoted(named[index][0]),
            number=named[first][1],
        )
        yield FieldError(named[index][2], text)


def _two_drafts() -> str:
    return message(
        "question.two_drafts", "the draft is already in sourceFileId. Keep one of the two."
    )
