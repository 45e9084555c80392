"""Finds what a meeting says that can be printed, but is probably a mistake under any rules."""

import datetime as dt
from collections.abc import Iterator

from minutary.locales.messages import message
from minutary.meeting.field_errors import FieldError, FieldPath, listed
from minutary.meeting.model import Form, Kind, Meeting, Member, Question
from minutary.meeting.roster import Roster
from minutary.meeting.vote_checks import proposals
from minutary.meeting.voting import count_votes
from minutary.meeting.weight_warnings import proxy_warnings, vote_weight_warnings, weight_warnings


def meeting_warnings(meeting: Meeting) -> Iterator[FieldError]:
    """The warnings that hold under any voting rules."""
    roster = Roster(meeting.members)
    yield from _check_chair(meeting)
    yield from _check_chair_by_ballot(meeting)
    yield from _check_form(meeting)
    yield from _check_ballot_deadline(meeting)
    yield from _check_end_time(meeting)
    yield from _check_attendees(meeting, roster)
    yield from weight_warnings(meeting)
    yield from proxy_warnings(meeting)
    yield from _check_restricted_files(meeting)
    for index, question in enumerate(meeting.questions):
        at = ("questions", index)
        for put, place in proposals(question, at):
            yield from _check_votes(meeting, put, place)
            yield from _check_movers(meeting, put, roster, place)
            yield from vote_weight_warnings(meeting, put, place)
        yield from _check_question_chair(meeting, question, at)
        yield from _check_people(meeting, question, roster, at)
        yield from _check_public_title(question, at)
        yield from _check_deadlines(meeting, question, at)
        if question.kind is Kind.PRKK:
            yield from _check_prkk_question(question, at)


def _check_chair(meeting: Meeting) -> Iterator[FieldError]:
    chair, presiding = meeting.chair, meeting.presiding
    if (
        not meeting.members
        or meeting.outside_chair
        or (isinstance(presiding, Member) and presiding.role != "member")
    ):
        return
    code = "CHAIR_ABSENT" if chair else "NO_CHAIR"
    at: FieldPath = ("members", meeting.members.index(chair)) if chair else ("members",)
    if presiding:
        text = message(
            "chair.stand_in",
            "{name} is printed as the meeting's chair, and chairs every question that "
            'names no other. If that is right, give this member "role: deputy_chair".',
            name=presiding.name,
        )
    elif chair:
        text = message(
            "chair.absent",
            '{name} did not attend. Give "role: chair" to whoever presided.',
            name=chair.name,
        )
    else:
        text = message(
            "chair.missing", 'nobody has "role: chair", so no chair is named in the documents.'
        )
    yield FieldError(at, text, code)


def _check_chair_by_ballot(meeting: Meeting) -> Iterator[FieldError]:
    chairs = [meeting.presiding, *map(meeting.chair_of, meeting.questions)]
    for index, member in enumerate(meeting.members):
        if _only_sent_a_ballot(meeting, member) and any(member is chair for chair in chairs):
            text = message(
                "chair.only_sent_ballot",
                "{name} only sent a ballot, yet is printed as presiding and has any "
                'casting vote. Give "role: chair" to whoever presided.',
                name=member.name,
            )
            yield FieldError(("members", index), text, "CHAIR_ABSENT")


def _only_sent_a_ballot(meeting: Meeting, member: Member) -> bool:
    """Whether the member voted by ballot while others met. In an absentee vote nobody meets."""
    return member.attended == "ballot" and meeting.form is not Form.ABSENTEE


def _check_form(meeting: Meeting) -> Iterator[FieldError]:
    ways = {member.attended for member in meeting.members}
    if meeting.remote_method and ways and "remote" not in ways:
        text = message(
            "form.remote_method_unused", 'no member has "attended: remote", so it is not printed.'
        )
        yield FieldError(("remoteMethod",), text, "FORM_MISMATCH")
    if meeting.form is Form.ABSENTEE and "remote" in ways:
        text = message(
            "form.remote_in_absentee_vote",
            'nobody attends an absentee vote, yet a member has "attended: remote".',
        )
        yield FieldError(("form",), text, "FORM_MISMATCH")
    elif "remote" in ways and not meeting.remote_method:
        text = message(
            "form.remote_method_missing",
            "the meeting was not held in person alone, since some members attended "
            'remotely. Say how they took part, as in "remoteMethod: video link".',
        )
        yield FieldError(("form",), text, "FORM_MISMATCH")
    if meeting.form is Form.IN_PERSON and "ballot" in ways:
        text = message(
            "form.ballots_in_person",
            "the meeting was not held in person alone, since some members voted by ballot. "
            'If that is right, give it "form: mixed".',
        )
        yield FieldError(("form",), text, "FORM_MISMATCH")


def _check_ballot_deadline(meeting: Meeting) -> Iterator[FieldError]:
    if not (deadline := meeting.ballot_deadline):
        return
    if meeting.form is Form.IN_PERSON:
        text = message(
            "form.deadline_in_person",
            "a meeting held in person has no ballots. Remove the deadline, or give the meeting "
            '"form: mixed" or "form: absentee".',
        )
        yield FieldError(("ballotDeadline",), text, "FORM_MISMATCH")
    day = deadline.date() if isinstance(deadline, dt.datetime) else deadline
    if day > meeting.date:
        text = message(
            "form.deadline_after_meeting",
            "ballots are accepted until {deadline}, after the meeting of {meeting_date} that "
            "counts them. Correct one of the two dates.",
            deadline=day,
            meeting_date=meeting.date,
        )
        yield FieldError(("ballotDeadline",), text, "DEADLINE_AFTER_MEETING")


def _check_end_time(meeting: Meeting) -> Iterator[FieldError]:
    if meeting.time is None or meeting.end_time is None:
        return
    if meeting.end_time.replace(tzinfo=None) < meeting.time.replace(tzinfo=None):
        text = message(
            "meeting.ends_before_start",
            "it is earlier than the meeting's start. Unless it ran past midnight, correct one.",
        )
        yield FieldError(("endTime",), text, "END_BEFORE_START")


def _check_attendees(meeting: Meeting, roster: Roster) -> Iterator[FieldError]:
    named = {
        "secretary": [meeting.secretary] if meeting.secretary else [],
        "invited": meeting.invited,
        "counters": meeting.counters,
    }
    for key, people in named.items() if meeting.form is not Form.ABSENTEE else ():
        for member in (_member_named(person.name, roster) for person in people):
            if member and (member.proxy or member.attended in (False, "written_opinion")):
                text = message(
                    "attendee.absent",
                    "{name} is also listed as absent. Correct one of the two.",
                    name=member.name,
                )
                yield FieldError((key,), text, "ATTENDEE_ABSENT")


def _check_votes(meeting: Meeting, question: Question, at: FieldPath) -> Iterator[FieldError]:
    by_name = question.votes and question.counted and question.counts is None
    room, votes = meeting.in_room(question) if by_name else (), question.votes
    if silent := [member.name for member in room if member.voting and member.id not in votes]:
        text = message(
            "votes.missing",
            "attended but gave no vote, and so counted absent: {names}.",
            names=listed(silent),
        )
        yield FieldError((*at, "votes"), text, "VOTE_MISSING")
    if question.casting_vote and not count_votes(meeting, question).tied:
        text = message("casting_vote.no_tie", "there is no tie to decide, so it was not used.")
        yield FieldError((*at, "castingVote"), text, "CASTING_VOTE_UNUSED")


def _check_question_chair(
    meeting: Meeting, question: Question, at: FieldPath
) -> Iterator[FieldError]:
    chair = meeting.member(question.chair) if question.chair else None
    if chair and chair.can_preside and meeting.chair_of(question) is not chair:
        text = message(
            "chair.out_of_question",
            "{name} was recused or absent for this question, and so did not chair it.",
            name=chair.name,
        )
        yield FieldError((*at, "chair"), text, "CHAIR_ABSENT")
    elif meeting.has_comings_and_goings and not meeting.chair_of(question):
        presiding = meeting.presiding
        if isinstance(presiding, Member) and question.admits(presiding):
            text = message(
                "chair.out_of_room",
                '{name} was out of the room, and nobody chaired this question. Name its "chair", '
                'or give someone "role: deputy_chair".',
                name=presiding.name,
            )
            yield FieldError(at, text, "CHAIR_ABSENT")


def _check_movers(
    meeting: Meeting, put: Question, roster: Roster, at: FieldPath
) -> Iterator[FieldError]:
    for key, name in (("movedBy", put.moved_by), ("secondedBy", put.seconded_by)):
        member = _member_named(name, roster)
        if member and not _took_part(meeting, put, member):
            text = message(
                "mover.out_of_question",
                "{name} was recused or absent for this question, yet moves or seconds.",
                name=member.name,
            )
            yield FieldError((*at, key), text, "MOVER_MISMATCH")
    if put.moved_by and put.moved_by == put.seconded_by:
        text = message("mover.seconds_own", "the mover is also named as the seconder.")
        yield FieldError((*at, "secondedBy"), text, "MOVER_MISMATCH")


def _check_public_title(question: Question, at: FieldPath) -> Iterator[FieldError]:
    if question.public_title and not question.restricted:
        text = message(
            "question.public_title_unused",
            "the question is not restricted, so all of it is public. To close it, add "
            '"restricted: true".',
        )
        yield FieldError((*at, "publicTitle"), text, "NOT_PRINTED")


def _check_restricted_files(meeting: Meeting) -> Iterator[FieldError]:
    opened = (question for question in meeting.questions if not question.restricted)
    public = {file_id: question.number for question in opened for file_id in question.file_ids}
    for index, question in enumerate(meeting.questions):
        for file_id in filter(
            public.__contains__, question.file_ids if question.restricted else ()
        ):
            text = message(
                "question.restricted_file_is_public",
                'question {other} has "{file}" too, and is not restricted, so the public edition '
                "shows that file.",
                other=public[file_id],
                file=file_id,
            )
            yield FieldError(("questions", index, "restricted"), text, "RESTRICTED_FILE_PUBLIC")


def _took_part(meeting: Meeting, question: Question, member: Member) -> bool:
    return question.admits(member) and _was_in_room(meeting, question, member)


def _was_in_room(meeting: Meeting, question: Question, member: Member) -> bool:
    return any(each is member for each in meeting.in_room(question))


def _check_people(
    meeting: Meeting, question: Question, roster: Roster, at: FieldPath
) -> Iterator[FieldError]:
    speaker = _member_named(question.speaker, roster)
    in_person = speaker and speaker.can_preside and _was_in_room(meeting, question, speaker)
    if speaker and meeting.form is not Form.ABSENTEE and not in_person:
        text = message(
            "speaker.absent",
            "{name} is listed as absent, yet reports on this question.",
            name=speaker.name,
        )
        yield FieldError((*at, "speaker"), text, "SPEAKER_ABSENT")
    elif speaker and _only_sent_a_ballot(meeting, speaker):
        text = message(
            "speaker.only_sent_ballot",
            "{name} only sent a ballot, yet reports on this question.",
            name=speaker.name,
        )
        yield FieldError((*at, "speaker"), text, "SPEAKER_ABSENT")
    for index, dissent in enumerate(question.dissents):
        member = meeting.member(dissent.member)
        if member and not _took_part(meeting, question, member):
            text = message(
                "dissent.out_of_question",
                "{name} was recused or absent for this question, yet dissents.",
                name=member.name,
            )
            yield FieldError((*at, "dissents", index), text, "DISSENT_MISMATCH")


def _check_deadlines(meeting: Meeting, question: Question, at: FieldPath) -> Iterator[FieldError]:
    for index, action in enumerate(question.actions):
        if isinstance(action.due, dt.date) and action.due < meeting.date:
            text = message(
                "action.due_before_meeting",
                "it is due on {due}, before the meeting of {meeting_date}.",
                due=action.due,
                meeting_date=meeting.date,
            )
            yield FieldError((*at, "actions", index, "due"), text, "DUE_BEFORE_MEETING")


def _check_prkk_question(question: Question, at: FieldPath) -> Iterator[FieldError]:
    if question.counted:
        text = message(
            "prkk.votes_not_printed",
            "no document prints these votes, since a PRKK question's own extract states "
            "its result. Check that the two agree, or remove the votes.",
        )
        yield FieldError((*at, "votes"), text, "NOT_PRINTED")
    for key, draft in (("sourceFileId", question.source_file_id), ("decision", question.decision)):
        if draft:
            text = message(
                "prkk.draft_not_printed",
                "no document prints this draft, since a PRKK question has its own extract.",
            )
            yield FieldError((*at, key), text, "NOT_PRINTED")


def _member_named(name: str | None, roster: Roster) -> Member | None:
    found = roster.matches(name) if name else []
    return found[0] if len(found) == 1 else None
