"""Finds what a meeting says that can be printed, but is probably a mistake."""

import datetime as dt
from collections.abc import Iterator

from minutary.locales.messages import message
from minutary.meeting.field_errors import FieldError, FieldPath
from minutary.meeting.model import Form, Kind, Meeting, Member, Outcome, Question, Vote
from minutary.meeting.roster import Roster
from minutary.meeting.voting import Verdict, count_votes

_FAILED = (Outcome.REJECTED, Outcome.VETOED, Outcome.NO_QUORUM)

_MAX_NAMES = 30


def meeting_warnings(meeting: Meeting) -> Iterator[FieldError]:
    """The warnings that hold under any voting rules."""
    roster = Roster(meeting.members)
    yield from _check_chair(meeting)
    yield from _check_chair_by_ballot(meeting)
    yield from _check_form(meeting)
    yield from _check_ballot_deadline(meeting)
    yield from _check_attendees(meeting, roster)
    for index, question in enumerate(meeting.questions):
        at = ("questions", index)
        yield from _check_votes(meeting, question, at)
        yield from _check_people(meeting, question, roster, at)
        yield from _check_deadlines(meeting, question, at)
        if question.kind is Kind.PRKK:
            yield from _check_prkk_question(question, at)


def outcome_warnings(meeting: Meeting) -> Iterator[FieldError]:
    """The warnings that depend on an outcome, and so on the committee type's rules."""
    for index, question in enumerate(meeting.questions):
        at, verdict = ("questions", index), count_votes(meeting, question)
        yield from _check_outcome(question, verdict, at)
        yield from _check_tie(meeting, question, verdict, at)
        yield from _check_dissents(question, verdict, at)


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
    if meeting.remote_method and "remote" not in ways:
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


def _check_attendees(meeting: Meeting, roster: Roster) -> Iterator[FieldError]:
    named = {
        "secretary": [meeting.secretary] if meeting.secretary else [],
        "invited": meeting.invited,
        "counters": meeting.counters,
    }
    for key, people in named.items() if meeting.form is not Form.ABSENTEE else ():
        for member in (_member_named(person.name, roster) for person in people):
            if member and not member.attended:
                text = message(
                    "attendee.absent",
                    "{name} is also listed as absent. Correct one of the two.",
                    name=member.name,
                )
                yield FieldError((key,), text, "ATTENDEE_ABSENT")


def _check_votes(meeting: Meeting, question: Question, at: FieldPath) -> Iterator[FieldError]:
    silent = [m.name for m in meeting.members if m.attended and m.id not in question.votes]
    if silent and question.votes and question.counted:
        if more := silent[_MAX_NAMES:]:
            silent[_MAX_NAMES:] = [f"… (+{len(more)})"]
        text = message(
            "votes.missing",
            "attended but gave no vote, and so counted absent: {names}.",
            names="; ".join(silent),
        )
        yield FieldError((*at, "votes"), text, "VOTE_MISSING")
    if question.casting_vote and not count_votes(meeting, question).tied:
        text = message("casting_vote.no_tie", "there is no tie to decide, so it was not used.")
        yield FieldError((*at, "castingVote"), text, "CASTING_VOTE_UNUSED")


def _check_people(
    meeting: Meeting, question: Question, roster: Roster, at: FieldPath
) -> Iterator[FieldError]:
    chair = meeting.member(question.chair) if question.chair else None
    if chair and chair.attended and not question.admits(chair):
        text = message(
            "chair.out_of_question",
            "{name} was recused or absent for this question, and so did not chair it.",
            name=chair.name,
        )
        yield FieldError((*at, "chair"), text, "CHAIR_ABSENT")
    speaker = _member_named(question.speaker, roster)
    if speaker and meeting.form is not Form.ABSENTEE and not question.had_in_room(speaker):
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
        if member and not question.admits(member):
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


def _check_outcome(question: Question, verdict: Verdict, at: FieldPath) -> Iterator[FieldError]:
    if question.outcome and not question.counted and verdict.outcome is Outcome.NO_QUORUM:
        text = message(
            "outcome.no_quorum",
            'it says "{stated}", but only {present} of {seats} members took part, so the '
            "record says that there was no quorum.",
            stated=question.outcome,
            present=verdict.present,
            seats=verdict.seats,
        )
        yield FieldError((*at, "outcome"), text, "OUTCOME_WITHOUT_QUORUM")
    uncounted = verdict.outcome is Outcome.ADOPTED and not question.counted
    if uncounted and verdict.majority.of == "seats" and not _all_present_could_adopt(verdict):
        text = message(
            "outcome.no_majority",
            'it says "adopted", but the {present} members who took part could not reach '
            "the majority that is needed of {seats} seats.",
            present=verdict.present,
            seats=verdict.seats,
        )
        yield FieldError((*at, "outcome"), text, "OUTCOME_WITHOUT_MAJORITY")
    if question.actions and verdict.outcome in _FAILED:
        text = message(
            "action.without_decision",
            "the decision was not adopted, yet its action items are printed.",
        )
        yield FieldError((*at, "actions"), text, "ACTIONS_WITHOUT_DECISION")


def _all_present_could_adopt(verdict: Verdict) -> bool:
    return verdict.majority.reached(verdict.present, verdict.seats)


def _check_tie(
    meeting: Meeting, question: Question, verdict: Verdict, at: FieldPath
) -> Iterator[FieldError]:
    if not verdict.tied:
        return
    if question.casting_vote and not verdict.quorum:
        text = message("casting_vote.no_quorum", "there was no quorum, so it was not used.")
        yield FieldError((*at, "castingVote"), text, "CASTING_VOTE_UNUSED")
    elif verdict.casting_vote is Vote.AGAINST and verdict.reaches_majority():
        text = message(
            "casting_vote.overrules",
            "the votes for reach the majority, yet this casting vote rejects the proposal.",
        )
        yield FieldError((*at, "castingVote"), text, "CASTING_VOTE_OVERRULES")
    elif (
        meeting.committee.rules.casting_vote
        and verdict.majority.is_simple
        and verdict.outcome is Outcome.REJECTED
        and not (verdict.casting_vote or question.casting_vote)
    ):
        text = message(
            "votes.tie_undecided",
            "the votes are tied and no casting vote decided, so the proposal is rejected. "
            'If the chair gave one, state this question\'s "chair" and "castingVote".',
        )
        yield FieldError((*at, "votes"), text, "TIE_UNDECIDED")


def _check_dissents(question: Question, verdict: Verdict, at: FieldPath) -> Iterator[FieldError]:
    """Warns of a dissenter who voted for the decision, unless the proposal failed."""
    for index, dissent in enumerate(question.dissents if verdict.outcome not in _FAILED else ()):
        for member in verdict.members[Vote.FOR]:
            if member.id == dissent.member:
                text = message(
                    "dissent.voted_for",
                    "{name} is counted as voting for the decision, yet dissents.",
                    name=member.name,
                )
                yield FieldError((*at, "dissents", index), text, "DISSENT_MISMATCH")


def _member_named(name: str | None, roster: Roster) -> Member | None:
    found = roster.matches(name) if name else []
    return found[0] if len(found) == 1 else None
