"""Finds what is doubtful in the outcomes that the voting rules give."""

from collections.abc import Iterator

from minutary.locales.messages import message
from minutary.meeting.attendance import weight_of
from minutary.meeting.election_checks import election_warnings
from minutary.meeting.field_errors import FieldError, FieldPath, listed
from minutary.meeting.model import Meeting, MotionKind, Outcome, Question, Vote
from minutary.meeting.vote_checks import proposals
from minutary.meeting.voting import Verdict, count_votes
from minutary.meeting.weights import written

_FAILED = (Outcome.REJECTED, Outcome.VETOED, Outcome.NO_QUORUM)


def outcome_warnings(meeting: Meeting) -> Iterator[FieldError]:
    """The warnings that depend on an outcome, and so on the committee type's rules."""
    for index, question in enumerate(meeting.questions):
        at, verdict = ("questions", index), count_votes(meeting, question)
        for put, place in proposals(question, at):
            taken = verdict if put is question else verdict.motions[int(place[-1])]
            yield from _check_outcome(put, taken, place)
            yield from _check_tie(meeting, put, taken, place)
            yield from _check_unseen_veto(meeting, put, taken, place)
        if verdict.election:
            yield from election_warnings(question, verdict.election, at)
        yield from _check_dissents(question, verdict, at)


def _check_outcome(question: Question, verdict: Verdict, at: FieldPath) -> Iterator[FieldError]:
    if question.outcome and not question.counted:
        if verdict.own_outcome is Outcome.NO_QUORUM:
            text = _without_quorum(question.outcome, verdict)
            yield FieldError((*at, "outcome"), text, "OUTCOME_WITHOUT_QUORUM")
        elif verdict.own_outcome is Outcome.ADOPTED and not _all_present_could_adopt(verdict):
            text = _without_majority(verdict)
            yield FieldError((*at, "outcome"), text, "OUTCOME_WITHOUT_MAJORITY")
    if question.actions and verdict.outcome in _FAILED:
        text = message(
            "action.without_decision",
            "the decision was not adopted, yet its action items are printed.",
        )
        yield FieldError((*at, "actions"), text, "ACTIONS_WITHOUT_DECISION")


def _without_quorum(stated: str, verdict: Verdict) -> str:
    if _is_in_heads(verdict):
        return message(
            "outcome.no_quorum",
            'it says "{stated}", but only {present} of {seats} members took part, so the '
            "record says that there was no quorum.",
            stated=stated,
            present=verdict.present,
            seats=verdict.seats,
        )
    return message(
        "outcome.no_quorum_by_weight",
        'it says "{stated}", but only {present} of {seats} votes were represented, so the '
        "record says that there was no quorum.",
        stated=stated,
        present=written(verdict.present),
        seats=written(verdict.seats),
    )


def _without_majority(verdict: Verdict) -> str:
    if verdict.members[Vote.NOT_VOTING]:
        return message(
            "outcome.too_many_not_voting",
            'it says "adopted", but without those who are "not_voting" the rest could not reach '
            "the majority that is needed.",
        )
    if _is_in_heads(verdict) and not verdict.majority.count:
        return message(
            "outcome.no_majority",
            'it says "adopted", but the {present} members who took part could not reach '
            "the majority that is needed of {seats} seats.",
            present=verdict.present,
            seats=verdict.seats,
        )
    return message(
        "outcome.too_few_votes",
        'it says "adopted", but the {present} votes that were represented could not reach '
        "the majority that is needed.",
        present=written(verdict.present),
    )


def _all_present_could_adopt(verdict: Verdict) -> bool:
    rule = verdict.majority
    voting = verdict.present - weight_of(verdict.members[Vote.NOT_VOTING])
    base = {"seats": verdict.seats, "present": verdict.present}.get(rule.of, voting)
    return voting > 0 and rule.reached(voting, base)


def _is_in_heads(verdict: Verdict) -> bool:
    return verdict.heads == verdict.present and isinstance(verdict.seats, int)


def _check_unseen_veto(
    meeting: Meeting, put: Question, verdict: Verdict, at: FieldPath
) -> Iterator[FieldError]:
    if not (put.counts and put.counts.against and verdict.own_outcome is Outcome.ADOPTED):
        return
    if holders := [m.name for m in meeting.in_room(put) if m.veto and m.voting and put.admits(m)]:
        text = message(
            "counts.veto_unseen",
            "some voted against, and counts can't tell whether one with a veto did: {names}. It "
            "is recorded as adopted. If it was vetoed, give the votes by name.",
            names=listed(holders),
        )
        yield FieldError((*at, "counts"), text, "VETO_UNKNOWN")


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
        and verdict.own_outcome is Outcome.REJECTED
        and not (verdict.casting_vote or question.casting_vote)
    ):
        text = message(
            "votes.tie_undecided",
            "the votes are tied and no casting vote decided, so the proposal is rejected. "
            'If the chair gave one, state this question\'s "chair" and "castingVote".',
        )
        yield FieldError((*at, "votes"), text, "TIE_UNDECIDED")


def _check_dissents(question: Question, verdict: Verdict, at: FieldPath) -> Iterator[FieldError]:
    """Warns of a dissenter who voted for every point of the decision, unless it failed."""
    taken = zip(question.motions, verdict.motions, strict=True)
    points = [result for motion, result in taken if motion.kind is MotionKind.RESOLUTION]
    *earlier, last = [each for each in (*points, verdict) if each.was_put] or [verdict]
    for index, dissent in enumerate(question.dissents if verdict.outcome not in _FAILED else ()):
        for member in last.members[Vote.FOR] if not verdict.partly else ():
            if member.id == dissent.member and all(member in v.members[Vote.FOR] for v in earlier):
                text = message(
                    "dissent.voted_for",
                    "{name} is counted as voting for the decision, yet dissents.",
                    name=member.name,
                )
                yield FieldError((*at, "dissents", index), text, "DISSENT_MISMATCH")
